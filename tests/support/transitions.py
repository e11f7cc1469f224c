"""Watching the rules at work, so that a check can look at each step and make it again with other secrets."""

from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random
from typing import Any
from unittest.mock import patch

from engine.scene.rules import Outcome, Rules, Snapshot
from engine.scene.table import Actor, Table


class RecordedDice(Random):
    """Keeps each face and card that it gives."""

    def __init__(self, source):
        self._source = source
        self.given = []

    def randint(self, lowest, highest):
        self.given.append(self._source.randint(lowest, highest))
        return self.given[-1]

    def choice(self, pile):
        self.given.append(self._source.choice(pile))
        return self.given[-1]


@dataclass(frozen=True)
class GiveSeats:
    """Stands for the one change that isn't a move."""

    seats: tuple[int, ...]


@dataclass(frozen=True)
class Transition:
    before: Snapshot[Any]
    table: Table
    actor: Actor
    move: object
    outcome: Outcome[Any]
    thrown: list[Any]  # the faces and cards of the outcome's throws, in order
    again: Callable[[Snapshot[Any], object, Random], Outcome[Any]]
    subject: int = 0  # of the decision that was taken

    def told(self, event_type):
        return [event for event in self.outcome.events if isinstance(event, event_type)]


@contextmanager
def watching():
    """Yields a list that gains each step that any rules take."""
    seen, apply, give_seats = [], Rules.apply, Rules.give_seats

    def record(before, table, actor, move, rng, again, subject=0):
        dice = RecordedDice(rng)
        seen.append(Transition(before, table, actor, move, again(before, move, dice), dice.given, again, subject))
        return seen[-1].outcome

    def watched_apply(rules, before, table, actor, move, rng, *rest):
        def again(snapshot, made, dice):
            return apply(rules, snapshot, table, actor, made, dice, *rest)

        decision = rules.view(before, table).decision_for(actor, type(move), rest[0] if rest else None)
        return record(before, table, actor, move, rng, again, decision.subject)

    def watched_give(rules, before, table, gm, seats, to, name, rng):
        def again(snapshot, _, dice):
            return give_seats(rules, snapshot, table, gm, seats, to, name, dice)

        return record(before, table, gm, GiveSeats(seats), rng, again)

    with patch.object(Rules, "apply", watched_apply), patch.object(Rules, "give_seats", watched_give):
        yield seen
