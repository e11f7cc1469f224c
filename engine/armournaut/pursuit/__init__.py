"""Pursuits: the first side to win three rounds of bluffing."""
