"""Battles: two sides bluff for control of a map's segments."""
