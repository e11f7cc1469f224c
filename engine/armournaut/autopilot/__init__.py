"""Plays a seat of a pursuit or a battle, from that seat's view alone."""
