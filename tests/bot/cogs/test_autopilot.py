import asyncio
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing

import pytest

from bot.delivery import background
from bot.delivery.dispatcher import Dispatcher
from engine.armournaut.autopilot import player, solver
from engine.kinds import PLAYERS
from tests.support.play import pursuit

CAMPAIGN_TABLES = ("purses", "ledger", "characters", "sheets", "maps", "members WHERE is_gm")


async def play_out(server, user):
    """The plainest thing that the board asks of one person, until the end."""
    for _ in range(300):
        board = server.board
        if "🏁" in board.text:
            return
        assert f"Waiting for <@{user.id}> to" in board.text
        if "to claim" in board.text:
            await user.claim()
        elif "Pass" in board.labels:
            await user.click("Pass")
        else:
            await user.click(board.labels[0])
    raise AssertionError("it doesn't end")


def campaign_rows(path):
    with closing(sqlite3.connect(path)) as database:
        return [database.execute(f"SELECT * FROM {table}").fetchall() for table in CAMPAIGN_TABLES]


@pytest.mark.parametrize(
    ("kind", "options"), [("pursuit", {}), ("pursuit", {"role": "pursuer"}), ("battle", {"turns": 2})]
)
async def test_anyone_can_play_a_solo_game_and_it_changes_nothing_in_the_campaign(server, database_path, kind, options):
    await server.kess.slash(f"{kind} start", autopilot=True, **options)
    await play_out(server, server.kess)
    assert "Recap" in server.board.text
    assert not any(campaign_rows(database_path))
    assert set().union(*(each.pinged for each in server.messages())) <= {server.kess.id}
    assert set(server.env.backend.dm_channels) == {server.kess.id}
    await pursuit(server)
    assert "Score 0–0" in server.board.text, "someone else can still become the GM"


async def test_a_solo_obstacle_needs_no_gm_and_uses_the_games_own_points(server, database_path):
    await server.gm.slash("chronicle set", amount=0, player=server.kess)
    before = campaign_rows(database_path)
    await server.kess.slash("pursuit start", autopilot=True)
    server.dice.will_throw(0)
    await (await server.kess.click("Spend Chronicle Point")).submit(description="Oil slick", skill="Piloting")
    await server.restart()
    await server.kess.slash("scene show")
    assert "owes 1 round" in server.board.text
    assert "Autopilot 3, Kess 1" in server.board.text
    assert campaign_rows(database_path) == before


async def test_a_solo_player_learns_nothing_private_and_strangers_cannot_meddle(server):
    await server.gm.slash("character create", name="Captain Vex", pools="Piloting 11", npc=True)
    await server.kess.slash("pursuit start", autopilot=True, npcs="Captain Vex")
    assert "**Captain Vex**, Piloting 6" in server.board.text
    await server.kess.click("Roll")
    for user in (server.kess, server.gm):
        labels = (await user.click("GM tools")).message.labels
        assert "End the scene" in labels
        assert not [each for each in labels if each.startswith(("Add", "Remove", "Take", "Skip"))]
    assert "no secret" in (await server.gm.click("My roll")).refusal
    assert "only your own seat" in (await server.gm.slash("scene autopilot", enabled=False)).refusal
    assert "someone else's practice game" in (await server.bram.slash("scene end")).refusal
    await server.kess.slash("scene leave")
    assert "🏁" in server.board.text


async def test_an_abandoned_solo_game_can_be_cleared_where_there_is_no_gm_and_leaves_the_channel_free(server):
    other = server.guild.create_text_channel("practice")
    await server.kess.slash("pursuit start", autopilot=True, at=other)
    await server.bram.slash("scene end", at=other)
    assert "🏁" in server.board_in(other).text
    await server.let_manage_channels(server.gm)
    assert f"<#{other.id}>" in (await server.gm.slash("campaign attach", channel=other)).text


async def test_the_autopilot_and_an_opponent_cannot_share_a_side(server):
    assert "Leave one" in (await server.gm.slash("pursuit start", autopilot=True, opponent=server.bram)).refusal


