"""The rules, a topic at a time. Their numbers are read from the engine."""
