"""Saving what a move did outside its scene's state: points, seats and sheets."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from engine.armournaut.sheet import ARMOURNAUT
from engine.campaign.points import PointChange
from engine.records import dump
from engine.scene.game import Game
from engine.scene.names import Name
from engine.scene.rules import Outcome
from engine.scene.seating import free_name, lender
from engine.scene.table import Persona, SeatChange, SheetChange
from engine.service.access import Membership
from engine.store import campaigns, characters, points, scenes
from engine.store.transaction import Transaction

# A move redraws this many other boards at most, the last played. The rest catch up when they are next used.
MOST_REDRAWN = 3


def save(
    tx: Transaction,
    campaign_id: int,
    scene_id: int,
    channel_id: int,
    game: Game[Any],
    outcome: Outcome[Any],
    *,
    shared: bool,
) -> None:
    """Save the outcome's changes. `shared` is false if none of its characters sits in another scene."""
    cast, practice, others = outcome.table.cast, outcome.table.practice, []
    paid = [change for change in outcome.changes if isinstance(change, PointChange) and not practice]
    for change in paid:
        points.change(tx, campaign_id, change, channel_id, scene_id, outcome.snapshot.step)
    if paid:
        others += showing_points(tx, campaign_id, {change.purse for change in paid})
    written = {change.seat: change.before for change in reversed(outcome.changes) if isinstance(change, SheetChange)}
    last_written = {change.seat: change for change in outcome.changes if isinstance(change, SheetChange)}
    reseated = {change.seat for change in outcome.changes if isinstance(change, SeatChange)}
    for seat in sorted(written.keys() | reseated):
        if (persona := cast.get(seat)) is None:
            scenes.delete_seat(tx, scene_id, seat)
            if (parting := last_written.get(seat)) and parting.character_id and not practice:
                characters.save_sheet(tx, parting.character_id, game.key, dump(parting.after))
                others += showing_sheets(tx, [parting.character_id], game.key)
            continue
        if practice:  # its seats play copies of their characters
            _save_seat(tx, scene_id, seat, replace(persona, character_id=None))
            continue
        if seat in written and needs_character(tx, campaign_id, replace(persona, sheet=written[seat])):
            character_id, name = first_character(tx, campaign_id, persona)
            persona = replace(persona, character_id=character_id, name=name)
            shared = True
        if seat in written and persona.character_id:
            characters.save_sheet(tx, persona.character_id, game.key, dump(persona.sheet))
            others += showing_sheets(tx, [persona.character_id], game.key) if shared else ()
        if seat in reseated or persona != cast[seat] or not persona.character_id:
            _save_seat(tx, scene_id, seat, persona)
    if reseated or any(each != scene_id for each in others):
        tx.scenes.clear()
    scenes.mark_changed(tx, [each for each in dict.fromkeys(others) if each != scene_id][:MOST_REDRAWN])


def showing_points(tx: Transaction, campaign_id: int, purses: Collection[int]) -> list[int]:
    """Find the scenes whose boards show any of these purses, the last played first."""
    return scenes.live_of(tx, campaign_id, ARMOURNAUT.key, purses) if purses else []


def showing_sheets(tx: Transaction, character_ids: Collection[int], game: str) -> list[int]:
    """Find the scenes of a game in which any of these characters sits, the last played first."""
    return list(dict.fromkeys(each.scene_id for each in scenes.open_seats(tx, character_ids) if each.game == game))


def needs_character(tx: Transaction, campaign_id: int, persona: Persona) -> bool:
    """Whether a player's seat has nowhere to keep a sheet, and they have chosen no character for other scenes."""
    if persona.npc or persona.character_id or persona.sheet or lender(persona):
        return False
    return not Membership.of(campaigns.member(tx, campaign_id, persona.user_id)).character_id


def first_character(tx: Transaction, campaign_id: int, persona: Persona) -> tuple[int, Name]:
    """Give a player a character under their own name, so that what happens to them is kept."""
    name = free_name(persona.name, (row["name"] for row in characters.in_campaign(tx, campaign_id)))
    character_id = characters.create(tx, campaign_id, persona.user_id, name)
    characters.play_as(tx, campaign_id, persona.user_id, character_id, name)
    return character_id, Name(name, persona.user_id)


def _save_seat(tx: Transaction, scene_id: int, seat: int, persona: Persona) -> None:
    scenes.save_seat(
        tx,
        scene_id=scene_id,
        seat=seat,
        user_id=persona.user_id,
        name=persona.name,
        name_owner_id=persona.name.owner,
        npc=persona.npc,
        autopilot=persona.autopilot,
        character_id=persona.character_id,
        sheet=None if persona.sheet is None or persona.character_id else dump(persona.sheet),
        in_play=True,
    )
