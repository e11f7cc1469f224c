import asyncio

import discord
import pytest

from bot.cards.controls import decision_id
from engine.ref import Ref
from engine.refusal import Refusal
from engine.service import moves
from engine.service.access import Caller, Person
from tests.support.play import pursuit


async def test_a_bystander_and_the_wrong_side_are_told_privately_and_change_nothing(server):
    await pursuit(server)
    before = server.story
    assert "aren't in this scene" in (await server.bram.click("Roll")).refusal
    assert "aren't in this scene" in (await server.bram.click("Spend Chronicle Point")).refusal
    assert "Only Kess can roll" in (await server.gm.click("Roll")).refusal
    assert (server.story, server.kess.dms) == (before, [])


async def test_double_clicks_and_last_rounds_buttons_do_nothing(server):
    kess = server.kess
    await pursuit(server)
    board, roll = server.board, server.board.control("Roll")
    await kess.use(board, roll)
    assert "moment has passed" in (await kess.use(board, roll)).refusal
    card, claim = kess.dms[-1], kess.dms[-1].control("(true)")
    await kess.claim(12)
    assert "already done" in (await kess.use(card, claim)).refusal
    await server.gm.claim(1)
    board, liar = server.board, server.board.control("Liar!")
    await kess.click("Accept")
    assert "already done" in (await kess.use(board, liar)).refusal
    await server.gm.click("Accept")
    assert "moment has passed" in (await kess.use(board, roll)).refusal
    await kess.click("Roll")
    assert "moment has passed" in (await kess.use(card, claim)).refusal
    assert (len(kess.dms), "Score 1–0" in server.board.text) == (3, True)
    await server.gm.slash("scene end")
    assert "scene is over" in (await kess.use(board, liar)).refusal


async def test_the_last_point_is_spent_once_across_threads(server):
    gm = server.gm
    await gm.slash("chronicle set", amount=1)
    thread = await server.thread()
    await pursuit(server)
    await gm.slash("pursuit start", player=server.bram, at=thread)
    here = await gm.click("Spend Chronicle Point")
    there = await gm.click("Spend Chronicle Point", server.board_in(thread))
    await here.submit(description="Rocks", skill="Aid")
    assert "GM 0" in server.board_in(thread).text
    refused = await there.submit(description="A long description", skill="Aid")
    assert "the GM has 0" in refused.refusal
    assert "A long description" in refused.text


async def test_simultaneous_claims_both_count_and_simultaneous_spends_do_not(server):
    await pursuit(server)
    await server.kess.click("Roll")

    def play(user, control, **fields):
        _, scene_id, step, move, _ = control["custom_id"].split(":")
        caller = Caller(Person(user.id, "Someone"), None, 0, 0)
        return server.bot.database.run(
            moves.play, caller, Ref.parse(scene_id), decision_id(step), move, fields, server.dice
        )

    claim, spend = server.kess.dms[-1].control("(true)"), server.board.control("Spend Chronicle Point")
    results = await asyncio.gather(
        play(server.kess, claim, count=3),
        play(server.gm, claim, count=4),
        play(server.gm, spend, description="One", skill="Aid"),
        play(server.gm, spend, description="Two", skill="Aid"),
        return_exceptions=True,
    )
    assert [isinstance(each, Refusal) for each in results[:2]] == [False, False]
    assert sorted(isinstance(each, Refusal) for each in results) == [False, False, False, True]
    await server.gm.slash("scene show")
    assert "Accept" in server.board.labels
    assert "GM 1" in server.board.text


async def test_nobody_sits_on_both_sides_and_bots_do_not_play(server):
    assert "both sides" in (await server.gm.slash("pursuit start", player=server.gm)).refusal
    robot = server.guild.add_member(server.env.create_user("Robot", bot=True))
    assert "is a bot" in (await server.gm.slash("battle start", player=robot)).refusal
    assert server.messages() == []


async def test_a_second_gm_or_an_admin_cannot_see_the_first_gms_dice(server):
    admin = server.user("Ada", roles=[server.guild.create_role("Admin", permissions=discord.Permissions.all())])
    await pursuit(server)
    await server.gm.slash("campaign add-gm", user=server.bram)
    await server.kess.click("Roll")
    for user in (admin, server.bram):
        assert "no secret dice" in (await user.click("My roll")).refusal
    await server.bram.tool("Take over NPCs")
    await server.bram.click("Play it")
    await server.kess.click("Roll")
    assert (len(server.gm.dms), len(server.bram.dms)) == (1, 1)


@pytest.mark.parametrize("why", ["closed", "switched off"])
async def test_without_dms_the_game_goes_on_through_my_roll(server, why):
    kess = server.kess
    if why == "closed":
        server.close_dms(kess)
    else:
        await kess.slash("campaign dms", enabled=False)
    await pursuit(server)
    server.dice.will_throw(5, 2)
    await kess.click("Roll")
    assert f"No DM reached <@{kess.id}>" in server.board.text
    card = (await kess.click("My roll")).message
    assert (kess.dms, card.private, "5 successes" in card.text) == ([], True, True)
    await kess.click("(true)", card)
    assert "You claimed **5**" in card.text
    await server.gm.claim()
    await kess.click("Accept")
    await server.gm.click("Accept")
    assert "Score 1–0" in server.board.text
    assert "🎲" not in server.story


async def test_only_those_who_have_used_the_bot_get_a_dm(server):
    kess = server.kess
    await server.gm.slash("battle start", player=kess)
    await server.gm.click("Roll")
    assert (kess.dms, server.board.pinged) == ([], {kess.id})
    await kess.pick("claim", "Claim 12", (await kess.click("My roll")).message)
    await server.gm.claim(0)
    await kess.click("Accept")
    await server.gm.click("Accept")
    await kess.click("Go first")
    await (await kess.pick("Attack", "Slag Heap")).submit(skill="Deceive")
    assert "Slag Heap" in kess.dms[-1].text


@pytest.mark.parametrize(
    ("kind", "denied", "named"),
    [
        ("pursuit", "send_messages", "Send Messages"),
        ("pursuit", "view_channel", "View Channel"),
        ("battle", "attach_files", "Attach Files"),
    ],
)
async def test_starting_where_the_bot_cannot_post_names_the_permission(server, kind, denied, named):
    channel = server.guild.create_text_channel(
        "quiet", overwrites={server.bot.user: discord.PermissionOverwrite(**{denied: False})}
    )
    assert named in (await server.gm.slash(f"{kind} start", player=server.kess, at=channel)).refusal
