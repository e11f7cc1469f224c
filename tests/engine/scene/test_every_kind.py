"""What every kind of scene must do, checked by seeded random play."""

import re
from dataclasses import replace
from random import Random

import pytest
from sqlalchemy import func, select

from bot.cards import components
from bot.cards.scene.log import log_card
from engine.armournaut.autopilot.book import Book
from engine.armournaut.contest import Phase
from engine.armournaut.exchange import ClaimsShown, Hand, Verdict
from engine.kinds import KINDS
from engine.records import load
from engine.refusal import Refusal
from engine.service import autopilot, campaigns, history, scenes, undo
from engine.store import tables
from tests.support.checked_play import LONGEST, MEDDLING_STEPS, CheckedPlay, main
from tests.support.databases import stored_scene
from tests.support.messages import check_limits
from tests.support.random_play import STARTS, USERS, RandomPlay, caller


def test_every_kind_is_played_here():
    assert set(STARTS) == set(KINDS)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("kind", KINDS)
def test_random_play(tx, kind, seed):
    def check_storage_and_limits(game):
        assert stored_scene(tx, game.scene.id) == game.scene, "it changed in a save and load"
        for card in filter(None, [game.board(), *map(game.secret, USERS)]):
            check_limits(components.layout(card).to_components())

    game = CheckedPlay(tx, kind, seed)
    game.play_out(check_storage_and_limits)
    assert "🏁" in game.board().blocks[0].content
    assert game.scene.snapshot.secrets == {}
    paid = select(tables.ledger.c.purse, func.sum(tables.ledger.c.amount)).group_by(tables.ledger.c.purse)
    assert dict(tx.execute(paid).all()) == dict(tx.execute(select(tables.purses.c["purse", "points"])).all())


def test_a_long_run_reports_what_it_played(capsys):
    assert main(["1", "--kind", "pursuit"]) == 0
    assert re.match(r"[1-9]\d* moves, 1 games, [1-9]\d* worlds compared, 0 failures", capsys.readouterr().out)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("solo", [False, True])
@pytest.mark.parametrize("kind", ["pursuit", "battle"])
def test_the_autopilot_always_has_a_legal_move_however_people_meddle(tx, monkeypatch, kind, solo, seed):
    start, options = STARTS[kind](Random(seed))
    options = replace(options, player=None if solo else USERS[1], autopilot=True)
    monkeypatch.setitem(STARTS, kind, lambda _: (start, options))
    campaigns.set_house_rules(tx, caller(USERS[0]), {"autopilot_spends": True})
    game, book = RandomPlay(tx, kind, seed), Book()
    while not game.scene.view().finished:
        assert len(game.made) < LONGEST, "it doesn't end"
        if autopilot.is_due(game.scene) and game.rng.random() < 0.7:
            if unsolved := autopilot.play_on(tx, game.scene.id, book, game.dice):
                book.solve(unsolved)
            game.scene = scenes.fetch(tx, game.scene.id)
        elif not (solo and autopilot.is_due(game.scene)):
            game.step(meddle=len(game.made) < MEDDLING_STEPS and game.rng.random() < 0.3)
        assert not (solo and any(each.awaited and each.gm for each in game.scene.view().decisions))
        assert stored_scene(tx, game.scene.id) == game.scene, "it changed in a save and load"
        check_limits(components.layout(game.board()).to_components())


def less_spoiled_dice(earlier, now):
    """In a battle, an exchange whose dice the undo threw away is void, or is initiative that is to be rolled again."""
    was, state = earlier.snapshot.state, now.snapshot.state
    if earlier.rules.kind != "battle" or not (spoiled := set(was.exchanges) - set(state.exchanges)):
        return earlier
    voided = {each.segment for each in state.voids} - {each.segment for each in was.voids}
    assert voided == {each.segment for each in spoiled} - {None}
    was = replace(was, exchanges=tuple(each for each in was.exchanges if each not in spoiled))
    was = replace(was, voids=state.voids, settled=state.settled) if voided else replace(was, phase=Phase.READY)
    return replace(earlier, snapshot=replace(earlier.snapshot, state=was))


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("kind", KINDS)
def test_undo_returns_to_an_earlier_moment_exactly_and_revives_no_control(tx, kind, seed):
    def moment(scene):
        cast = {seat: (each.name, each.user_id, each.autopilot) for seat, each in scene.table.cast.items()}
        sheets = {seat: scene.rules.game.sheet_of(each) for seat, each in scene.table.cast.items()}
        return scene.snapshot.state, cast, sheets, scene.table.points

    game, before, posted, undone = RandomPlay(tx, kind, seed), {}, set(), 0
    for _ in range(60):
        scene = game.scene
        posted |= {each.id for each in scene.view().decisions if each.step}
        if not scene.view().finished and game.rng.random() < 0.8:
            before[scene.step + 1] = scene
            game.step(meddle=game.rng.random() < 0.4)
            continue
        try:
            plan = undo.preview(tx, caller(USERS[0]), None)
        except Refusal as refusal:
            assert "nothing more" in str(refusal) or "can't reopen" in str(refusal)
            continue
        assert stored_scene(tx, scene.id) == scene, "the preview changed it"
        game.scene, undone = undo.undo(tx, caller(USERS[0]), scene.ref, plan.position), undone + 1
        earlier = before[plan.undone.steps[0]]
        assert stored_scene(tx, scene.id) == game.scene
        shown = {event.segment for event in plan.events if isinstance(event, ClaimsShown | Verdict)}
        assert moment(game.scene) == moment(less_spoiled_dice(earlier, game.scene))
        assert game.scene.snapshot.secrets.items() <= earlier.snapshot.secrets.items()
        assert not posted & {each.id for each in game.scene.view().decisions}
        assert not shown & {each.segment for each in getattr(game.scene.view().state, "exchanges", ())}
        check_limits(components.layout(game.board()).to_components())
    assert undone
    log = history.log(tx, caller(USERS[1]), None)
    assert log_card(game.cards, game.view(), log.entries()).blocks[1].content.decode().count("GM undoes") == undone


@pytest.mark.parametrize("rules", KINDS.values(), ids=KINDS)
def test_no_two_records_or_moves_share_the_name_that_they_are_stored_under(rules):
    assert len(rules.records) == len(rules.record_types)
    assert len(rules.moves) == len(rules.handlers())


def test_a_record_that_fails_to_load_doesnt_show_its_contents():
    with pytest.raises(ValueError, match="dice") as failure:
        load(Hand, {"dice": [6, 5, "four"]})
    assert "four" not in str(failure.value)