async def test_a_gm_who_starts_on_autopilot_is_never_called_on(server):
    await pursuit(server, autopilot=True)
    await play_out(server, server.kess)
    assert server.gm.dms == []
    assert not any(server.gm.id in each.pinged for each in server.messages())
    assert "Only a GM" in (await server.kess.slash("pursuit start", player=server.bram, autopilot=True)).refusal


async def test_the_gm_hands_over_in_mid_exchange_and_takes_back(server):
    await pursuit(server)
    await server.kess.click("Roll")
    await server.gm.tool("Autopilot: Hunter")
    assert f"Waiting for <@{server.kess.id}> to claim" in server.board.text
    assert "On autopilot: Hunter" in server.board.text
    assert "already playing Hunter" in (await server.gm.slash("scene autopilot")).refusal
    await server.gm.tool("Take back: Hunter")
    await server.kess.claim(12)
    assert server.gm.dms[-1].labels == server.kess.dms[-1].labels == ["Accept", "Liar!"]


async def test_with_both_sides_handed_over_it_plays_to_the_end(server):
    await pursuit(server, autopilot=True)
    await server.kess.slash("scene autopilot")
    assert "🏁" in server.board.text
    assert server.kess.dms == []


async def test_it_spends_the_gms_points_once_allowed_and_other_boards_show_it(server):
    thread = await server.thread()
    await server.gm.slash("pursuit start", player=server.bram, at=thread)
    await server.gm.slash("campaign settings", autopilot_points=True)
    await pursuit(server, autopilot=True)
    await server.gm.tool("Correct score", pursued="1")
    await server.kess.click("Roll")
    assert "**The autopilot** spends a Chronicle Point" in server.board.text
    assert "GM 1" in server.board_in(thread).text


async def test_it_carries_on_after_a_restart(server, monkeypatch):
    await server.kess.slash("pursuit start", autopilot=True)
    with monkeypatch.context() as patch:
        patch.setattr(Dispatcher, "_play_on", lambda *_: asyncio.sleep(0))
        await server.kess.click("Roll")
        await server.kess.claim()
    assert "Waiting for the autopilot to claim" in server.board.text
    await server.restart()
    assert f"Waiting for <@{server.kess.id}>" in server.board.text


async def test_a_solve_comes_after_the_answer_and_off_the_event_loop(server, monkeypatch):
    seen, solve = [], solver.solve

    def watched(duel):
        seen.append((threading.current_thread().name, len(server.kess.dms), "to claim" in server.board.text))
        return solve(duel)

    monkeypatch.setattr(solver, "solve", watched)
    await server.kess.slash("pursuit start", autopilot=True)
    await server.kess.click("Roll")
    assert seen == [("solver_0", 1, True)]


async def test_a_failure_of_the_autopilot_loses_no_move_and_is_tried_again(server, monkeypatch, caplog):
    failures, choose = [OSError(), OSError()], player.choose

    def flaky(*args):
        if failures:
            raise failures.pop()
        return choose(*args)

    monkeypatch.setattr(background, "_RETRY_DELAYS", (0.001, 0.001))
    monkeypatch.setitem(PLAYERS, "pursuit", flaky)
    await server.kess.slash("pursuit start", autopilot=True)
    await server.kess.click("Roll")
    assert f"Waiting for <@{server.kess.id}> to claim" in server.board.text
    assert "Couldn't bring scene 1 up to date" in caplog.text
    caplog.clear()


async def test_a_card_that_is_in_use_goes_on_to_the_next_round(server):
    await server.gm.slash("campaign settings", answers="first_say")
    await server.kess.slash("pursuit start", autopilot=True, role="pursuer", npcs="Ace: 1")
    await server.kess.claim(12)
    (card,) = server.kess.dms
    assert "**Round 1** · " in card.text and "**Round 2**\n" in card.text


def test_numpy_is_not_loaded_until_something_is_solved():
    check = "import sys, bot.client; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
