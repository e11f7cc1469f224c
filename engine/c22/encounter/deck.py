"""Drawing and discarding. No pile is stored: it is the deck less every card that is somewhere else."""

from collections.abc import Iterable
from dataclasses import replace

from engine.c22.cards import Cards, PlayingCard, among, in_order, without
from engine.c22.encounter.events import DealtAgain, FaceKept, FaceSpent, Shuffled
from engine.c22.sheet import Sheet, sheet_at
from engine.records import record
from engine.refusal import Refusal
from engine.scene.secrets import SecretId
from engine.scene.table import Play
from engine.text import DESCRIPTION_LIMIT, clean

HAND_SIZE = 2


@record
class Hand:
    cards: Cards


def hand(play: Play, seat: int) -> Cards:
    held = play.secrets.get(SecretId(seat))
    return held.cards if isinstance(held, Hand) else ()


def draw(play: Play, seat: int, count: int, *, secret: bool = False) -> Cards:
    """Number cards and jokers, for the caller to hold or discard. Fewer come if the rest are in hands."""
    drawn: Cards = ()
    while True:
        if not _pile(play, seat, drawn):
            _shuffle(play, seat)
        pile = _pile(play, seat, drawn)
        if len(drawn) == count or not pile:
            return drawn
        card = play.throw(seat, secret=secret).choice(pile)
        if card.is_face:
            sheet = sheet_at(play.table, seat)
            play.write_sheet(seat, replace(sheet, faces=in_order((*sheet.faces, card))))
            play.tell(FaceKept(play.table.name(seat), card))
        else:
            drawn += (card,)


def discard(play: Play, seat: int, cards: Cards) -> None:
    """Cards that are in no hand now. One that was edited out of the deck while it was held just leaves."""
    if kept := among(cards, _pile(play, seat)):
        sheet = sheet_at(play.table, seat)
        play.write_sheet(seat, replace(sheet, discards=in_order(sheet.discards + kept)))
    if any(card.is_joker for card in cards):
        _shuffle(play, seat)


def deal(play: Play, seat: int) -> None:
    if SecretId(seat) not in play.secrets:
        play.secrets[SecretId(seat)] = Hand(draw(play, seat, HAND_SIZE, secret=True))


def deal_again(play: Play, seat: int) -> None:
    """Shuffle a hand back unseen, and draw as many cards in its place."""
    if SecretId(seat) in play.secrets:
        play.secrets[SecretId(seat)] = Hand(draw(play, seat, len(give_up_hand(play, seat)), secret=True))
        play.tell(DealtAgain(play.table.name(seat)))


def give_up_hand(play: Play, seat: int) -> Cards:
    """Unless its own player ended the turn, it goes back unseen. Otherwise a skip and an undo would read it."""
    cards = hand(play, seat)
    play.secrets.pop(SecretId(seat), None)
    return cards


def spend_face(play: Play, seat: int, card: PlayingCard, effect: str) -> None:
    sheet, name = sheet_at(play.table, seat), play.table.name(seat)
    if card not in sheet.faces:
        raise Refusal(f"{name} isn't keeping a {card}.")
    play.tell(FaceSpent(name, card, clean(effect, "The effect", DESCRIPTION_LIMIT)))
    play.write_sheet(seat, replace(sheet, faces=without(sheet.faces, [card])))
    discard(play, seat, (card,))


def is_overdrawn(sheet: Sheet, secrets: Iterable[object]) -> bool:
    """Whether a card is in more places than the deck has it. One edited out of the deck may still be held."""
    held = (card for each in secrets if isinstance(each, Hand) for card in each.cards if card in sheet.deck)
    return bool(without((*held, *sheet.discards, *sheet.faces), sheet.deck))


def _pile(play: Play, seat: int, drawn: Cards = ()) -> Cards:
    elsewhere = play.elsewhere.get(play.table.cast[seat].character_id, ())
    held = (card for secret in elsewhere if isinstance(secret, Hand) for card in secret.cards)
    return without(sheet_at(play.table, seat).unseen, (*drawn, *hand(play, seat), *held))


def _shuffle(play: Play, seat: int) -> None:
    sheet = sheet_at(play.table, seat)
    if sheet.discards:
        play.write_sheet(seat, replace(sheet, discards=()))
        play.tell(Shuffled(play.table.name(seat)))
