"""The dice and the character sheet of Chronicles of Darkness."""
