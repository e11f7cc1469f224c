"""A view in, a message out. Nothing here does I/O."""
