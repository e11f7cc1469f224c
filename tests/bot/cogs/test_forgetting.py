from random import Random

import pytest
from sqlalchemy.exc import OperationalError

from engine.kinds import KINDS
from engine.records import load_tagged
from engine.service import forgetting, housekeeping, scenes
from engine.store import scenes as stored
from engine.store import tables
from engine.store.database import Database
from tests.support.play import exchange, pursuit
from tests.support.random_play import USERS, RandomPlay, caller


def traces(path, *words):
    """Those that the database's files hold. SQLite stores a number as its bytes, and JSON as its digits."""
    data = b"".join(each.read_bytes() for each in path.parent.glob(f"{path.name}*"))
    forms = {word: [str(word).encode(), *([word.to_bytes(8)] if isinstance(word, int) else [])] for word in words}
    return [
        word
        for word in words
        if any(form.lower() in data.lower() if isinstance(word, str) else form in data for form in forms[word])
    ]


async def forget(user):
    asked = (await user.slash("character forget-me")).message
    await user.click("Forget me", asked)
    assert asked.private and "has forgotten you" in asked.text


async def test_nothing_of_a_forgotten_player_stays_in_the_files(server, database_path):
    gm, kess = server.gm, server.kess
    await kess.slash("character create", name="Ysolde", pools="Piloting 8")
    await kess.slash("chronicle spend", reason="Ysolde bribes a guard")
    await kess.slash("pursuit start", autopilot=True, at=await server.thread("practice"))
    await pursuit(server)
    await kess.click("Roll")
    await exchange(server, 5, 4)
    await kess.slash("character edit", rename="Quillon")
    await gm.slash("scene end")
    left = await server.thread("left")
    await gm.slash("encounter start", player=kess, at=left)
    await kess.slash("scene leave", at=left)
    await pursuit(server)
    await kess.click("Roll")
    await kess.claim()
    undo = {"scene_id": 3, "step": 900, "data": {"user_id": kess.id}}
    undo |= {each.name: {} for each in tables.checkpoints.c if each.name not in undo}
    await server.bot.database.run(lambda tx: tx.execute(tables.checkpoints.insert(), undo))
    marks = ("Kess", "Ysolde", "Quillon", kess.id, kess.member.user.dm_channel.id)
    await kess.click("Cancel", (await kess.slash("character forget-me")).message)
    assert traces(database_path, *marks) == list(marks)

    await forget(kess)
    assert traces(database_path, *marks, "Morgan") == ["Morgan"]
    assert "Someone" in server.board.text and "to fill the empty side" in server.board.text
    assert "no secret dice" in (await gm.click("My roll")).refusal
    assert "**GM** +1, now 3 · From a player: Someone bribes a guard" in (await gm.slash("chronicle show")).text
    await gm.tool("Add", players=[server.bram], side="Pursued")
    assert "to say who wins it" in server.board.text


@pytest.mark.parametrize("has_heir", [True, False])
async def test_a_forgotten_gm_s_scene_passes_to_another_or_ends(server, database_path, has_heir):
    await pursuit(server)
    if has_heir:
        await server.gm.slash("campaign add-gm", user=server.bram)
    await server.kess.click("Roll")
    await forget(server.gm)
    assert traces(database_path, "Morgan", server.gm.id) == []
    assert (f"<@{server.bram.id}> to fill the empty side" if has_heir else "🏁") in server.board.text


async def test_taking_another_s_name_or_a_game_s_word_erases_nothing_of_theirs(server):
    await pursuit(server)
    await server.kess.click("Roll")
    await exchange(server, 5, 4)
    before = server.board.text
    for name in ("Kess", "Piloting", "Hunter"):
        stranger = server.user(f"user{name.lower()}", nick=name)
        await stranger.slash("chronicle show")
        await forget(stranger)
    await server.gm.slash("scene show")
    assert server.board.text == before


@pytest.mark.parametrize("kind", KINDS)
async def test_any_scene_can_still_be_read_as_its_people_are_forgotten(database_path, kind):
    def start(tx):
        play = RandomPlay(tx, kind, seed=12)
        while len(play.made) < 25 and not play.scene.view().finished:
            play.step(meddle=len(play.made) % 5 == 4)
        return play

    def check(tx):
        play.scene = scenes.fetch(tx, play.scene.id)
        view, records = play.scene.view(), play.scene.rules.records
        for entry in stored.journal_after(tx, play.scene.id, 0):
            play.cards.story(play.view(), [load_tagged(records, each) for each in entry["events"]])
        assert "None" not in play.board().blocks[0].content
        assert {each.seat for each in play.scene.snapshot.secrets} <= set(view.table.cast)
        assert view.finished or any(
            view.awaited_users(each) or view.awaited_autopilots(each) for each in view.decisions
        )

    database = await Database(f"sqlite:///{database_path}").open()
    play = await database.run(start)
    for person in reversed(USERS):
        await database.run(forgetting.begin, caller(person))
        while await database.run(housekeeping.delete_some, Random(0)):
            pass
        await database.scrub(deleted=True)
        assert traces(database_path, person.name + '"', person.id) == []
        await database.run(check)
    assert play.scene.view().finished
    await database.close()


