"""Whole scenes between players that are functions, straight through the rules."""

from collections.abc import Callable
from random import Random
from typing import Any, TypeVar

from engine.armournaut.autopilot import player
from engine.armournaut.autopilot.book import Book, Unsolved
from engine.armournaut.contest import Contest
from engine.armournaut.rules import ContestRules
from engine.armournaut.sides import Pair, Side
from engine.campaign.house_rules import HouseRules
from engine.campaign.points import GM_PURSE, STARTING_POINTS
from engine.scene.autopilot import Cue, actor_for, due
from engine.scene.moves import AddSeats, Begin
from engine.scene.names import Name
from engine.scene.rules import Snapshot
from engine.scene.table import Actor, Persona, Table
from engine.scene.view import View

C = TypeVar("C", bound=Contest)
Player = Callable[[View[Any], int, Random], object]

_GM = 100
_BOOK = Book()


def autopilot(view: View[Any], seat: int, rng: Random) -> object:
    try:
        decision = next(each for each in view.decisions if each.awaited and seat in each.seats)
        return player.choose(Cue(view, seat, decision, rng, _BOOK))
    except Unsolved as missing:
        _BOOK.solve(missing.duel)
        return autopilot(view, seat, rng)


def play(rules: ContestRules[C], state: C, team_size: int, players: Pair[Player], rng: Random) -> C:
    """Every pool is 6, and nobody spends a point."""
    users = range(1, team_size + 1)
    snapshot = Snapshot(state)
    table = Table({}, dict.fromkeys((GM_PURSE, *users), STARTING_POINTS), HouseRules(), _GM)

    def make(actor: Actor, move: object) -> None:
        nonlocal snapshot, table
        outcome = rules.apply(snapshot, table, actor, move, rng)
        snapshot, table = outcome.snapshot, outcome.table

    gm = Actor(_GM, is_gm=True)
    make(gm, AddSeats(Side.LEFT, tuple(Persona(Name(f"Player {user}"), user, autopilot=True) for user in users)))
    make(gm, AddSeats(Side.RIGHT, (Persona(Name("NPC"), _GM, npc=True, autopilot=True),) * team_size))
    make(gm, Begin())
    while awaited := due(public := rules.view(snapshot, table)):
        seat = awaited[0]
        choose = players[snapshot.state.side_of(seat)]
        make(actor_for(table, seat), choose(snapshot.seen_from([seat], public), seat, rng))
    return snapshot.state
