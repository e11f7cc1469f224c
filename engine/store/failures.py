"""How the store fails. Work that ends in a `DBAPIError` has changed nothing."""

LOCK_SECONDS = 5.0  # how long work waits for something that another program has locked


class DatabaseUnusable(Exception):
    """The message is for the host."""


class CommitUnknown(Exception):
    """The work was saved whole or not at all, and the database can't say which."""


class AlreadyHandled(Exception):
    """The request has come twice, and this is the second time."""
