"""Receiving a command, a click or a form, and answering it in time."""
