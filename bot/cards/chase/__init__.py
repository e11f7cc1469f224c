"""A chase's cards."""
