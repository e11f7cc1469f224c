"""The contract that every kind of scene keeps."""
