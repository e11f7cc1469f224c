"""What a step did besides changing the state, and how to do the opposite."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from engine.campaign.points import GM_PURSE, PointChange
from engine.records import dump, load, record
from engine.refusal import Refusal, Remedy
from engine.scene.game import Game
from engine.scene.rules import Outcome
from engine.scene.seating import Discarded
from engine.scene.secrets import SecretId
from engine.scene.table import Persona, Play, SeatChange, SheetChange, Table
from engine.text import listed


@record
class Checkpoint:
    task: str  # the decision that was taken, which is public even when the move isn't
    by_autopilot: bool = False
    shown: tuple[SecretId, ...] = ()  # the secrets that the step gave away
    throws: tuple[Discarded, ...] = ()
    points: tuple[PointChange, ...] = ()
    seats: tuple[tuple[int, Persona | None], ...] = ()  # as they were, with a sheet only if it is the seat's own
    sheets: tuple[tuple[int, Mapping[str, tuple[Any, Any]]], ...] = ()  # by seat, each changed part before and after

    def in_stages(self, seated: Collection[int]) -> list["Checkpoint"]:
        """What to reverse, in order. Someone must be back in their seat before their sheet can be put back."""
        if all(seat in seated for seat, _ in self.sheets):
            return [self] if self.points or self.sheets or self.seats else []
        returning = tuple(each for each in self.seats if each[0] not in seated)
        return [replace(self, points=(), seats=returning, sheets=()), self]


def checkpoint(game: Game[Any], before: Table, outcome: Outcome[Any]) -> Checkpoint:
    sheets: dict[int, list[SheetChange]] = {}
    for change in outcome.changes:
        if isinstance(change, SheetChange) and (change.seat in outcome.table.cast or change.character_id):
            sheets.setdefault(change.seat, []).append(change)
    reseated = sorted({change.seat for change in outcome.changes if isinstance(change, SeatChange)})
    return Checkpoint(
        outcome.task,
        outcome.actor.autopilot,
        outcome.shown,
        _totals(outcome),
        tuple(change for change in outcome.changes if isinstance(change, PointChange)),
        tuple((seat, _stored(before.cast.get(seat))) for seat in reseated),
        tuple((seat, _changed(each[0].before or game.sheet_type(), each[-1].after)) for seat, each in sheets.items()),
    )


def reverse(step: Checkpoint, game: Game[Any], play: Play) -> None:
    """Refuses if something that it would put back has been used since."""
    for change in reversed(step.points):
        if play.table.points[change.purse] < change.amount:
            owner = "the GM" if change.purse == GM_PURSE else "a player"
            raise Refusal(
                f"That can't be undone: it gave {owner} a Chronicle Point that has been spent since.",
                Remedy.AWARD_POINTS,
            )
        play.pay(PointChange(change.purse, -change.amount, f"Undone: {change.reason}"))
    for seat, parts in step.sheets:
        now = dump(game.sheet_of(play.table.cast[seat]))
        if moved := [part.replace("_", " ") for part, (_, after) in parts.items() if now[part] != after]:
            raise Refusal(
                f"That can't be undone: {play.table.name(seat)}'s sheet has changed since ({listed(moved)}), "
                "in another scene or by an edit. Undo that first, or correct things here.",
                Remedy.GM_TOOLS,
            )
        if parts:
            play.write_sheet(seat, load(game.sheet_type, now | {part: was for part, (was, _) in parts.items()}))
    for seat, persona in step.seats:
        if persona is None:
            play.unseat(seat)
        elif sitting := play.table.cast.get(seat):
            play.seat(replace(sitting, user_id=persona.user_id, autopilot=persona.autopilot), seat)
        else:
            play.seat(replace(persona, sheet=persona.sheet and load(game.sheet_type, persona.sheet)), seat)


def _totals(outcome: Outcome[Any]) -> tuple[Discarded, ...]:
    totals: dict[tuple[str, bool], Discarded] = {}
    for throw in outcome.throws:
        so_far = totals.get((throw.name, throw.secret)) or Discarded(throw.name, throw.secret)
        totals[throw.name, throw.secret] = replace(
            so_far, rolls=so_far.rolls + bool(throw.faces), cards=so_far.cards + throw.cards
        )
    return tuple(totals.values())


def _stored(persona: Persona | None) -> Persona | None:
    if persona is None or persona.sheet is None:
        return persona
    return replace(persona, sheet=None if persona.character_id else dump(persona.sheet))


def _changed(before: object, after: object) -> dict[str, tuple[Any, Any]]:
    was, now = dump(before), dump(after)
    return {part: (was[part], now[part]) for part in now if was[part] != now[part]}
