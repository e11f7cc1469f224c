"""Cards as people type them: `7H`, `7♥`, `seven of hearts`, `red joker`, `all 9s`, `KS x2`."""

import re

from engine.c22.cards import BLACK_JOKER, RED_JOKER, STARTER, Cards, PlayingCard, Suit, every_suit
from engine.c22.sheet import MAX_DECK
from engine.refusal import Refusal
from engine.text import ordinary, quoted

_NAMES = "ace two three four five six seven eight nine ten jack queen king"
_RANKS = {
    **{name: rank for rank, name in enumerate(_NAMES.split(), 1)},
    **{str(rank): rank for rank in range(10, 0, -1)},
    **{"a": 1, "t": 10, "j": 11, "q": 12, "k": 13},
}
_SUITS = {
    word: suit
    for suit, outline in zip(Suit, "♤♧♢♡", strict=True)
    for word in (suit.name.lower(), suit.name.lower()[:-1], suit.name.lower()[0], suit.value, outline)
} | {"❤": Suit.HEARTS}
_SETS = {
    r"red\s*joker|joker\s*\(?red\)?|rj": (RED_JOKER,),
    r"black\s*joker|joker\s*\(?black\)?|bj": (BLACK_JOKER,),
    r"(?:both\s+|2\s+|two\s+)?jokers": (RED_JOKER, BLACK_JOKER),
    r"starter(?:\s+deck)?": STARTER,
}
_RANK, _SUIT = "|".join(_RANKS), "|".join(_SUITS)
_ITEM = re.compile(
    rf"(?:(?P<set>{'|'.join(_SETS)})|all\s+(?:four\s+|the\s+)?(?P<every>{_RANK})'?e?s"
    rf"|(?P<rank>{_RANK})\s*(?:of\s+)?:?(?P<suit>{_SUIT}):?)"
    r"(?:\s*[x×]\s*(?P<copies>[1-9]\d?))?(?:(?<![a-z])|(?![a-z]))"
)
_AS_WRITTEN = {str(card).replace(" ", "_"): card for card in (*every_suit(*range(1, 14)), RED_JOKER, BLACK_JOKER)}
_BETWEEN = re.compile(r"(?:[\s,.+&/|*\[\]]|\band\b)*")
_EMOJI_STYLE = re.compile("[\ufe0e\ufe0f]")


def written_cards(text: str) -> Cards | None:
    """Quickly read what `cards_text` wrote, or `starter`. None if it is anything else."""
    if text == "starter":
        return STARTER
    written = text.replace(" joker", "_joker").split(maxsplit=MAX_DECK)
    if len(written) > MAX_DECK or not _AS_WRITTEN.keys() >= set(written):
        return None
    return tuple(map(_AS_WRITTEN.__getitem__, written))


def parse_cards(text: str) -> Cards:
    """Read at most a deck's worth of cards."""
    cards: Cards = ()
    rest = _EMOJI_STYLE.sub("", ordinary(text)).lower()
    while rest := _BETWEEN.sub("", rest, count=1):
        item = _ITEM.match(rest)
        if item is None:
            raise Refusal(f"{quoted(rest)} isn't a card. Type cards like 7H, 7♥, 7 of hearts, red joker or all 9s.")
        cards += _cards(item) * int(item["copies"] or 1)
        if len(cards) > MAX_DECK:
            raise Refusal(f"A deck holds at most {MAX_DECK} cards, and these are more.")
        rest = rest[item.end() :]
    return cards


def starts_with_card(text: str) -> bool:
    return _ITEM.match(_EMOJI_STYLE.sub("", text).lower()) is not None


def cards_text(cards: Cards) -> str:
    return " ".join(map(str, cards))


def _cards(item: re.Match[str]) -> Cards:
    if item["set"]:
        return next(cards for pattern, cards in _SETS.items() if re.fullmatch(pattern, item["set"]))
    if item["every"]:
        return every_suit(_RANKS[item["every"]])
    return (PlayingCard(_RANKS[item["rank"]], _SUITS[item["suit"]]),)
