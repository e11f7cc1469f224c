"""Whom a GM's skip passes over: one person at a time, so that those who are present keep their turns."""

from collections.abc import Iterable

from engine.refusal import Refusal
from engine.scene.moves import Skip
from engine.scene.seating import Skipped
from engine.scene.table import Actor, Play, Table
from engine.scene.view import Decision, waiting_text
from engine.text import listed


def awaited(decisions: Iterable[Decision], table: Table) -> dict[int, tuple[int, ...]]:
    """By user, the seats that play is waiting for."""
    found: dict[int, tuple[int, ...]] = {}
    for seat in dict.fromkeys(seat for each in decisions if each.awaited for seat in each.seats):
        user_id = table.cast[seat].user_id
        found[user_id] = (*found.get(user_id, ()), seat)
    return found


def candidates(decisions: Iterable[Decision], table: Table, gm: Actor) -> dict[int, tuple[int, ...]]:
    """Those whom a skip that names nobody could mean. It means the GM only if nobody else is awaited."""
    everyone = awaited(decisions, table)
    return {user_id: seats for user_id, seats in everyone.items() if user_id != gm.user_id} or everyone


def skip(decisions: list[Decision], move: Skip, play: Play) -> tuple[int, ...]:
    """Announce the skip, and return the seats that it passes over."""
    table = play.table
    if move.player is None:
        meant = list(candidates(decisions, table, play.actor).values())
    else:
        meant = [seats for user_id, seats in awaited(decisions, table).items() if user_id == move.player]
    if not meant:
        cause = "There is nobody to skip" if move.player is None else "Nothing is waiting for that player"
        raise Refusal(f"{cause}. {waiting_text(decisions, table)}")
    if len(meant) > 1:
        raise Refusal(f"Say whom to skip: {listed((table.name(seats[0]) for seats in meant), 'or')}.")
    play.tell(Skipped(tuple(map(table.name, meant[0]))))
    return meant[0]
