"""Games played over days: finding what waits for you, and going on without someone."""

from random import Random

from sqlalchemy import Connection

from engine.records import record
from engine.refusal import Refusal, Remedy
from engine.scene.names import Name
from engine.service import changes, scenes
from engine.service.access import Caller, Person, introduce
from engine.service.scenes import Scene
from engine.store import characters, points
from engine.store import scenes as stored


@record
class Wait:
    scene: Scene
    tasks: tuple[str, ...]


def waiting_for(conn: Connection, caller: Caller) -> list[Wait]:
    """In every server, the oldest scene first."""
    user_id, waits = caller.person.id, []
    for scene_id in stored.live_with(conn, user_id):
        scene = scenes.fetch(conn, scene_id)
        view = scene.view()
        if tasks := tuple(each.task for each in view.decisions if user_id in view.awaited_users(each)):
            waits.append(Wait(scene, tasks))
    return waits


def give_seat(conn: Connection, caller: Caller, absent: Person, substitute: Person, rng: Random) -> int:
    """The substitute plays the same character. Returns the scene's id."""
    scene, member = scenes.visit(conn, caller, scenes.here(conn, caller))
    if scene.table.practice:
        raise Refusal("A practice game is for one person.", Remedy.END_SCENE)
    if not member.is_gm:
        raise Refusal("Only a GM can give a seat to someone else.", Remedy.LEAVE_SCENE)
    campaign_id, cast = scene.campaign.id, scene.table.cast
    seats = tuple(seat for seat in scene.table.seats_of(absent.id) if not cast[seat].npc)
    if not seats:
        raise Refusal(
            f"{absent.name} has no player's seat in this scene. Another GM can take over their NPCs.", Remedy.GM_TOOLS
        )
    if absent.id == substitute.id:
        raise Refusal(f"{absent.name} has that seat already. Choose someone else to give it to.")
    # A seat that was lent goes back alone.
    lent = tuple(seat for seat in seats if _owner(conn, campaign_id, cast[seat].character_id) == substitute.id)
    seats = lent or seats
    introduce(conn, campaign_id, substitute)
    points.balance(conn, campaign_id, substitute.id)
    for seat in seats:
        # What happens to the character is kept for whoever comes back to it.
        if changes.needs_character(conn, campaign_id, cast[seat]):
            changes.first_character(conn, campaign_id, cast[seat])
    scene = scenes.fetch(conn, scene.id)
    outcome = scene.rules.give_seats(
        scene._snapshot, scene.table, member.actor, seats, substitute.id, Name(substitute.name, substitute.id), rng
    )
    return scenes.take_step(conn, scene, outcome).id


def _owner(conn: Connection, campaign_id: int, character_id: int | None) -> int | None:
    row = characters.by_id(conn, campaign_id, character_id) if character_id else None
    return row["owner_id"] if row else None
