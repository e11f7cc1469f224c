"""Making Discord show what the database holds."""
