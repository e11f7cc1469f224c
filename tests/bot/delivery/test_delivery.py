import asyncio

import pytest
from sqlalchemy.exc import OperationalError

from bot.delivery import background
from bot.delivery.outbox import Outbox
from bot.interactions import request
from engine.service import deliveries as delivering
from engine.service.changes import MOST_REDRAWN
from engine.service.scenes import fetch
from engine.store import deliveries, scenes
from tests.support.play import exchange, pursuit, undo


async def test_what_was_committed_but_never_sent_goes_out_after_a_restart(server, monkeypatch):
    await pursuit(server)

    with monkeypatch.context() as patch:
        patch.setattr(Outbox, "send", lambda _: asyncio.sleep(0))
        await server.kess.click("Roll")
    assert server.kess.dms == []
    await server.restart()
    assert "to claim" in server.board.text
    assert (len(server.kess.dms), len(server.gm.dms)) == (1, 1)
    calls = len(server.env.http_requests)
    await server.restart()
    assert [each.path for each in server.env.http_requests[calls:] if each.method != "GET"] == []


async def test_a_board_posted_just_before_a_crash_is_not_left_below_the_live_one(server, monkeypatch):
    await pursuit(server)
    await server.kess.click("Roll")
    await server.kess.claim()
    await server.gm.claim()
    await server.kess.click("Accept")
    with monkeypatch.context() as patch:
        patch.setattr(delivering, "save", lambda *_, **__: False)
        await server.gm.click("Accept")
        patch.setattr(Outbox, "send", lambda _: asyncio.sleep(0))
        await server.kess.click("Roll")
    await server.restart()
    assert "to claim" in server.messages()[-1].text


async def test_a_deleted_board_is_posted_again(server):
    await pursuit(server)
    await server.kess.click("Roll")
    server.env.backend.delete_message(server.channel.id, server.board.id)
    await server.kess.claim()
    assert f"Waiting for <@{server.gm.id}> to claim" in server.board.text


async def test_a_board_that_cannot_move_is_played_where_it_is(server):
    await pursuit(server)
    await server.kess.click("Roll")
    server.env.inject_error("POST", f"/channels/{server.channel.id}/messages", status=403, code=50013, times=None)
    await server.kess.claim(3)
    await server.gm.claim(2)
    await server.kess.click("Accept")
    await server.gm.click("Accept")
    assert "Score 1–0" in server.board.text
    assert len(server.messages()) == 2, "the notice of its GM, and the one board"


async def all_but_the_gms_answer(server):
    await server.kess.claim(3)
    await server.gm.claim(2)
    await server.kess.click("Accept")


async def test_a_passing_failure_is_tried_again(server, monkeypatch):
    monkeypatch.setattr(background, "_RETRY_DELAYS", (0.001, 0.001))
    await pursuit(server)
    await server.kess.click("Roll")
    await all_but_the_gms_answer(server)
    server.env.inject_error("POST", f"/channels/{server.channel.id}/messages", status=503, times=2)
    await server.gm.click("Accept")
    assert server.kess.id in server.board.pinged and "Score 1–0" in server.board.text


async def test_slow_work_is_deferred_and_still_answered_to_the_right_audience(server, monkeypatch):
    run = server.bot.database.commit

    async def slowly(*args, **kwargs):
        await asyncio.sleep(0.005)
        return await run(*args, **kwargs)

    monkeypatch.setattr(request, "_PATIENCE", 0.001)
    monkeypatch.setattr(server.bot.database, "commit", slowly)
    await pursuit(server)
    await server.kess.click("Roll")
    assert "to claim" in server.board.text
    assert (await server.kess.click("My roll")).message.private
    assert "too slow" in (await server.kess.click("Spend Chronicle Point")).refusal
    assert "already running" in (await server.gm.slash("pursuit start")).refusal
    assert "🎲" not in server.story


async def test_when_the_database_fails_nothing_happens_and_the_player_is_told(server, monkeypatch, caplog):
    await pursuit(server)

    def disk_full(*_, **__):
        raise OperationalError("INSERT", None, OSError("database or disk is full"))

    with monkeypatch.context() as patch:
        patch.setattr(scenes, "save_step", disk_full)
        assert "nothing changed" in (await server.kess.click("Roll")).refusal
    assert "disk is full" in caplog.text
    caplog.clear()
    await server.kess.click("Roll")
    assert len(server.kess.dms) == 1


@pytest.mark.parametrize("changed", [False, True])
async def test_commands_are_synced_only_when_they_have_changed(server, monkeypatch, changed):
    if changed:
        monkeypatch.setattr("bot.cogs.help.HelpCog.show.description", "Something else")
    await server.restart()
    assert sum(each.method == "PUT" for each in server.env.http_requests) == 1 + changed


def fail_once(monkeypatch, module, name):
    real, failures = getattr(module, name), [OperationalError("UPDATE", None, OSError("database is locked"))]

    def flaky(*args, **kwargs):
        if failures:
            raise failures.pop()
        return real(*args, **kwargs)

    monkeypatch.setattr(module, name, flaky)
    return failures


