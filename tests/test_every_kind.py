"""What every kind of scene must do, checked by seeded random play."""

from dataclasses import replace
from random import Random

import pytest
from sqlalchemy import func, select

from bot.cards import components
from engine.autopilot.book import Book
from engine.kinds import KINDS
from engine.scene.rules import Snapshot
from engine.service import autopilot, campaigns, scenes
from engine.store import tables
from engine.store.database import Database
from tests.support.messages import check_limits
from tests.support.random_play import STARTS, USERS, RandomPlay, caller

MEDDLING_STEPS = 60  # after these nobody interferes, and the scene must end by itself
LONGEST = 1500


@pytest.fixture
async def conn(database_path):
    database = Database(f"sqlite:///{database_path}")
    with database._engine.begin() as connection:
        yield connection
    database.close()


def test_every_kind_is_played_here():
    assert set(STARTS) == set(KINDS)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("kind", KINDS)
async def test_random_play(conn, kind, seed):
    game = RandomPlay(conn, kind, seed)
    while not game.scene.view().finished:
        assert len(game.made) < LONGEST, "it doesn't end"
        game.step(meddle=len(game.made) < MEDDLING_STEPS and game.rng.random() < 0.3)
        assert scenes.fetch(conn, game.scene.id) == game.scene, "it changed in a save and load"
        for card in filter(None, [game.board(), *map(game.secret, USERS)]):
            check_limits(components.layout(card).to_components())
        check_secrets(game)
    assert "🏁" in game.board().blocks[0].content
    assert game.scene._snapshot.secrets == {}
    paid = select(tables.ledger.c.purse, func.sum(tables.ledger.c.amount)).group_by(tables.ledger.c.purse)
    assert dict(conn.execute(paid).all()) == dict(conn.execute(select(tables.purses.c["purse", "points"])).all())


def check_secrets(game):
    """With everyone else's secrets taken out of the scene, each user is shown just what they were."""
    scene, snapshot = game.scene, game.scene._snapshot
    for person in USERS:
        own = {seat: secret for seat, secret in snapshot.secrets.items() if scene.table.cast[seat].user_id == person.id}
        if own != snapshot.secrets:
            seen = game.board(), game.secret(person)
            game.scene = replace(scene, _snapshot=Snapshot(snapshot.state, own, snapshot.step))
            assert (game.board(), game.secret(person)) == seen
            game.scene = scene


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("solo", [False, True])
@pytest.mark.parametrize("kind", ["pursuit", "battle"])
async def test_the_autopilot_always_has_a_legal_move_however_people_meddle(conn, monkeypatch, kind, solo, seed):
    start, options = STARTS[kind](Random(seed))
    options = replace(options, player=None if solo else USERS[1], autopilot=True)
    monkeypatch.setitem(STARTS, kind, lambda _: (start, options))
    campaigns.set_house_rules(conn, caller(USERS[0]), {"autopilot_spends": True})
    game, book = RandomPlay(conn, kind, seed), Book()
    while not game.scene.view().finished:
        assert len(game.made) < LONGEST, "it doesn't end"
        if autopilot.is_due(game.scene) and game.rng.random() < 0.7:
            progress = autopilot.play_on(conn, game.scene.id, book, game.dice)
            game.scene = progress.scene
            if progress.unsolved:
                book.solve(progress.unsolved)
        elif not (solo and autopilot.is_due(game.scene)):
            game.step(meddle=len(game.made) < MEDDLING_STEPS and game.rng.random() < 0.3)
        assert not (solo and any(each.awaited and each.gm for each in game.scene.view().decisions))
        assert scenes.fetch(conn, game.scene.id) == game.scene, "it changed in a save and load"
        check_limits(components.layout(game.board()).to_components())
