"""What is in Discord now. It is stored with the scene."""

import zlib
from dataclasses import replace

from bot.cards.card import Card, Picture
from engine.records import load, record
from engine.service.scenes import Scene


@record
class SecretCard:
    user_id: int
    step: int
    channel_id: int | None = None
    message_id: int | None = None  # None if it couldn't be sent
    digest: int = 0  # of what it shows
    picture: int | None = None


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


def picture_digest(shown: Card) -> int | None:
    picture = shown.picture
    return zlib.crc32(repr(picture.drawing).encode()) if picture else None


def as_edit(shown: Card, held: int | None) -> Card:
    """The card for a message that holds the picture with this digest, which then isn't uploaded again."""
    if held is None or held != picture_digest(shown):
        return shown
    blocks = (replace(each, uploaded=True) if isinstance(each, Picture) else each for each in shown.blocks)
    return replace(shown, blocks=tuple(blocks))


def as_answer(shown: Card, scene: Scene, message_id: int | None) -> Card:
    """The same for a secret card on which the scene's last step was taken, if all before that was delivered."""
    if shown.picture is None or scene.delivery.step != scene.step - 1:
        return shown
    cards = load(Posted, scene.delivery.details).secret_cards
    return as_edit(shown, next((each.picture for each in cards if each.message_id == message_id), None))
