"""The cards that every kind of scene shares."""
