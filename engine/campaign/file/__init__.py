"""A campaign as one file."""
