"""Games played over days: finding what waits for you, and going on without someone."""

from dataclasses import replace
from random import Random

from engine.records import record
from engine.refusal import Refusal, Remedy
from engine.scene import skipping
from engine.scene.moves import Skip
from engine.scene.seating import lender
from engine.scene.table import Actor
from engine.service import changes, scenes, steps
from engine.service.access import Caller, Person, introduce
from engine.service.scenes import Scene
from engine.store import points
from engine.store import scenes as stored
from engine.store.transaction import Transaction


@record
class Wait:
    scene: Scene
    tasks: tuple[str, ...]


def waiting_for(tx: Transaction, caller: Caller) -> list[Wait]:
    """In every server, the oldest scene first."""
    user_id, waits = caller.person.id, []
    for scene_id in stored.live_with(tx, user_id):
        scene = scenes.fetch(tx, scene_id)
        if tasks := scene.view().tasks_of(user_id):
            waits.append(Wait(scene, tasks))
    return waits


def skip(tx: Transaction, caller: Caller, absent: Person | None, rng: Random) -> tuple[Scene, Actor | None]:
    """Go on without someone. If nobody is named and several are awaited, return the GM, who must be asked whom."""
    scene, member = scenes.visit(tx, caller, scenes.here(tx, caller))
    view = scene.view()
    view.permit(member.actor, Skip, None)
    if absent is None and len(skipping.candidates(view.decisions, view.table, member.actor)) > 1:
        return scene, member.actor
    return steps.make_move(tx, scene, member, Skip(absent.id if absent else None), None, rng), None


def give_seat(tx: Transaction, caller: Caller, absent: Person, substitute: Person, rng: Random) -> Scene:
    """Have the substitute play the same character."""
    scene, member = scenes.visit(tx, caller, scenes.here(tx, caller))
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
    lent = tuple(seat for seat in seats if lender(cast[seat]) == substitute.id)
    seats = lent or seats
    introduce(tx, campaign_id, substitute)
    purse = {substitute.id: points.balance(tx, campaign_id, substitute.id)}
    for seat in seats:
        # What happens to the character is kept for whoever comes back to it.
        if changes.needs_character(tx, campaign_id, cast[seat]):
            changes.first_character(tx, campaign_id, cast[seat])
    scene = scenes.fetch(tx, scene.id)
    table = replace(scene.table, points={**scene.table.points, **purse})
    outcome = scene.rules.give_seats(scene.snapshot, table, member.actor, seats, substitute.id, substitute.name, rng)
    return steps.take_step(tx, scene, outcome)
