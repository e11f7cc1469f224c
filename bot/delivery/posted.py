"""What is in Discord now. It is stored with the scene."""

from engine.records import record
from engine.service.scenes import Scene


@record
class SecretCard:
    user_id: int
    step: int
    channel_id: int | None = None
    message_id: int | None = None  # None if it couldn't be sent
    digest: int = 0  # of what it shows


@record
class Leftover:
    """A card that is out of play, and has yet to lose its controls."""

    channel_id: int
    message_id: int
    story: str | None = None  # what a board keeps; None for a secret card
    tries: int = 0


@record
class Posted:
    board_id: int | None = None
    board_step: int = 0
    picture: int | None = None  # a digest of the one that the board is known to hold
    told: tuple[tuple[int, int, str], ...] = ()  # user, and the step and task of a decision
    secret_cards: tuple[SecretCard, ...] = ()
    leftovers: tuple[Leftover, ...] = ()


def board_url(scene: Scene) -> str:
    """The channel, since the board will have moved to its bottom by the time the link is followed."""
    return f"https://discord.com/channels/{scene.guild_id}/{scene.channel_id}"
