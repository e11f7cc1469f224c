"""A battle's cards."""
