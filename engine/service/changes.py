"""Saving what a move did outside its scene's state: points, seats and sheets."""

from dataclasses import replace
from typing import Any

from sqlalchemy import Connection

from engine.campaign.points import PointChange
from engine.records import dump
from engine.scene.game import Game
from engine.scene.rules import Outcome
from engine.scene.seating import free_name
from engine.scene.table import Persona, SeatChange, SheetChange
from engine.store import campaigns, characters, points, scenes


def save(conn: Connection, campaign_id: int, scene_id: int, game: Game[Any], outcome: Outcome[Any]) -> bool:
    """Whether any seat is now someone else's, or has gained a character."""
    cast, practice = outcome.table.cast, outcome.table.practice
    if practice:
        scenes.update(conn, scene_id, practice_points=dict(outcome.table.points))
    for change in outcome.changes:
        if isinstance(change, PointChange) and not practice:
            points.change(conn, campaign_id, change, scene_id, outcome.snapshot.step)
    written = {change.seat: change.before for change in reversed(outcome.changes) if isinstance(change, SheetChange)}
    reseated = {change.seat for change in outcome.changes if isinstance(change, SeatChange)}
    for seat in sorted(written.keys() | reseated):
        if seat not in cast:
            scenes.delete_seat(conn, scene_id, seat)
            continue
        persona = cast[seat]
        character_id = persona.character_id
        if seat in written and needs_character(conn, campaign_id, replace(persona, sheet=written[seat])):
            character_id = first_character(conn, campaign_id, persona)
            reseated.add(seat)
        if seat in written and character_id is not None:
            characters.save_sheet(conn, character_id, game.key, dump(persona.sheet))
            if seat not in reseated:
                continue
        own_sheet = dump(persona.sheet) if persona.sheet is not None and character_id is None else None
        row = {"user_id": persona.user_id, "name": persona.name, "npc": persona.npc, "autopilot": persona.autopilot}
        scenes.save_seat(
            conn, scene_id, seat, **row, name_owner_id=persona.name.owner, character_id=character_id, sheet=own_sheet
        )
    if not practice and any(not isinstance(change, SeatChange) for change in outcome.changes):
        scenes.touch(conn, campaign_id, but=scene_id)
    return bool(reseated)


def needs_character(conn: Connection, campaign_id: int, persona: Persona) -> bool:
    """Not if the seat has a sheet of its own, or its player has since chosen a character for other scenes."""
    if persona.npc or persona.character_id or persona.sheet:
        return False
    member = campaigns.member(conn, campaign_id, persona.user_id)
    return not (member and member["character_id"])


def first_character(conn: Connection, campaign_id: int, persona: Persona) -> int:
    """A player with no character gets one under their own name, so that what happens to them is kept."""
    name = free_name(persona.name, (row["name"] for row in characters.in_campaign(conn, campaign_id)))
    character_id = characters.create(conn, campaign_id, persona.user_id, name)
    characters.play_as(conn, campaign_id, persona.user_id, character_id, name)
    return character_id
