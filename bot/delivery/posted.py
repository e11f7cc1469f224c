"""What is in Discord now. It is stored with the scene."""

import hashlib
from dataclasses import field, replace

from bot.cards.card import Card, Picture
from engine.records import record

Call = tuple[int, int, int]  # see `Decision.call`


def digest(value: object) -> int:
    return int.from_bytes(hashlib.blake2b(repr(value).encode(), digest_size=6).digest())


@record
class Message:
    """A message, with digests of the card and the picture that it is known to show."""

    id: int
    card: int | None = None
    picture: int | None = None

    @classmethod
    def showing(cls, message_id: int, card: Card) -> "Message":
        return cls(message_id, digest(card), digest(picture.drawing) if (picture := card.picture) else None)

    def edit_to(self, card: Card) -> Card | None:
        """The card as an edit, which doesn't upload a picture that is there already. None if nothing would change."""
        wanted = self.showing(self.id, card)
        if wanted.card == self.card:
            return None
        if wanted.picture is None or wanted.picture != self.picture:
            return card
        blocks = (replace(each, uploaded=True) if isinstance(each, Picture) else each for each in card.blocks)
        return replace(card, blocks=tuple(blocks))


@record
class Board:
    message: Message | None = None
    step: int = 0  # the last that it shows
    news_after: int = 0  # it tells of the steps after this
    told: tuple[tuple[int, Call, str], ...] = ()  # who knows that they are awaited, and for what


@record
class SecretCard:
    user_id: int
    calls: tuple[Call, ...]
    channel_id: int | None = None
    message: Message | None = None
    failed: bool = False  # no DM reached them, and none is tried again for these calls


@record
class Leftover:
    """A card that is out of play, and has yet to lose its controls."""

    channel_id: int
    message_id: int
    story: str | None = None  # what a board keeps
    user_id: int | None = None  # whose secret card it is
    tries: int = 0


@record
class Posted:
    board: Board = field(default_factory=Board)
    secret_cards: tuple[SecretCard, ...] = ()
    leftovers: tuple[Leftover, ...] = ()

    @property
    def unreached(self) -> list[int]:
        return [each.user_id for each in self.secret_cards if each.failed]

    def in_doubt(self) -> "Posted":
        """The same messages, with nothing known of what they show."""
        board = replace(self.board, message=self.board.message and Message(self.board.message.id))
        cards = (replace(each, message=each.message and Message(each.message.id)) for each in self.secret_cards)
        return replace(self, board=board, secret_cards=tuple(cards))
