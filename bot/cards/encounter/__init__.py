"""An encounter's cards."""