async def test_a_move_is_not_denied_when_only_the_record_of_its_delivery_fails(server, monkeypatch):
    monkeypatch.setattr(background, "_RETRY_DELAYS", (0.001,))
    await pursuit(server)
    failures = fail_once(monkeypatch, delivering, "save")
    result = await server.kess.click("Roll")
    assert not failures and "to claim" in result.text and not result.message.private
    assert (await server.bot.database.run(deliveries.owed), len(server.kess.dms)) == ({}, 1)


async def test_a_move_redraws_only_boards_that_it_changed_and_only_a_few(server):
    threads = [await server.thread(f"scene {number}") for number in range(MOST_REDRAWN + 3)]
    for thread in threads:
        await pursuit(server, at=thread)
    await server.gm.slash("encounter start", player=server.bram, at=await server.thread())
    await pursuit(server)
    await server.restart()  # so that no token is left to edit a board through

    async def edited_by(action):
        before = len(server.env.http_requests)
        await action
        paths = [each.path for each in server.env.http_requests[before:]]
        return [each for each in threads if any(f"/channels/{each.id}/" in path for path in paths)]

    await server.bram.slash("character create", name="Marrow")
    assert await edited_by(server.bram.slash("character use", name="Marrow")) == []
    assert await edited_by(server.gm.slash("chronicle award", player=server.bram)) == []
    assert await edited_by(server.gm.slash("campaign settings", tier=3)) == []
    form = await server.gm.click("Spend Chronicle Point")
    assert await edited_by(form.submit(description="Rocks", skill="Aid")) == threads[-MOST_REDRAWN:]
    await server.kess.click("Roll", server.board_in(threads[0]))
    assert "GM 1" in server.board_in(threads[0]).text


@pytest.mark.parametrize("control", ["move:1:2:Roll:", "tools:1", "vanished:7", "renamed"])
async def test_a_control_that_is_unknown_brings_the_current_card(server, control):
    await pursuit(server)
    board, roll = server.board, server.board.control("Roll")
    await server.kess.use(board, roll)
    old = {
        "type": roll["type"],
        "custom_id": roll["custom_id"].replace("Roll", "Throw") if control == "renamed" else control,
    }
    assert "to claim" in (await server.kess.use(board, old)).text and board.labels == []
    card = (await server.kess.use(server.kess.dms[-1], old)).message
    await server.kess.click("(true)", card)
    assert f"Waiting for <@{server.gm.id}> to claim" in server.board.text


async def test_retries_end(server, monkeypatch):
    monkeypatch.setattr(background, "_RETRY_DELAYS", (0.001,) * 3)
    await pursuit(server)
    await server.kess.click("Roll")
    await all_but_the_gms_answer(server)
    path = f"/channels/{server.channel.id}/messages"
    server.env.inject_error("POST", path, status=503, times=None)
    await server.gm.click("Accept")
    nonces = [
        each.json.get("nonce") for each in server.env.http_requests if (each.method, each.path) == ("POST", path)
    ][1:]
    assert (len(nonces), len(set(nonces))) == (4, 1)


async def test_a_refused_form_reopens_at_the_current_step_with_its_typing(server):
    kess = server.kess
    await pursuit(server)
    form = await kess.click("Spend Chronicle Point")
    await kess.click("Roll")
    await exchange(server, 3, 2)
    refused = await form.submit(description="Loose cargo", skill="Piloting")
    assert "moment has passed" in refused.refusal
    again = await kess.click("Edit and try again", refused.message)
    assert again.field("description")["value"] == "Loose cargo"
    await again.submit()
    assert "Loose cargo" in server.board.text


async def test_a_finished_scene_that_is_reopened_gets_its_board_and_dice_back(server):
    await pursuit(server)
    await server.kess.click("Roll")
    await server.gm.slash("scene end")
    await undo(server)
    await server.kess.claim()
    await server.gm.claim()
    assert "to answer" in server.board.text and "Accept" in server.kess.dms[-1].labels


async def test_steps_that_tell_nothing_dont_pile_up_under_one_board(server):
    await pursuit(server)
    await (await server.kess.click("Change pool")).submit(skill="Melee", pool="9")
    for skill in ["Aid", "Detect"] * 30:
        await server.kess.pick("Pick another skill", skill)
    scene = await server.bot.database.run(fetch, 1)
    assert len(scene.news) <= 2
    assert server.story.count("to 9 dice") == 1 and "Detect" in server.board.text


@pytest.mark.parametrize(("deleted", "patience", "ends"), [(True, 0, True), (True, 60, False), (False, 0, False)])
async def test_a_scene_ends_only_when_its_channel_has_long_been_unknown(server, monkeypatch, deleted, patience, ends):
    monkeypatch.setattr(background, "_RETRY_DELAYS", (0.001,) * 2)
    monkeypatch.setattr("bot.delivery.outbox._GONE_AFTER", patience)
    await pursuit(server)
    await server.kess.click("Roll")
    await server.restart()  # so that no token is left to edit the board through
    if deleted:
        server.env.backend.delete_channel(server.channel.id)
    for method, path in (("POST", "messages"), ("PATCH", "messages/*")):
        server.env.inject_error(method, f"/channels/{server.channel.id}/{path}", status=404, code=10003, times=None)
    await server.kess.claim()
    assert (await server.bot.database.run(fetch, 1)).view().finished == ends
    assert (server.gm.dms[-1].labels == [], await server.bot.database.run(deliveries.owed) == {}) == (ends, ends)
