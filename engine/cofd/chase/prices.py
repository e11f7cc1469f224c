"""Paying the price of failure, and what a dramatic failure brings."""

from engine.cofd.afflictions import read_name
from engine.cofd.chase import exits
from engine.cofd.chase.events import AlreadyPaid, BeatGained, ConditionTaken, Paid
from engine.cofd.chase.moves import DROP_OUT, Suffer
from engine.cofd.chase.state import Chase, Fate, sheet_in
from engine.cofd.chase.terms import Cost, Price
from engine.cofd.health import Harm
from engine.refusal import Refusal
from engine.scene.names import Name
from engine.scene.table import Play
from engine.text import tidy

DAMAGE = {Cost.BASHING: (Harm.BASHING, 2), Cost.LETHAL: (Harm.LETHAL, 1)}


def pay(state: Chase, seat: int, price: Price, play: Play, picked_by: Name | None = None) -> Chase:
    name, sheet, total = play.table.name(seat), sheet_in(play.table, seat), state.runner(seat).total
    if price.cost is Cost.NOTHING:
        return state
    if seat in state.round.paid:
        play.tell(AlreadyPaid(name))
        return state
    if price.tilt:
        play.write_sheet(seat, sheet.with_tilt(price.tilt))
    elif price.cost in DAMAGE:
        play.write_sheet(seat, sheet.hurt(*DAMAGE[price.cost]))
    lost = min(1, total) if price.cost is Cost.SUCCESS else 0
    play.tell(Paid(name, price, total - lost, lost, picked_by))
    return state.with_runner(seat, total=total - lost).with_round(paid=(*state.round.paid, seat))


def could_be_made_to_pay(state: Chase, by: int) -> list[int]:
    return [seat for seat in state.running() if seat != by and seat not in state.round.paid]


def gain_beat(seat: int, play: Play, *, by_choice: bool) -> None:
    sheet = sheet_in(play.table, seat).with_beats(1)
    play.write_sheet(seat, sheet)
    play.tell(BeatGained(play.table.name(seat), by_choice, experience=sheet.beats == 0))


def suffer(state: Chase, seat: int, move: Suffer, price: Price | None, play: Play) -> Chase:
    """There is no `price` for a failure that was paid for as a plain one."""
    named = tidy(move.named)
    if bool(move.choice) == bool(named):
        raise Refusal("Either choose from the list or type a Condition of your own: one of the two.")
    if move.choice == DROP_OUT:
        return exits.fall(state, seat, Fate.DROPPED_OUT, play)
    condition = read_name(move.choice or named, "Condition")
    state = pay(state, seat, price, play) if price else state
    play.write_sheet(seat, sheet_in(play.table, seat).with_condition(condition))
    play.tell(ConditionTaken(play.table.name(seat), condition))
    return state
