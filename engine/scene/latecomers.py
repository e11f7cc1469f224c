"""Asking to join a scene that has begun. Play goes on meanwhile, and a GM answers by seating them or not."""

from dataclasses import replace

from engine.refusal import Refusal, Remedy
from engine.scene.autopilot import Sides
from engine.scene.moves import AskToJoin, TurnAway
from engine.scene.seating import AskedToJoin, TurnedAway
from engine.scene.table import JoinRequest, Play, Table
from engine.scene.view import Decision

MOST_WAITING = 10
_MOST_REMEMBERED = 30  # with those who were turned away

_ASKING = Decision("ask to join", (AskToJoin,), anyone=True)


def waiting(table: Table) -> list[JoinRequest]:
    return [each for each in table.requests if not each.declined]


def decisions(table: Table) -> list[Decision]:
    """Requests are answered in the order that they came."""
    first = waiting(table)[:1]
    answering = (Decision("answer a request to join", (TurnAway,), each.step, gm=True, awaited=True) for each in first)
    return [*answering, _ASKING]


def ask(move: AskToJoin, play: Play) -> None:
    table, user_id = play.table, play.actor.user_id
    if seats := table.seats_of(user_id):
        raise Refusal(f"You are in this scene already, as {table.name(seats[0])}.")
    if lent := next((each for each in table.cast.values() if each.name.owner == user_id), None):
        raise Refusal(f"Someone else is playing {lent.name} for you.", Remedy.GIVE_SEAT)
    if earlier := next((each for each in table.requests if each.name.owner == user_id), None):
        if earlier.declined:
            raise Refusal("A GM has said no for this scene. They can still add you if they change their mind.")
        raise Refusal("You have asked already. The board will say when a GM has answered.")
    if len(waiting(table)) >= MOST_WAITING:
        raise Refusal(f"{MOST_WAITING} people are waiting to join already. Ask again once a GM has answered them.")
    play.table = replace(table, requests=(*table.requests, JoinRequest(move.name, play.step))[-_MOST_REMEMBERED:])
    play.tell(AskedToJoin(move.name))


def turn_away(play: Play) -> None:
    first = waiting(play.table)[0]
    requests = tuple(replace(each, declined=True) if each is first else each for each in play.table.requests)
    play.table = replace(play.table, requests=requests)
    play.tell(TurnedAway(first.name))


def without_seated(table: Table) -> Table:
    """The table, less the requests of those who now have a seat, however they came by it."""
    return replace(table, requests=tuple(each for each in table.requests if not table.seats_of(each.user_id)))


def sides_to_offer(table: Table, sides: Sides) -> list[int]:
    """Those that have players, or else those that have nobody, or else all."""
    with_players = [number for number, seats in enumerate(sides) if not all(table.cast[each].npc for each in seats)]
    empty = [number for number, seats in enumerate(sides) if not seats]
    return with_players or empty[:1] or list(range(len(sides)))
