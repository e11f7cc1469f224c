"""The C22 card system: decks, sheets and encounters."""
