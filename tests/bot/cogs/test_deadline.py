import asyncio

from bot.delivery.outbox import Outbox
from bot.hosting.upkeep import SWEEP_MINUTES
from engine.service import autopilot
from tests.bot.hosting.test_upkeep import everywhere, set_clock
from tests.support.play import pursuit, undo


async def sweep(server, **later):
    """By the bot's own timer, since the simulation waits only for work that the bot began."""
    set_clock(server, **later)
    await server.env.advance_time(SWEEP_MINUTES * 60)


async def start(server, hours=48):
    await server.gm.slash("campaign settings", deadline_hours=hours)
    await server.kess.slash("chronicle show")
    await pursuit(server)


async def test_there_is_no_deadline_by_default(server):
    await pursuit(server)
    await sweep(server, days=90)
    assert "Roll" in server.board.labels and "deadline" not in server.story


async def test_the_autopilot_looks_in_once_for_whoever_is_late_and_undo_takes_that_back(server):
    await start(server)
    assert "After 48 hours" in server.board.text
    await sweep(server, hours=47)
    assert "The autopilot stands in <t:" in everywhere(server)[0].text and "Roll" in server.board.labels
    await sweep(server, hours=49)
    assert "the autopilot moves for **Kess**" in server.story and "On autopilot" not in server.board.text
    assert f"Waiting for <@{server.gm.id}> to claim" in server.board.text, "it rolled and claimed"
    await undo(server)
    assert "Roll" in server.board.labels and "Round 1" in server.board.text


async def test_what_a_killed_process_began_is_finished_by_the_next(server, monkeypatch):
    await start(server)
    with monkeypatch.context() as patch:
        patch.setattr(autopilot, "is_due", lambda _: False)
        patch.setattr(Outbox, "send", lambda _: asyncio.sleep(0))
        await sweep(server, hours=49)
    assert "Roll" in server.board.labels
    await server.restart()
    assert f"Waiting for <@{server.gm.id}> to claim" in server.board.text
    assert server.story.count("deadline of 48 hours") == 1


async def test_a_paused_scene_has_no_deadline_and_a_gms_judgement_gets_a_reminder(server):
    await start(server, hours=12)
    await server.gm.slash("scene pause")
    await sweep(server, days=9)
    await server.gm.slash("scene resume")
    await sweep(server, hours=11)
    await server.kess.click("Roll")
    await server.gm.slash("scene skip")
    await sweep(server, hours=25)
    assert "deadline of" not in server.story
    (reminder,) = everywhere(server)
    assert "say who wins it" in reminder.text and "stands in" not in reminder.text
