"""What the program asks of the database for itself."""

from random import Random

from engine.service import forgetting, removal
from engine.store import notes, requests
from engine.store.transaction import Transaction


def delete_some(tx: Transaction, rng: Random) -> bool:
    """Go a little further with any deletion that is owed. False if none is."""
    return removal.delete_some(tx) or forgetting.forget_some(tx, rng)


def forget_requests(tx: Transaction, before_id: int) -> None:
    requests.drop_before(tx, before_id)


def synced_commands(tx: Transaction, application_id: int | None) -> str | None:
    """The digest of the commands that an application was last given."""
    return notes.read(tx, f"commands:{application_id}")


def note_synced_commands(tx: Transaction, application_id: int | None, digest: str) -> None:
    notes.write(tx, f"commands:{application_id}", digest)


def ping(tx: Transaction) -> None:
    notes.read(tx, "health")
