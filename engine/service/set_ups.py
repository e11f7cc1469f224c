"""Noting how a scene is set up, so that a GM can keep that as a prepared scene."""

from dataclasses import fields, replace
from typing import Any

from engine.campaign.prepared import MAX_CHOICES, Choice, SetUp
from engine.records import dump, load
from engine.scene.moves import Begin, End, Join, Leave, TakeOver
from engine.scene.table import Table
from engine.service.access import Person
from engine.service.fields import Fields
from engine.service.scenes import Scene
from engine.store import scenes as stored
from engine.store.transaction import Transaction

NOT_KEPT = (Begin, End, Join, Leave, TakeOver)


def people_in(options: Any) -> list[str]:
    """The names of the options that hold a person."""
    return [each.name for each in fields(options) if isinstance(getattr(options, each.name), Person)]


def of_options(options: Any, first_seat: int = 0) -> SetUp:
    usual, people = dump(type(options)()), people_in(options)
    given = {name: each for name, each in dump(options).items() if each != usual[name] and name not in people}
    return SetUp(given, first_seat=first_seat)


def choice(move: object, given: Fields, before: Table, after: Table) -> Choice | None:
    """A GM's move in set-up, less any players that it seated. None if that leaves nothing."""
    players = sum(not each.npc for seat, each in after.cast.items() if seat not in before.cast)
    first_seat = before.next_seat + players
    if isinstance(move, NOT_KEPT) or (players and not given.get("npcs")):
        return None
    kept = {name: each for name, each in given.items() if not _holds_people(each)}
    return Choice(type(move).__name__, kept, first_seat * (first_seat < after.next_seat))


def note(tx: Transaction, before: Scene, after: Scene, move: object, given: Fields) -> None:
    made = choice(move, given, before.table, after.table)
    # One choice past the limit is enough to have it refused as a prepared scene.
    if made and (set_up := of_scene(tx, before.id)) and len(set_up.choices) <= MAX_CHOICES:
        step = after.step if after.step > before.step else 0  # undo leaves alone what was no step
        _save(tx, before.id, replace(set_up, choices=(*set_up.choices, replace(made, step=step))))


def take_back(tx: Transaction, scene_id: int, from_step: int) -> None:
    if set_up := of_scene(tx, scene_id):
        _save(tx, scene_id, replace(set_up, choices=tuple(each for each in set_up.choices if each.step < from_step)))


def of_scene(tx: Transaction, scene_id: int) -> SetUp | None:
    data = stored.set_up_of(tx, scene_id)
    return None if data is None else load(SetUp, data)


def _save(tx: Transaction, scene_id: int, set_up: SetUp) -> None:
    stored.save_set_up(tx, scene_id, dump(set_up))


def _holds_people(value: object) -> bool:
    return isinstance(value, list | tuple) and any(isinstance(each, Person) for each in value)
