"""Random play under the invariants and the secrecy check, with people coming, going, being skipped and undoing.

For a long run: python -m tests.support.checked_play MOVES [--seed N] [--jobs N] [--kind KIND]
"""

import argparse
import asyncio
import os
import shutil
import sys
import tempfile
import time
import traceback
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from pathlib import Path
from random import Random

from engine.armournaut.autopilot.book import Book
from engine.armournaut.battle.state import Battle
from engine.armournaut.exchange import Answer, Claim
from engine.kinds import KINDS
from engine.refusal import Refusal
from engine.scene.moves import Leave, SetAutopilot
from engine.scene.table import Actor
from engine.scene.view import DecisionId
from engine.service import absence, autopilot, campaigns, deliveries, history, moves, scenes, undo
from engine.service.scenes import Delivery
from engine.store.database import Database
from tests.support import secrecy
from tests.support.databases import attempt, plain_transaction
from tests.support.invariants import Invariants
from tests.support.random_play import GM, PLAYERS, USERS, RandomPlay, caller
from tests.support.transitions import watching

MEDDLING_STEPS = 60  # after these nobody interferes, and the scene must end by itself
LONGEST = 1500
GMS = (GM, PLAYERS[-1])  # the second also plays, and can take over the NPCs
AUDIENCES = [Actor(each.id, each in GMS) for each in USERS]

_BOOK = Book()


class CheckedPlay(RandomPlay):
    other_gms = GMS[1:]

    def __init__(self, tx, kind, seed):
        self.tally = Counter()
        self._invariants, self._resampling, self._own_dice = Invariants(kind), Random(seed), defaultdict(list)
        with watching() as steps:
            super().__init__(tx, kind, seed)
            attempt(tx, campaigns.add_gm, caller(GM), GMS[1])
            for _ in range(self.rng.randint(0, 5)):
                with suppress(Refusal):
                    self._add()
        self._check(steps)

    def play_out(self, after_each_move=lambda _: None):
        """Play to the end, and return the tally."""
        while not self.scene.view().finished:
            assert len(self.made) < LONGEST, "it doesn't end"
            with watching() as steps:
                self._any_move()
            self._check(steps)
            after_each_move(self)
        self._check_logs()
        return self.tally

    def _any_move(self):
        meddle = len(self.made) < MEDDLING_STEPS and self.rng.random() < 0.4
        if meddle and self.rng.random() < 0.6:
            ways = [self._give_seat, self._skip, self._leave, self._hand_over, self._take_over, self._undo]
            ways += [self._add, self._add, self._add, self._remove, self._remove]
            for way in self.rng.sample(ways, len(ways)):
                with suppress(Refusal):
                    return way()
        if autopilot.is_due(self.scene):
            return self._autopilot()
        if not meddle and (self._tie_initiative() or self._use_the_turn()):
            return None
        return self.step(meddle)

    def _tie_initiative(self):
        """Random claims seldom tie, and only a tie makes a battle's turn simultaneous."""
        state, asked = self.scene.snapshot.state, self.scene.view().decisions[0]
        if not (isinstance(state, Battle) and state.exchange_for(None) and state.asked % 2):
            return False
        if move := {(Claim,): Claim(1), (Answer,): Answer(call=False)}.get(asked.moves):
            user_id = self.scene.table.cast[asked.seats[0]].user_id
            self._command(
                asked.task, moves.play_here, next(each for each in USERS if each.id == user_id), move, self.dice
            )
        return move is not None

    def _use_the_turn(self):
        """An encounter waits only for a turn's end, and would otherwise see few checks."""
        keen = self.scene.rules.kind == "encounter" and len(self.made) < MEDDLING_STEPS and self.rng.random() < 0.6
        return keen and self.press({"Check", self.rng.choice(["Check", "Move", "PushOn"])})

    def _command(self, name, service, person, *arguments):
        self.run(service, caller(person), *arguments)
        self.scene = scenes.fetch(self.tx, self.scene.id)
        self.made.append(name)

    def _give_seat(self):
        self._command("give a seat", absence.give_seat, GM, *self.rng.sample(USERS, 2), self.dice)

    def _skip(self):
        self._command("Skip", absence.skip, self.rng.choice(GMS), self.rng.choice([None, *USERS]), self.dice)

    def _leave(self):
        self._command("Leave", moves.play_here, self.rng.choice(USERS), Leave(), self.dice)

    def _hand_over(self):
        move = SetAutopilot(self.rng.random() < 0.5)
        self._command("SetAutopilot", moves.play_here, self.rng.choice(USERS), move, self.dice)

    def _gm_move(self, name, **fields):
        self._command(name, moves.play, self.rng.choice(GMS), self.scene.ref, DecisionId(0), name, fields, self.dice)

    def _add(self):
        who = {"npcs": "Guard"} if self.rng.random() < 0.2 else {"players": [self.rng.choice(PLAYERS)]}
        self._gm_move("AddSeats", side=self.rng.randint(0, 1), **who)

    def _remove(self):
        cast = self.scene.table.cast
        weights = [1 if each.npc else 4 for each in cast.values()]
        self._gm_move("Remove", seat=self.rng.choices(list(cast), weights)[0] if cast else 1)

    def _take_over(self):
        self._gm_move("TakeOver")

    def _undo(self):
        plan = self.run(undo.preview, caller(GM), None)
        self._command("undo", undo.undo, GM, self.scene.ref, plan.position)
        self._invariants.undone(plan.undone.steps[0])

    def _autopilot(self):
        while unsolved := attempt(self.tx, autopilot.play_on, self.scene.id, _BOOK, self.dice):
            _BOOK.solve(unsolved)
        self.scene = scenes.fetch(self.tx, self.scene.id)
        self.made.append("autopilot")

    def _check(self, steps):
        scene = self.scene
        for step in steps:
            over = not scene.rules.decisions(step.outcome.snapshot.state, step.outcome.table)
            self._invariants.check_step(step, finished=over)
            for throw in (each for each in step.outcome.throws if each.secret and each.faces):
                self._own_dice[throw.user_id].append(tuple(throw.faces))
        self._invariants.check_secrets({each.user_id: scene.view(each.user_id, is_gm=each.is_gm) for each in AUDIENCES})
        for step in steps:
            self.tally["worlds compared"] += secrecy.check_step(scene, step, AUDIENCES, self._resampling)
        self.tally["moves"] += max(len(steps), 1)
        if len(scene.news) > 8:  # as delivery would, lest every load read the whole journal
            deliveries.save(self.tx, scene.id, Delivery(scene.revision, scene.step, {}))
            self.tx.scenes.clear()
            self.scene = scenes.fetch(self.tx, scene.id)

    def _check_logs(self):
        for person in USERS:
            entries = attempt(self.tx, history.log, caller(person), self.scene.id).entries()
            if [dice for entry in entries for dice in entry.own_dice] != self._own_dice[person.id]:
                raise secrecy.Leak(f"the secret dice in {person.display_name}'s log aren't just their own")


