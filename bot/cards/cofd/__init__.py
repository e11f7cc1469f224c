"""The cards of Chronicles of Darkness."""