async def test_deleting_a_campaign_is_confirmed_and_leaves_nothing(server, database_path, monkeypatch):
    gm, kess = server.gm, server.kess
    monkeypatch.setattr("engine.store.removal.SCENES_AT_ONCE", 1)
    await kess.slash("character create", name="Ysolde")
    await pursuit(server)
    await gm.slash("scene end")
    await pursuit(server)
    await kess.click("Roll")
    assert "Only a GM" in (await kess.slash("campaign delete")).refusal
    assert "Manage Channel" in (await gm.slash("campaign delete")).refusal
    await server.let_manage_channels(gm)
    asked, again = [(await gm.slash("campaign delete")).message for _ in range(2)]
    assert "1 character, 0 maps and 2 scenes" in asked.text
    marks = ("Ysolde", "Morgan", kess.id, gm.id, server.channel.id, server.guild.id)
    assert traces(database_path, *marks) == list(marks)
    await gm.click("Delete the campaign", asked)
    assert f"<@{gm.id}> deleted the campaign of <#{server.channel.id}>" in server.messages()[-1].text
    assert traces(database_path, *marks) == []
    assert "no longer exists" in (await kess.claim()).refusal
    await kess.slash("character create", name="Second")
    assert "other than this channel's" in (await gm.click("Delete the campaign", again)).refusal
    assert "Second" in (await kess.slash("character list")).text


async def test_no_stale_copy_of_a_row_stays_in_a_page_that_was_split(database_path):
    database, rng = await Database(f"sqlite:///{database_path}").open(), Random(1)
    ids = [rng.randrange(10**17, 10**18) for _ in range(5000)]
    await database.run(lambda tx: tx.execute(tables.users.insert(), [{"id": i, "dm_channel_id": i} for i in ids]))
    await database.run(lambda tx: tx.execute(tables.users.delete().where(tables.users.c.id.in_(ids[::2]))))
    await database.scrub(deleted=True)
    data = database_path.read_bytes()
    assert [each for each in ids if each.to_bytes(8) in data] == ids[1::2]
    await database.close()


async def test_a_name_that_someone_else_once_had_stays_theirs(server):
    await pursuit(server)
    await server.kess.click("Roll")
    await exchange(server, 5, 4)
    await server.rename(server.kess, "Kestrel")
    await server.kess.slash("chronicle show")
    thief = server.user("thief", nick="Kess")
    await thief.slash("chronicle show")
    await server.gm.tool("Add", players=[thief], side="Pursued")
    await forget(thief)
    log = (await server.gm.slash("scene log")).message.file.decode()
    assert "Pursued: **Kess**" in server.board.text and "goes to **Kess**" in log and "adds **Someone**" in log


async def test_only_the_forgotten_player_loses_their_former_names(server, database_path):
    gm, kess, bram = server.gm, server.kess, server.bram
    await kess.slash("character create", name="Ysolde")
    await bram.slash("character create", name="Tristram")
    await pursuit(server)
    await gm.tool("Add", players=[bram], side="Pursued")
    await (await kess.click("Spend Chronicle Point")).submit(description="Ysolde cuts a rope", skill="Aid")
    await gm.click("Let it stand")
    await kess.slash("character edit", rename="Quillon")
    await bram.slash("character edit", rename="Marrow")
    await forget(kess)
    assert traces(database_path, "Ysolde", "Quillon", "Tristram", "Marrow") == ["Tristram", "Marrow"]
    assert "Someone cuts a rope" in (await gm.slash("scene log")).message.file.decode()


async def test_forgetting_works_from_a_dm(server, database_path):
    await server.kess.slash("character create", name="Ysolde")
    await server.kess.click("Forget me", (await server.kess.slash_in_dm("character forget-me")).message)
    assert traces(database_path, "Ysolde", server.kess.id) == []


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize(("command", "button"), [("character forget-me", "Forget me"), ("campaign delete", "Delete")])
async def test_a_deletion_that_is_cut_short_finishes_by_itself(
    server, database_path, monkeypatch, command, button, restart
):
    await server.gm.slash("character create", name="Ysolde")
    await pursuit(server)
    real, failures = housekeeping.delete_some, [OperationalError("DELETE", None, OSError("database is locked"))]

    def locked_once(*args):
        if failures:
            raise failures.pop()
        return real(*args)

    monkeypatch.setattr(housekeeping, "delete_some", locked_once)
    monkeypatch.setattr("bot.delivery.background._RETRY_DELAYS", (600,) if restart else (0.001,))
    asked = (await server.gm.slash(command)).message
    await server.gm.click(button, asked)
    assert "finish it by itself" in asked.text and not failures
    if restart:
        assert traces(database_path, "Ysolde") == ["Ysolde"]
        await server.restart()
    assert traces(database_path, "Ysolde", server.gm.id) == []


async def test_deleting_a_campaign_leaves_dms_switched_off(server):
    await server.kess.slash("campaign dms", enabled=False)
    await pursuit(server)
    await server.gm.click("Delete", (await server.gm.slash("campaign delete")).message)
    await pursuit(server)
    await server.kess.click("Roll")
    assert (server.kess.dms, len(server.gm.dms)) == ([], 1)
