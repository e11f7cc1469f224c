"""Nobody can take, wipe or read someone else's game."""

import shutil

import discord
import pytest

from tests.support.play import pursuit, undo

MAP = {"name": "Pass", "segments": "Gate, players\nYard\nKeep, enemy"}


def manager(server):
    return server.user(
        "Mod", roles=[server.guild.create_role("Mods", permissions=discord.Permissions(manage_guild=True))]
    )


async def test_looking_at_a_gms_task_makes_nobody_a_gm(server):
    bram = server.bram
    await bram.click("Cancel", (await bram.slash("campaign delete")).message)
    await server.kess.slash("character create", name="Ysolde")
    data = (await bram.slash("campaign export")).message.file.replace(b"Ysolde", b"Other")
    await bram.click("Cancel", (await bram.slash("campaign import", file=("campaign.json", data))).message)
    for command in ("battle map", "encounter map"):
        assert (await bram.slash(command)).form
    await bram.slash("campaign settings", tier=2)
    for command, options in (("campaign gm-role", {}), ("pursuit start", {"player": bram}), ("campaign delete", {})):
        assert (await bram.slash(command, **options)).refusal
    assert "none yet" in (await bram.slash("campaign show")).text and "now the GM" not in server.story


@pytest.mark.parametrize(
    ("command", "options"),
    [("chase start", {}), ("character create", {"name": "Vex", "npc": True}), ("campaign settings", {"tier": 3})],
)
async def test_the_channel_is_told_once_who_has_become_its_gm(server, command, options):
    await server.bram.slash(command, **options)
    await server.bram.slash("chronicle award")
    assert server.story.count(f"<@{server.bram.id}> is now the GM") == 1


async def test_a_gm_is_shown_another_players_character_before_deleting_it_and_they_are_told(server):
    await server.gm.slash("chronicle refresh")
    await server.kess.slash("character create", name="Ysolde", pools="Piloting 8")
    asked = (await server.gm.slash("character delete", name="Ysolde")).message
    assert "Piloting 8" in asked.text and "Ysolde" in (await server.kess.slash("character list")).text
    await server.gm.click("Go ahead", asked)
    assert server.messages()[-1].pinged == {server.kess.id}
    assert "No characters" in (await server.kess.slash("character list")).text


async def test_attaching_takes_a_right_there_is_announced_there_and_is_undone_there(server):
    gm, bram, other = server.gm, server.bram, server.guild.create_text_channel("other")
    await server.let_manage_channels(gm, server.channel)
    assert "Manage Channel in that channel" in (await gm.slash("campaign attach", channel=other)).refusal
    await server.let_manage_channels(gm, other)
    await gm.slash("campaign attach", channel=other)
    assert "/campaign detach" in server.messages(other.id)[-1].text
    await pursuit(server, at=other)
    assert "Only a GM" in (await bram.slash("campaign detach", at=other)).refusal
    await server.let_manage_channels(bram, other)
    asked = (await bram.slash("campaign detach", at=other)).message
    assert "Pursuit 1" in asked.text
    await bram.click("Go ahead", asked)
    assert "🏁" in server.board_in(other).text and "has detached" in server.messages()[-1].text
    assert "none yet" in (await bram.slash("campaign show", at=other)).text


async def test_a_channel_that_cant_be_told_isnt_attached(server):
    other = server.guild.create_text_channel("other")
    await server.let_manage_channels(server.gm)
    server.env.inject_error("POST", f"/channels/{other.id}/messages", status=403, code=50013, times=None)
    assert "stays unattached" in (await server.gm.slash("campaign attach", channel=other)).refusal
    assert str(other.id) not in (await server.gm.slash("campaign show")).text


async def test_a_detached_channels_threads_leave_the_campaign_too(server):
    gm, other = server.gm, server.guild.create_text_channel("other")
    await server.let_manage_channels(gm)
    await gm.slash("campaign attach", channel=other)
    thread = await server.thread(parent=other)
    await pursuit(server, at=thread)
    assert "in a thread" in (await gm.slash("campaign detach", channel=other)).refusal
    await gm.slash("scene end", at=thread)
    offered = (await gm.slash("scene undo", at=thread)).message
    await gm.slash("campaign detach", channel=other)
    assert "no longer part" in (await gm.click("Undo", offered)).refusal
    for command in ("scene undo", "scene log"):
        assert "No scene" in (await gm.slash(command, at=thread)).refusal


