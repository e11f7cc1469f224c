"""A database that a release made opens, whole, and plays on."""

import json
import re
import sqlite3
from contextlib import closing, suppress
from random import Random

import pytest

from bot.cards.scene.log import log_card
from bot.delivery.posted import Posted
from bot.delivery.views import cards_of, view_of
from engine.kinds import GAMES, KINDS
from engine.records import load
from engine.refusal import Refusal
from engine.service import characters, forgetting, history, housekeeping, scenes, undo
from engine.service.contests import BATTLE_MAPS
from engine.service.encounters import ENCOUNTER_MAPS
from engine.store.database import Database
from tests.engine.store.common import check_ledger
from tests.support import random_play
from tests.support.databases import attempt, every_row, plain_transaction
from tests.support.random_play import Resumed
from tests.support.released import PEOPLE, copy_to_postgres, released_caller, write_released

GM, KESS, *_ = PEOPLE
MOVES = 12  # in each scene; every eighth is played to its end


@pytest.fixture
def released(tmp_path):
    return write_released(tmp_path / "released.db")


@pytest.fixture
async def upgraded(released):
    async with Database(f"sqlite:///{released}"):
        pass
    with plain_transaction(released) as tx:
        yield tx


def test_it_holds_every_type_that_was_stored(released):
    with closing(sqlite3.connect(released)) as connection:
        events = connection.execute("SELECT kind, events FROM journal JOIN scenes ON id = scene_id").fetchall()
        snapshots = connection.execute("SELECT kind, snapshot FROM scenes").fetchall()
    found = {(kind, name) for kind, each in events for name, _ in json.loads(each)}
    found |= {(kind, name) for kind, each in snapshots for name, _ in json.loads(each)["secrets"].values()}
    assert len(found) == 124


async def test_everything_in_it_is_there_after_the_upgrade(url, released):
    with closing(sqlite3.connect(released)) as connection:
        tables = [name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        counts = {name: connection.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for name in tables}
    if url.startswith("postgres"):
        await copy_to_postgres(released, url)
    async with Database(url if url.startswith("postgres") else f"sqlite:///{released}") as database:
        rows, gm = await database.run(every_row), released_caller(GM)
        assert all(len(rows[name]) == count for name, count in counts.items() if name in rows)
        assert {row["kind"] for row in rows["scenes"] if row["live_channel_id"]} == set(KINDS)
        assert set((await database.run(characters.show, gm, "Vex")).sheets) == set(GAMES)
        for library, name in ((BATTLE_MAPS, "Pass"), (ENCOUNTER_MAPS, "Cellar")):
            assert (await database.run(library.available, gm))[0].name == name
        for row in rows["scenes"]:
            log = await database.run(history.log, gm, row["id"])
            assert log_card(cards_of(log.scene), view_of(log.scene), log.entries())
            load(Posted, log.scene.delivery.details)
            assert row["revision"] > row["delivered_revision"] or not row["live_channel_id"], "it is drawn again"


def test_every_scene_plays_on(upgraded, monkeypatch):
    monkeypatch.setattr(random_play, "USERS", PEOPLE)
    monkeypatch.setattr(random_play, "PLAYERS", PEOPLE[1:])
    monkeypatch.setattr(random_play, "GM", GM)
    monkeypatch.setattr(random_play, "caller", released_caller)
    for row in every_row(upgraded)["scenes"]:
        game = Resumed(upgraded, row["id"])
        people_play = not game.scene.table.on_autopilot
        while people_play and not game.scene.view().finished and (len(game.made) < MOVES or row["id"] % 8 == 0):
            assert len(game.made) < 1500, "it doesn't end"
            game.step(meddle=False)
    check_ledger(upgraded)


def test_its_contests_keep_their_dice_seals_and_questions_in_every_phase(released, upgraded):
    with closing(sqlite3.connect(write_released(released.with_name("before.db")))) as connection:
        rows = connection.execute("SELECT id, snapshot FROM scenes WHERE kind IN ('battle', 'pursuit')").fetchall()
    asked = {
        "action": "attack or pass",
        "bonus": "make a bonus attack or pass",
        "defence": "choose a defence",
        "order": "choose who goes first",
        "seal": "seal an attack or a pass",
        "voided": "say who wins it",
    }
    for scene_id, was in ((scene_id, json.loads(snapshot)) for scene_id, snapshot in rows):
        scene, state = scenes.fetch(upgraded, scene_id), was["state"]
        tasks = {each.task for each in scene.view().decisions if each.awaited}
        if (
            (question := state.get("choice") or state["phase"]) in asked
            and all(state["teams"])
            and not state["proposal"]
        ):
            assert asked[question] in tasks
        for seat, (name, secret) in was["secrets"].items():
            shown = cards_of(scene).secret(view_of(scene, scene.table.cast[int(seat)].user_id), "")
            kept = "has sealed" if name == "SealedAction" else " ".join(map(str, secret["dice"]))
            assert kept in repr(shown)


def test_its_steps_can_be_undone(upgraded):
    undone = 0
    for row in every_row(upgraded)["scenes"]:
        gm, which = released_caller(GM, row["channel_id"]), scenes.fetch(upgraded, row["id"]).ref
        with suppress(Refusal):
            for _ in range(3):
                scene = attempt(upgraded, undo.undo, gm, which, attempt(upgraded, undo.preview, gm, which).position)
                assert cards_of(scene).board(view_of(scene), scene.news[-1].events, ())
                undone += 1
    assert undone > 100


def test_its_names_are_tied_to_their_owners(upgraded):
    before = json.dumps(every_row(upgraded), default=str)
    attempt(upgraded, forgetting.begin, released_caller(KESS))
    while attempt(upgraded, housekeeping.delete_some, Random(0)):
        pass
    after = json.dumps(every_row(upgraded), default=str)
    theirs = re.compile(rf"Kess|(?<!Captain )Vex|{KESS.id}")
    assert len(theirs.findall(before)) > 1000
    assert [after[found.start() - 80 : found.end() + 40] for found in theirs.finditer(after)] == []
    assert "Bram" in after and "Oda" in after
