"""Loose rolls, odds and luck, in either dice system."""
