"""The parts of cards that pursuits and battles share."""
