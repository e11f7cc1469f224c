"""Measurements. None of this is installed."""
