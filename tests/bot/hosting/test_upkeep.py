import asyncio
from datetime import UTC, datetime, timedelta
from random import Random
from types import SimpleNamespace

import pytest
from sqlalchemy import select

from bot.delivery.dispatcher import Dispatcher
from bot.delivery.reminders import send_reminders
from bot.hosting.upkeep import SWEEP_MINUTES, Upkeep
from engine.service.reminders import claim, overdue
from engine.store import removal, tables
from engine.store.database import Database
from tests.support.play import pursuit


def set_clock(server, **later):
    server.bot.upkeep.clock = lambda: datetime.now(UTC) + timedelta(**later)


async def sweep(server, **later):
    set_clock(server, **later)
    await server.bot.upkeep.sweep()
    await server.env.settle()


def reminders(messages):
    return [each for each in messages if "The last move was" in each.text]


def everywhere(server):
    return reminders([*server.messages(), *server.kess.dms, *server.gm.dms])


async def column(server, which):
    return await server.bot.database.run(lambda tx: tx.scalars(select(which)).all())


async def test_a_wait_gets_one_reminder_after_a_day_whatever_else_happens(server):
    await server.kess.slash("chronicle show")
    await pursuit(server)
    await sweep(server, hours=23)
    assert everywhere(server) == []
    await server.gm.slash("chronicle award")  # the board is redrawn, but nobody has moved
    set_clock(server, hours=25)
    await server.env.advance_time(SWEEP_MINUTES * 60)
    (reminder,) = everywhere(server)
    assert reminder.id == server.kess.dms[-1].id
    assert reminder.stored.content == f"⏰ The pursuit in <#{server.channel.id}> is waiting for you to roll."
    await server.gm.slash("chronicle award")
    await server.kess.slash("character create", name="Kess", pools="Piloting 8")  # in the journal, but no move
    await server.restart()
    await sweep(server, days=9)
    assert len(everywhere(server)) == 1
    await server.kess.click("Roll")
    await server.kess.claim()
    await sweep(server, hours=25)
    assert [len(reminders(each.dms)) for each in (server.kess, server.gm)] == [1, 1]


@pytest.mark.parametrize("why", ["has never used the bot", "switched DMs off", "closed their DMs"])
async def test_someone_who_can_have_no_dm_is_mentioned_in_the_channel(server, why):
    if why != "has never used the bot":
        await server.kess.slash("campaign dms", enabled=why != "switched DMs off")
    if why == "closed their DMs":
        server.close_dms(server.kess)
    await pursuit(server)
    await sweep(server, hours=25)
    await sweep(server, hours=50)
    assert [each.pinged for each in reminders(server.messages())] == [{server.kess.id}]
    assert server.kess.dms == []


async def test_a_gm_without_a_seat_is_reminded_of_a_set_up_card(server):
    await server.gm.slash("chase start")
    await sweep(server, hours=25)
    assert "waiting for you to begin" in server.gm.dms[-1].text


async def test_the_campaign_the_scene_and_the_user_each_have_a_say(server):
    gm, kess = server.gm, server.kess
    assert "no reminders" in (await gm.slash("campaign settings", reminder_hours=0)).text
    await pursuit(server)
    await sweep(server, days=40)
    assert "Only a GM" in (await kess.slash("scene remind", hours=1)).refusal
    await gm.slash("campaign settings", reminder_hours=1)
    await gm.slash("scene remind", hours=0)
    await sweep(server, days=40)
    assert "after 3 hours" in (await gm.slash("scene remind", hours=3)).text
    await sweep(server, hours=2)
    assert everywhere(server) == []
    assert "after 1 hour," in (await gm.slash("scene remind")).text
    await sweep(server, hours=2)
    assert len(everywhere(server)) == 1
    await kess.slash("campaign reminders", enabled=False)
    await kess.click("Roll")
    await sweep(server, hours=2)
    assert (len(everywhere(server)), len(reminders(gm.dms))) == (2, 1)
    await gm.slash("scene end")
    await sweep(server, hours=2)
    assert len(everywhere(server)) == 2


async def test_a_backlog_is_paced_and_gathered_into_one_dm(server, monkeypatch):
    monkeypatch.setattr("bot.delivery.reminders.SCENES_AT_ONCE", 3)
    monkeypatch.setattr("engine.service.reminders._PAGE", 2)
    await server.kess.slash("chronicle show")
    for number in range(4):
        await pursuit(server, at=await server.thread(f"scene {number}"))
    for expected in ([3], [3, 1], [3, 1]):
        await sweep(server, days=60)
        assert [each.text.count("⏰") for each in server.kess.dms] == expected


async def test_of_two_processes_only_one_sends(server):
    await pursuit(server)
    later = datetime.now(UTC) + timedelta(days=2)
    async with Database(server.url) as database:
        other = Dispatcher(server.bot, database, server.dice)
        await asyncio.gather(*(send_reminders(each, later) for each in (server.bot.dispatcher, other)))
    assert len(everywhere(server)) == 1


