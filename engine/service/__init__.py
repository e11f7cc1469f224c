"""What a user can ask for. Each function takes a connection and is run as one transaction."""
