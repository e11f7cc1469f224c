"""Whole scenes played straight through the rules. It solves as it goes, so keep it off the event loop."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import TypeVar

from engine.armournaut.autopilot import player
from engine.armournaut.autopilot.book import Book, Unsolved
from engine.armournaut.contest import Contest
from engine.armournaut.rules import ContestRules
from engine.armournaut.sides import Pair
from engine.scene.autopilot import Cue, Player, actor_for, due
from engine.scene.moves import Begin
from engine.scene.rules import Snapshot
from engine.scene.table import Actor, Table

C = TypeVar("C", bound=Contest)


def autopilot(cue: Cue[Contest]) -> object:
    try:
        return player.choose(cue)
    except Unsolved as missing:
        cue.book.solve(missing.duel)
        return player.choose(cue)


def play_out(
    rules: ContestRules[C], set_up: C, table: Table, players: Pair[Player[Contest]], book: Book, rng: Random
) -> Iterator[C]:
    """Begin a scene with every seat handed over, and yield its state after each move."""
    made = rules.apply(Snapshot(set_up), table, Actor(table.gm_user_id, is_gm=True), Begin(), rng)
    made = replace(
        made,
        table=replace(made.table, cast={seat: replace(each, autopilot=True) for seat, each in made.table.cast.items()}),
    )
    while awaited := due(public := rules.view(made.snapshot, made.table)):
        seat, decision = awaited
        cue: Cue[Contest] = Cue(made.snapshot.seen_from([seat], public), seat, decision, rng, book)
        move = players[public.state.side_of(seat)](cue)
        made = rules.apply(
            made.snapshot, made.table, actor_for(made.table, seat), move, rng, cue.asked(move), view=public
        )
        yield made.snapshot.state
