"""A scene's opening moves, which are made before it is stored. They are saved as one step that can't be undone."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from random import Random
from typing import Any

from engine.campaign.points import GM_PURSE, STARTING_POINTS
from engine.campaign.prepared import SetUp
from engine.records import dump
from engine.refusal import Refusal, Remedy
from engine.scene.rules import Outcome, Rules, Snapshot
from engine.scene.table import NOBODY, Actor, Table
from engine.service import changes, steps
from engine.service.access import Member
from engine.service.scenes import Scene, fetch
from engine.store import checkpoints, points, scenes
from engine.store.transaction import Transaction

MAX_OPEN_SCENES = 500  # in a server
MAX_SCENES_A_DAY = 1000  # in a campaign


class Opening:
    def __init__(
        self, tx: Transaction, gm: Member, rules: Rules[Any], state: object, rng: Random, *, practice: bool = False
    ) -> None:
        self.gm, self.rules = gm, rules
        self._tx, self._rng = tx, rng
        purses = dict.fromkeys((GM_PURSE, gm.user_id), STARTING_POINTS)
        if not practice:
            purses = {GM_PURSE: points.balance(tx, gm.campaign.id, GM_PURSE)}
        table = Table({}, purses, gm.campaign.house, gm.user_id, practice=practice)
        # An NPC that a rule makes up belongs to the actor, and a practice game's NPCs are nobody's.
        self.outcome = Outcome(Snapshot(state, step=1), table, Actor(NOBODY if practice else gm.user_id, is_gm=True))

    @property
    def table(self) -> Table:
        return self.outcome.table

    def make(self, move: object) -> Outcome[Any]:
        """Make a move, and return what it alone did."""
        so_far, table = self.outcome, steps.with_purses(self._tx, self.gm.campaign.id, self.table, move)
        held = steps.elsewhere(self._tx, self.rules, (*table.cast.values(), *steps.arriving(move)))
        made = self.rules.apply(so_far.snapshot, table, so_far.actor, move, self._rng, None, held)
        events, changed = so_far.events + made.events, so_far.changes + made.changes
        self.outcome = replace(made, events=events, changes=changed, throws=so_far.throws + made.throws)
        return made

    def change_table(self, **changed: Any) -> None:
        self.outcome = replace(self.outcome, table=replace(self.table, **changed))

    def save(self, set_up: SetUp) -> Scene:
        """Start it as a scene in the GM's channel."""
        tx, caller, campaign_id, rules = self._tx, self.gm.caller, self.gm.campaign.id, self.rules
        # A new scene ends the last one's undo, but a practice game changes nothing for anyone else.
        checkpoints.drop_finished_in(tx, caller.channel_id, only_practice=self.table.practice)
        row = {"campaign_id": campaign_id, "channel_id": caller.channel_id, "home_id": caller.home_id}
        row |= {"gm_user_id": self.gm.user_id, "next_seat": 1, "step": 0}
        scene_id = scenes.create(tx, **row, kind=rules.kind, game=rules.game.key, snapshot={}, set_up=dump(set_up))
        steps.write(tx, scene_id, caller.channel_id, rules, self.outcome, finished=False, new_wait=True)
        changes.save(tx, campaign_id, scene_id, caller.channel_id, rules.game, self.outcome, shared=True)
        return fetch(tx, scene_id)


def require_room(tx: Transaction, gm: Member) -> None:
    caller, yesterday = gm.caller, datetime.now(UTC) - timedelta(days=1)
    here, live, busy = scenes.room(tx, caller.guild_id, gm.campaign.id, caller.channel_id, MAX_SCENES_A_DAY, yesterday)
    steps.require_free_channel(here)
    if live >= MAX_OPEN_SCENES:
        raise Refusal(f"A server can have {MAX_OPEN_SCENES} scenes running at once.", Remedy.END_SCENE)
    if busy:
        raise Refusal(f"A campaign can play {MAX_SCENES_A_DAY:,} scenes a day, and this one has. Try again tomorrow.")
