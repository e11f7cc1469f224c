"""The autopilot looks in once for those who are late, and does all that is awaited of them."""

from dataclasses import replace
from typing import Any

from engine.scene.seating import RanOutOfTime
from engine.scene.table import Lateness
from engine.scene.view import View

MOST_IN_A_ROW = 20  # deadlines with no person's move between them; after these the scene just waits
_MOVES_A_SEAT = 12  # so that it stops even where nobody else is ever awaited


def missed(view: View[Any]) -> tuple[Lateness, RanOutOfTime] | None:
    """Mark the awaited users as late. None if it waits only for a GM's judgement."""
    table, before = view.table, view.table.late or Lateness()
    awaited = (each for each in view.decisions if each.seats)
    users = tuple(dict.fromkeys(user for each in awaited for user in view.awaited_users(each)))
    if not users or table.practice or before.in_a_row >= MOST_IN_A_ROW:
        return None
    seats = [seat for user in users for seat in table.seats_of(user) if not table.cast[seat].autopilot]
    late = Lateness(users, _MOVES_A_SEAT * len(seats), before.in_a_row + 1)
    return late, RanOutOfTime(tuple(map(table.name, seats)), table.house.deadline_hours)


def after_move(late: Lateness, view: View[Any]) -> Lateness:
    """Those who are still being stood in for after a move of the autopilot's."""
    awaited = {view.table.cast[seat].user_id for each in view.decisions for seat in view.awaited_autopilots(each)}
    users = tuple(each for each in late.users if each in awaited and late.moves_left > 1)
    return replace(late, users=users, moves_left=late.moves_left - 1 if users else 0)
