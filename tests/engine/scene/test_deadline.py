"""Deadlines in every kind of scene, through the service."""

from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import func, select

from engine.armournaut.autopilot.book import Book
from engine.kinds import KINDS, PLAYERS
from engine.scene.deadline import MOST_IN_A_ROW
from engine.scene.seating import RanOutOfTime
from engine.service import autopilot, campaigns, deadlines, reminders
from engine.store import tables
from tests.support.databases import stored_scene
from tests.support.plain_players import plug_in
from tests.support.random_play import GM, RandomPlay, caller

BOOK = Book()


def overdue(tx):
    return reminders.overdue(tx, datetime.now(UTC) + timedelta(hours=2), 0)[0]


def pass_a_deadline(game):
    """Twice over, as two processes might."""
    for wait in overdue(game.tx) * 2:
        deadlines.enforce(game.tx, wait)
    while autopilot.is_due(stored_scene(game.tx, game.scene.id)):
        if unsolved := autopilot.play_on(game.tx, game.scene.id, BOOK, game.dice):
            BOOK.solve(unsolved)
    game.scene = stored_scene(game.tx, game.scene.id)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("kind", KINDS)
def test_an_abandoned_scene_is_played_on_without_spending_and_then_left(tx, monkeypatch, kind, seed):
    plug_in(monkeypatch)
    cues, player = [], PLAYERS[kind]
    monkeypatch.setitem(PLAYERS, kind, lambda cue: cues.append(cue) or player(cue))
    campaigns.set_house_rules(tx, caller(GM), {"deadline_hours": 1, "autopilot_spends": True})
    game = RandomPlay(tx, kind, seed)
    while not any(each.awaited and each.seats for each in game.scene.view().decisions):
        game.step(meddle=False)
    for _ in range(MOST_IN_A_ROW + 1):
        pass_a_deadline(game)
        assert not any(map(game.scene.table.is_flown, game.scene.table.cast)), "everyone has their seat back"
    notices = [each for news in game.scene.news for each in news.events if isinstance(each, RanOutOfTime)]
    assert 1 <= len(notices) <= MOST_IN_A_ROW and overdue(tx) == []
    assert cues and not any(each.may_spend for each in cues)
    assert all(whose.seat == each.seat for each in cues for whose in each.view.secrets)
    assert not tx.scalar(select(func.count()).where(tables.ledger.c.amount < 0))
