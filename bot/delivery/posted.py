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
    attachment_id: int | None = None  # the picture's
    classic: bool = False

    @classmethod
    def showing(cls, message_id: int, card: Card, attachment_id: int | None = None) -> "Message":
        drawn = digest(picture.drawing) if (picture := card.picture) else None
        return cls(message_id, digest(card), drawn, attachment_id, card.alert is not None)

    def in_doubt(self) -> "Message":
        return Message(self.id, classic=self.classic)

    def shows(self, card: Card) -> bool:
        return self.card == digest(card.in_form(classic=self.classic))

    def edit_to(self, card: Card) -> Card:
        """The card as an edit of this message, which doesn't upload a picture that is there already."""
        card = card.in_form(classic=self.classic)
        if not (card.picture and digest(card.picture.drawing) == self.picture):
            return card
        kept = replace(card.picture, attachment_id=self.attachment_id)
        return replace(card, blocks=tuple(kept if isinstance(each, Picture) else each for each in card.blocks))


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
    since: int = 0  # the step from which it has been in play
    subject: int = 0  # whose controls it shows, if its user has chosen


@record
class Leftover:
    """A card that is out of play, and has yet to lose its controls."""

    channel_id: int
    message_id: int
    story: str | None = None  # what a board keeps
    user_id: int | None = None  # whose secret card it is
    tries: int = 0
    classic: bool = False
    since: int = 0  # a secret card's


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
        board = replace(self.board, message=self.board.message and self.board.message.in_doubt())
        cards = (replace(each, message=each.message and each.message.in_doubt()) for each in self.secret_cards)
        return replace(self, board=board, secret_cards=tuple(cards))
