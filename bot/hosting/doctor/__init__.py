"""`setpiece doctor`: whether a host's set-up works, and what to do about each part that doesn't."""
