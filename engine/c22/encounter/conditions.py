"""What owners and the Dealer keep track of for a character: health, effects, face cards and the sheet."""

from dataclasses import replace

from engine.c22 import numbers
from engine.c22.card_text import parse_cards
from engine.c22.encounter import deck
from engine.c22.encounter.events import EffectChanged, HealthChanged, SheetEdited
from engine.c22.encounter.goals import MAX_ROUNDS
from engine.c22.encounter.moves import EditSheet, SetEffect, SetHealth, SpendFace
from engine.c22.encounter.state import Effect, Encounter
from engine.c22.game import C22_GAME
from engine.c22.sheet import Sheet, sheet_at
from engine.numbers import whole
from engine.refusal import Refusal, within
from engine.scene.seating import require_seated
from engine.scene.table import Play
from engine.text import clean, name_key, quoted

MAX_EFFECT_TIER, MAX_EFFECTS = 3, 30


def set_health(state: Encounter, move: SetHealth, play: Play) -> Encounter:
    sheet = _own_sheet(move.seat, play)
    health = numbers.changed_health(move.health, sheet.health)
    play.write_sheet(move.seat, replace(sheet, health=health))
    play.tell(HealthChanged(play.table.name(move.seat), sheet.health, health))
    return state


def edit_sheet(state: Encounter, move: EditSheet, play: Play) -> Encounter:
    before = _own_sheet(move.seat, play)
    sheet = C22_GAME.parse(move.text, before, whole=False)
    if not (changes := C22_GAME.changes_text(before, sheet)):
        raise Refusal("That changes nothing, as the sheet says it already.")
    play.write_sheet(move.seat, sheet)
    play.tell(SheetEdited(play.table.name(move.seat), changes))
    return state


def spend_face(state: Encounter, move: SpendFace, play: Play) -> Encounter:
    owner, _, card = move.face.partition(" ")
    seat = int(owner)
    _own_sheet(seat, play)
    deck.spend_face(play, seat, parse_cards(card)[0], move.effect)
    return state


def set_effect(state: Encounter, move: SetEffect, play: Play) -> Encounter:
    """It takes the place of any effect of the same name. With no rounds, it only ends that one."""
    sheet, bearer = _own_sheet(move.seat, play), play.table.name(move.seat)
    name = clean(move.effect, "An effect's name")
    tier = within(move.tier, 1, MAX_EFFECT_TIER, "An effect's tier") - sheet.resists(name)
    others = tuple(each for each in state.effects if (each.seat, name_key(each.name)) != (move.seat, name_key(name)))
    left = sum(each.rounds for each in state.effects if each not in others)
    rounds = whole(move.rounds, 0, MAX_ROUNDS, "The number of rounds", now=left, units="rounds?")
    if not rounds:
        if others == state.effects:
            raise Refusal(f"{bearer} has no effect called {quoted(name)} to end.")
        play.tell(EffectChanged(bearer, name))
        return replace(state, effects=others)
    play.tell(EffectChanged(bearer, name, tier, rounds, sheet.resists(name)))
    if not tier:
        return state
    if len(others) >= MAX_EFFECTS:
        raise Refusal(f"An encounter keeps track of at most {MAX_EFFECTS} effects. End one by giving it 0 rounds.")
    return replace(state, effects=(*others, Effect(move.seat, name, tier, rounds)))


def count_down(state: Encounter, seat: int, play: Play) -> Encounter:
    effects = [replace(each, rounds=each.rounds - 1) if each.seat == seat else each for each in state.effects]
    for each in effects:
        if not each.rounds:
            play.tell(EffectChanged(play.table.name(seat), each.name))
    return replace(state, effects=tuple(each for each in effects if each.rounds))


def _own_sheet(seat: int, play: Play) -> Sheet:
    require_seated(play.table, seat)
    if seat not in play.seats and not play.actor.is_gm:
        raise Refusal(f"Only {play.table.name(seat)}'s player or a GM can do that.")
    return sheet_at(play.table, seat)
