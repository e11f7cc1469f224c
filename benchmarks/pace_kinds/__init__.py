"""How people play each kind of scene, for `benchmarks.pace`."""