async def test_a_control_from_before_a_restore_does_nothing_to_what_has_its_number_now(
    server, empty_database, database_path
):
    await server.gm.slash("pursuit start")
    old, card = server.board, (await server.kess.slash("character create", name="Kestrel", pools="Aid 3")).message
    await server.bot.database.close()
    shutil.copy(empty_database, database_path)
    await server.restart()
    private = await server.thread(parent=server.guild.create_text_channel("other"))
    await server.gm.slash("pursuit start", at=private)
    assert "no longer exists" in (await server.kess.click("Join", old)).refusal
    assert "Kess" not in server.board_in(private).text and "Join" in old.labels[0]
    await server.kess.slash("character create", name="Newer", pools="Aid 4")
    for label in ("Edit", "Remove"):
        assert "no longer in this campaign" in (await server.kess.click(label, card)).refusal


async def test_a_reason_from_a_thread_stays_there(server):
    gm, kess, thread = server.gm, server.kess, await server.thread()
    await pursuit(server, at=thread)
    await (await gm.click("Spend Chronicle Point", server.board_in(thread))).submit(
        description="The duke lies", skill="Aid"
    )
    await kess.slash("chronicle spend", reason="Poison", at=thread)
    outside = (await server.bram.slash("chronicle show")).text
    assert "duke" not in outside and "Poison" not in outside and "Starting points" in outside
    for reader in (await gm.slash("chronicle show"), await server.bram.slash("chronicle show", at=thread)):
        assert "duke" in reader.text and "Poison" in reader.text


async def test_manage_server_reaches_a_campaign_whose_channel_is_gone(server):
    gone, mod = server.guild.create_text_channel("gone"), manager(server)
    await server.gm.slash("character create", name="Vex", npc=True, at=gone)
    server.env.backend.delete_channel(gone.id)
    await server.gm.slash("chronicle refresh")
    for command, options in (("list", {}), ("export", {"number": 1}), ("delete", {"number": 1})):
        assert "Manage Server" in (await server.gm.slash(f"campaign {command}", **options)).refusal
    assert f"**1** · <#{gone.id}> · 1 character" in (await mod.slash("campaign list")).text
    assert b"Vex" in (await mod.slash("campaign export", number=1)).message.file
    await mod.click("Delete", (await mod.slash("campaign delete", number=1)).message)
    assert str(gone.id) not in (await mod.slash("campaign list")).text


async def test_another_servers_campaign_is_out_of_reach(server):
    other = server.env.create_guild("Other")
    await other.add_member(server.gm.member.user).slash(other.create_text_channel("table"), "chronicle award")
    assert "no campaign 1" in (await manager(server).slash("campaign export", number=1)).refusal


async def test_a_campaign_that_grew_since_the_question_is_asked_about_again(server):
    asked = (await server.gm.slash("campaign delete")).message
    await server.gm.slash("character create", name="Vex", npc=True)
    await server.gm.click("Delete", asked)
    assert "nothing was deleted" in asked.text and "1 character" in asked.text


async def test_a_kept_map_is_shown_before_a_new_one_of_its_name_replaces_it(server):
    gm = server.gm
    await (await gm.slash("battle map")).submit(**MAP)
    asked = (await (await gm.slash("battle map")).submit(name="pass", segments="A\nB\nC\nD")).message
    assert "Gate, players" in asked.text and "3 segments" in (await gm.slash("battle maps")).text.splitlines()[1]
    assert (await gm.click("Edit and try again", asked)).field("segments")["value"] == "A\nB\nC\nD"
    await gm.click("Go ahead", asked)
    assert "4 segments" in (await gm.slash("battle maps")).text.splitlines()[1]
    assert "Kept" in (await (await gm.slash("battle map", name="pass")).submit(segments=MAP["segments"])).text


async def test_a_gm_is_shown_the_npcs_that_would_leave_with_them(server):
    await server.gm.slash("pursuit start", npcs="Warden, Guard x2")
    asked = (await server.gm.click("Leave")).message
    assert asked.private and "Warden\nGuard\nGuard 2" in asked.text and "Warden" in server.board.text
    await server.gm.click("Go ahead", asked)
    assert "Warden" not in server.board.text


async def test_a_solo_game_leaves_the_last_scenes_undo(server):
    await pursuit(server)
    await server.gm.slash("scene end")
    await server.bram.slash("pursuit start", autopilot=True)
    await server.bram.slash("scene end")
    await undo(server)
    assert "Pursued: **Kess**" in server.board.text and "Roll" in server.board.labels