def _play_share(empty, kinds, seeds, moves_wanted):
    """Play games until they have made that many moves. Each game's transaction is dropped."""
    tally, path = Counter(), shutil.copy(empty, f"{empty}.{seeds[0]}")
    seed, stride = seeds
    while tally["moves"] < moves_wanted:
        for kind in kinds:
            try:
                with plain_transaction(path) as tx:
                    tally += CheckedPlay(tx, kind, seed).play_out() + Counter(games=1)
            except Exception:
                traceback.print_exc()
                print(f"Failed. To repeat it: python -m {__spec__.name} 1 --kind {kind} --seed {seed}", file=sys.stderr)
                return tally + Counter(failures=1)
        seed += stride
    return tally


async def _create(path):
    async with Database(f"sqlite:///{path}"):
        pass


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("moves", type=int, help="at least this many, in whole games")
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="processes (default: one a core)")
    parser.add_argument("--kind", choices=KINDS, help="default: all in turn")
    asked, began = parser.parse_args(arguments), time.perf_counter()
    jobs, kinds = max(1, min(asked.jobs, asked.moves)), [asked.kind] if asked.kind else list(KINDS)
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(jobs) as pool:
        asyncio.run(_create(empty := Path(folder, "empty.db")))
        shares = [
            pool.submit(_play_share, empty, kinds, (asked.seed + job, jobs), asked.moves / jobs) for job in range(jobs)
        ]
        tally = sum((each.result() for each in shares), Counter())
    counts = ", ".join(f"{tally[what]:,} {what}" for what in ("moves", "games", "worlds compared", "failures"))
    print(f"{counts}, in {time.perf_counter() - began:.0f} s on {jobs} process{'es' * (jobs > 1)}")
    return int(tally["failures"] > 0)


if __name__ == "__main__":
    sys.exit(main())
