"""A pursuit's cards."""
