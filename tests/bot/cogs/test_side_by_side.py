"""Battles with several attacks open, through the real cards."""

import os

import pytest

from bot.cards.scene.glance import TALLEST
from engine.armournaut.autopilot import forecast
from tests.support.browser import CHROMIUM
from tests.support.phone import phone
from tests.support.play import exchange, undo


async def party(server, *players, initiative=(5, 4), **options):
    """A battle in which Kess, Bram and any others are about to act."""
    await server.gm.slash("battle start", **{"map": "Glasswater Station", "commanders": 2} | options)
    for player in (server.kess, server.bram, *players):
        await player.click("Join")
    await server.gm.click("Begin")
    await server.gm.click("Roll")
    await exchange(server, *initiative)
    if initiative[0] > initiative[1]:
        await server.kess.click("Go first")


async def attack(user, target, on=None):
    return await (await user.pick("ttack…", target, on)).submit(skill="Deceive")


async def test_the_gm_has_every_exchange_on_one_card_which_others_moves_dont_take_from_under_them(server):
    gm, kess, bram = server.gm, server.kess, server.bram
    await party(server)
    forms = [await user.pick("Attack", target) for user, target in ((kess, "Hydroponics"), (bram, "Hull Walk"))]
    dms = len(gm.dms)
    for form in forms:
        await form.submit(skill="Deceive")
    card = gm.dms[-1]
    assert (len(gm.dms), card.text.count("🎲"), "▶️ **Hydroponics**" in card.text) == (dms + 1, 2, True)
    await gm.pick("Go to another", "Hull Walk", card)
    await kess.claim(1)
    await bram.claim(2)
    assert "▶️ **Hull Walk**" in card.text
    await gm.claim(3)
    assert "▶️ **Hull Walk**" in card.text and "**Bram** claims **2**" in card.text
    await gm.click("Accept", card)
    await gm.claim(0)
    await bram.click("Accept")
    assert "**Hull Walk** · ✅ You won" in card.text and card.labels == ["Accept", "Liar!"]
    assert len(gm.dms) == dms + 1


async def test_the_boards_buttons_answer_your_own_exchange_and_never_guess_between_two(server):
    gm, kess, bram = server.gm, server.kess, server.bram
    await party(server)
    for user, target in ((kess, "Hydroponics"), (bram, "Hull Walk")):
        await attack(user, target)
        await user.claim(4)
    await gm.claim(12)
    await gm.pick("Go to another", "Hull Walk", gm.dms[-1])
    await gm.claim(12)
    board, accept = server.board, server.board.control("Accept")
    await bram.use(board, accept)
    assert "already done" in (await bram.use(board, accept)).refusal
    card = (await gm.use(board, accept)).message
    assert card.private and card.text.count("to answer") == 1 and "Liar!" in card.labels
    await gm.click("Accept", card)
    await gm.use(board, accept)
    assert "**Hull Walk** goes to **Mutineers**" in server.story
    assert f"Waiting for <@{kess.id}> to answer" in server.board.text


async def test_twelve_exchanges_of_thirty_dice_fit_one_dm(server):
    gm, kess = server.gm, server.kess
    names = "\n".join(f"{'_*' * 14} {number}" for number in range(12))
    await (await gm.slash("battle map")).submit(name="Wide", segments=names)
    await kess.slash("character create", name="Kess", pools="Base 30")
    await gm.slash("battle start", player=kess, map="Wide", npcs="Guard x12: 30")
    await kess.click("Roll")
    for user, count in ((kess, 60), (gm, 59)):
        await user.pick("Claim 5", f"Claim {count}", user.dms[-1])
    for user in (kess, gm):
        await user.click("Accept")
    await kess.click("Go second")
    for _ in range(12):
        await attack(gm, server.board.options("Attack")[0]["label"])
    for card in (gm.dms[-1], kess.dms[-1]):
        assert card.text.count("🎲") == 12 and len(card.options("Go to another")) == 11
        assert "Back to the board" in card.text


