"""The cards of loose rolls and odds."""
