"""Encounters in the C22 card system."""