async def test_undo_with_several_open_throws_away_only_the_dice_that_were_shown(server):
    gm, kess, bram = server.gm, server.kess, server.bram
    await party(server)
    await attack(kess, "Hydroponics")
    await attack(bram, "Hull Walk")
    await bram.pick("Seal an answer", "Call at 7 or more", bram.dms[-1])
    kept = bram.dms[-1].text
    await kess.claim(12)
    await gm.claim(0)
    await gm.click("Liar!", gm.dms[-1])
    await undo(server)
    assert "Thrown away: 1 secret roll of **Kess**'s, 1 secret roll of **Commander**'s" in server.story
    assert "Void: **Hydroponics**" in server.board.text and bram.dms[-1].text == kept
    await undo(server, times=2)
    assert "no secret dice" in (await kess.click("My roll")).refusal, "going further back doesn't revive them"
    await gm.click("Play it")
    assert "(true)" in str(kess.dms[-1].labels) and bram.dms[-1].text == kept


async def test_allies_seal_on_their_own_cards_and_see_each_others_targets(server):
    gm, kess, bram = server.gm, server.kess, server.bram
    await party(server, initiative=(3, 3))
    await attack(kess, "Reactor", kess.dms[-1])
    assert "**Kess** has sealed an attack on **Reactor**" in bram.dms[-1].text
    assert "Reactor" not in str(bram.dms[-1].options("Attack"))
    assert "already sealed an attack on Reactor" in (await bram.pick("Players: attack", "Reactor")).refusal
    before = server.board.text
    receipt = await (await gm.pick("Mutineers: attack", "Reactor")).submit(skill="Aid")
    assert receipt.message.private and "has sealed an attack on **Reactor**" in receipt.text
    assert server.board.text == before and "Kess" not in gm.dms[-1].text
    await gm.click("Pass", gm.dms[-1])
    await attack(bram, "Hull Walk", bram.dms[-1])
    assert gm.dms[-1].text.count("🎲") == 2


async def test_victory_is_told_in_words_and_names(server):
    gm, kess = server.gm, server.kess
    await party(server, map="Iron Talon", victory="key, majority")
    assert "**Players**, to win: take **Hangar Bay** or hold 3 segments after turn 5." in server.board.text
    assert "**Players** can't attack **Hangar Bay** without a segment held since the turn began" in server.board.text
    await gm.tool("Correct control", segment="Engine Sector", holder="Players")
    assert "One more capture wins it for **Players**: **Hangar Bay**" in server.board.text
    await attack(kess, "Hangar Bay")
    for shown in (server.board, gm.dms[-1]):
        assert "Losing this loses the battle for Pirates" in shown.text
    details = await server.bram.click("Details")
    assert "Hangar Bay (★ key)" in details.text and "Hangar Bay (★ key)" not in server.board.text


async def test_the_set_up_card_forecasts_the_battle_and_follows_its_changes(server, monkeypatch):
    monkeypatch.setattr(forecast, "GAMES", 6)
    await server.gm.slash("battle start", map="Iron Talon", npcs="Cook: 1")
    assert "A forecast comes once someone has joined" in server.board.text
    await server.kess.click("Join")
    assert "Wins in 6 simulated battles: **Players** 6, **Pirates** 0." in server.board.text
    assert "one-sided: try more commanders" in server.board.text
    await (await server.gm.click("Add someone")).submit(npcs="Ace x3: 20")
    assert "**Players** 0, **Pirates** 6." in server.board.text
    assert "1 step" in (await server.gm.slash("scene undo")).text, "a forecast is no step"


@pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="no Chromium on PATH or in $CHROMIUM")
async def test_a_busy_board_fits_a_phone(server):
    players = [server.kess, server.bram, server.user("Oda"), server.user("Tam")]
    await party(server, *players[2:])
    for user, target in zip(players[:3], ("Hydroponics", "Hull Walk", "Service Ducts"), strict=True):
        await attack(user, target)
        await user.claim()
        await server.gm.claim()
        await server.gm.click("Accept", server.gm.dms[-1])
    async with phone(server) as screen:
        assert TALLEST / 2 < await screen.height(server.board) <= TALLEST