async def test_a_reminder_that_a_dead_process_had_taken_is_sent_by_another(server):
    await pursuit(server)
    later, run = datetime.now(UTC) + timedelta(hours=25), server.bot.database.run
    ((wait,), _) = await run(overdue, later, 0)
    assert await run(claim, wait, later)
    await sweep(server, hours=25, minutes=SWEEP_MINUTES)
    assert len(everywhere(server)) == 1


async def test_use_clears_a_mark_and_a_later_removal_has_its_full_grace(server, caplog):
    await pursuit(server)
    for use in (lambda: server.kess.slash("campaign show"), lambda: server.kess.click("Roll")):
        await server.bot.upkeep.removed(server.guild)
        await use()
        assert await column(server, tables.campaigns.c.removed_at) == [None]
    set_clock(server, days=-40)
    await server.bot.upkeep.removed(server.guild)
    set_clock(server)
    server.env.backend.remove_guild(server.guild.id)
    await server.env.settle()
    await sweep(server, days=1)
    assert await column(server, tables.campaigns.c.guild_id) == [server.guild.id]
    assert f"isn't in server {server.guild.id}" in caplog.text


@pytest.mark.parametrize(("status", "code", "sent"), [(404, 10003, 0), (403, 50001, 0), (503, 0, 1)])
async def test_only_an_outage_is_worth_another_try(server, status, code, sent):
    await pursuit(server)
    server.env.inject_error("POST", f"/channels/{server.channel.id}/messages", status=status, code=code, times=1)
    for _ in range(3):
        await sweep(server, hours=25)
    assert len(everywhere(server)) == sent


async def test_a_server_s_data_goes_30_days_after_the_bot_is_removed(server, monkeypatch):
    monkeypatch.setattr(removal, "SCENES_AT_ONCE", 1)
    for _ in range(2):
        await pursuit(server)
        await server.gm.slash("scene end")
    other = server.env.create_guild("Other")
    elsewhere = other.create_text_channel("table")
    await other.add_member(server.gm.member.user).slash(elsewhere, "chronicle refresh")
    await server.kess.slash("character create", name="Kestrel")
    await pursuit(server)
    await server.kess.click("Roll")
    set_clock(server)
    server.env.backend.remove_guild(server.guild.id)
    await server.env.settle()
    await sweep(server, days=29)
    assert await column(server, tables.characters.c.name) == ["Kestrel"]
    assert reminders(server.kess.dms) == []
    await sweep(server, days=31)
    assert await column(server, tables.campaigns.c.guild_id) == [other.id]
    assert await column(server, tables.characters.c.name) == await column(server, tables.scenes.c.id) == []
    assert await column(server, tables.users.c.id) == [server.gm.id]


async def test_an_outage_is_no_removal_and_an_invitation_takes_one_back(server):
    await server.kess.slash("character create", name="Kestrel")
    server.env.backend.emit("GUILD_DELETE", {"id": str(server.guild.id), "unavailable": True})
    await server.env.settle()
    await server.bot.upkeep.connected()
    assert await column(server, tables.campaigns.c.removed_at) == [None]
    await server.bot.upkeep.removed(server.guild)
    assert await column(server, tables.campaigns.c.removed_at) != [None]
    await server.bot.upkeep.joined(server.guild)
    assert await column(server, tables.campaigns.c.removed_at) == [None]


@pytest.mark.parametrize("own_token", [True, False])
async def test_what_happened_offline_is_noticed_but_only_by_the_same_bot_and_on_its_shards(database_path, own_token):
    database, long_ago = await Database(f"sqlite:///{database_path}").open(), datetime(2020, 1, 1, tzinfo=UTC)
    left, back, gone, not_ours, not_ours_gone = (number << 22 for number in (2, 4, 6, 3, 5))
    marks = {left: None, back: long_ago, gone: long_ago, not_ours: None, not_ours_gone: long_ago}
    rows = [
        {"guild_id": guild, "house_rules": {}, "removed_at": at, "application_id": 7} for guild, at in marks.items()
    ]
    await database.run(lambda tx: tx.execute(tables.campaigns.insert(), rows))
    guilds = {back: SimpleNamespace(id=back)}
    client = SimpleNamespace(guilds=guilds.values(), get_guild=guilds.get, is_ready=lambda: True)
    client.shard_count, client.shard_ids, client.application_id = 2, [0], 7 if own_token else 8
    upkeep = Upkeep(client, database, Dispatcher(client, database, Random()), Random())
    upkeep.clock = lambda: datetime(2030, 1, 1, tzinfo=UTC)
    await upkeep.connected()
    await upkeep.sweep()
    await upkeep.close()
    found = await database.run(lambda tx: tx.execute(select(tables.campaigns)).all())
    await database.close()
    years = {row.guild_id: row.removed_at and row.removed_at.year for row in found}
    untouched = {back: None, not_ours: None, not_ours_gone: 2020}
    assert years == untouched | ({left: 2030} if own_token else {left: None, gone: 2020})
