"""Reading and editing character sheets, in whichever game."""
