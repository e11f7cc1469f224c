import discord

from tests.support.play import pursuit


async def test_the_first_to_act_as_gm_is_one_and_can_name_others(server):
    gm, kess = server.gm, server.kess
    assert "none yet" in (await kess.slash("campaign show")).text
    await gm.slash("chronicle refresh")
    for command in ("pursuit start", "battle map", "chronicle award"):
        assert "Only a GM" in (await kess.slash(command)).refusal
    assert "Only a GM" in (await kess.slash("campaign add-gm", user=kess)).refusal
    assert "no GM" in (await gm.slash("campaign remove-gm", user=gm)).refusal
    await gm.slash("campaign add-gm", user=kess)
    await kess.slash("campaign remove-gm", user=gm)
    assert "Only a GM" in (await gm.slash("pursuit start")).refusal


async def test_manage_server_changes_the_gms_and_a_role_makes_them(server):
    manage = server.guild.create_role("Mods", permissions=discord.Permissions(manage_guild=True))
    keepers = server.guild.create_role("Keepers")
    mod, keeper = server.user("Mod", roles=[manage]), server.user("Keeper", roles=[keepers])
    await server.gm.slash("chronicle refresh")
    assert "Only a GM" in (await mod.slash("pursuit start")).refusal
    await mod.slash("campaign gm-role", role=keepers)
    await keeper.slash("pursuit start", player=server.kess)
    assert "GM tools" in (await keeper.click("GM tools")).text


async def test_settings_shape_new_scenes(server):
    await server.gm.slash("campaign settings", tier=4, answers="first_say", spent_points="gone")
    await pursuit(server)
    await (await server.kess.click("Spend Chronicle Point")).submit(description="Oil", skill="Aid")
    await server.gm.click("Let it stand")
    assert "Difficulty 7" in server.board.text
    assert "GM 2, Kess 1" in server.board.text
    await server.kess.click("Roll")
    await server.kess.claim(2)
    await server.gm.claim(3)
    assert (server.kess.dms[-1].labels, server.gm.dms[-1].labels) == (["Accept", "Liar!"], [])


async def test_threads_and_attached_channels_share_a_campaign_and_others_do_not(server):
    gm, kess = server.gm, server.kess
    other, busy = server.guild.create_text_channel("other"), server.guild.create_text_channel("busy")
    await kess.slash("character create", name="Kestrel")
    assert "Kestrel" in (await kess.slash("character list", at=await server.thread())).text
    assert "No characters" in (await kess.slash("character list", at=other)).text
    await server.let_manage_channels(gm)
    await gm.slash("campaign attach", channel=other)
    assert "Kestrel" in (await kess.slash("character list", at=other)).text
    await gm.slash("campaign detach", channel=other)
    assert "No characters" in (await kess.slash("character list", at=other)).text
    await kess.slash("character create", name="Elsewhere", at=busy)
    assert "campaign of its own" in (await gm.slash("campaign attach", channel=busy)).refusal


async def test_chronicle_points_outside_a_scene(server):
    gm, kess = server.gm, server.kess
    assert "**GM** 2 · **Kess** 2" in (await kess.slash("chronicle show")).text
    assert "**Kess** +3, now 5" in (await gm.slash("chronicle award", player=kess, amount=3)).text
    spent = await kess.slash("chronicle spend", reason="A lucky find", amount=4)
    assert ("**Kess** −4, now 1 · A lucky find" in spent.text, spent.message.private) == (True, False)
    assert "Kess has 1" in (await kess.slash("chronicle spend", reason="More", amount=2)).refusal
    await gm.slash("chronicle set", player=server.bram, amount=9)
    await pursuit(server)
    await gm.slash("chronicle refresh")
    assert "GM 6, Kess 2" in server.board.text
    await server.restart()
    shown = (await kess.slash("chronicle show")).text
    assert "**GM** 6 · **Kess** 2 · **Bram** 2" in shown
    assert "**Bram** −7, now 2 · Refresh" in shown


async def test_help_teaches_the_bluff_in_one_screen(server):
    page = (await server.kess.slash("help")).message
    assert page.private
    assert len(page.text) < 420
    assert all(word in page.text for word in ("Roll", "Claim", "Accept", "Liar!", "player:@friend"))
    await server.kess.click("Battles", page)
    assert "Killbox" in page.text
