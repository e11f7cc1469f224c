"""Armournaut's six-sided pools: all that pursuits and battles share."""
