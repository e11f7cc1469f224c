"""Playing cards."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum

from engine.records import record


class Colour(StrEnum):
    RED = "red"
    BLACK = "black"


class Suit(StrEnum):
    """In the order that they act."""

    SPADES = "♠"
    CLUBS = "♣"
    DIAMONDS = "♦"
    HEARTS = "♥"

    @property
    def colour(self) -> Colour:
        return Colour.BLACK if self in (Suit.SPADES, Suit.CLUBS) else Colour.RED


_SUIT_ORDER = {suit: place for place, suit in enumerate((*Suit, None))}
LETTERS = {1: "A", 11: "J", 12: "Q", 13: "K"}


@record
class PlayingCard:
    rank: int
    suit: Suit | None = None  # a joker has none

    @property
    def is_joker(self) -> bool:
        return self.suit is None

    @property
    def is_face(self) -> bool:
        return not self.is_joker and self.rank > 10

    def suit_modifier(self, colour: Colour) -> int:
        matches = self.suit.colour is colour if self.suit else self == RED_JOKER
        return 1 if matches else -1

    def __str__(self) -> str:
        if self.suit is None:
            return "red joker" if self == RED_JOKER else "black joker"
        return f"{LETTERS.get(self.rank, self.rank)}{self.suit}"


Cards = tuple[PlayingCard, ...]

RED_JOKER, BLACK_JOKER = PlayingCard(14), PlayingCard(0)


def in_order(cards: Iterable[PlayingCard]) -> Cards:
    return tuple(sorted(cards, key=lambda card: (card.suit is None, card.rank, _SUIT_ORDER[card.suit])))


def without(cards: Iterable[PlayingCard], taken: Iterable[PlayingCard]) -> Cards:
    """A deck can hold a card twice, so each one taken removes only one copy."""
    return tuple((Counter(cards) - Counter(taken)).elements())


def among(cards: Iterable[PlayingCard], others: Iterable[PlayingCard]) -> Cards:
    return tuple((Counter(cards) & Counter(others)).elements())


def every_suit(*ranks: int) -> Cards:
    return tuple(PlayingCard(rank, suit) for rank in ranks for suit in Suit)


STARTER = in_order((*every_suit(2, 4, 5, 6, 8), RED_JOKER, BLACK_JOKER))
