from tests.support.play import battle, exchange, pursuit


async def odds_on_show(server):
    """Every card that can carry a chance, as text."""
    await pursuit(server)
    server.dice.will_throw(4, 1)
    await server.kess.click("Roll")
    secret = server.kess.dms[-1]
    shown = [secret.text, str(secret.options("claim")), str(secret.options("Seal"))]
    await server.kess.claim(4)
    await server.gm.claim(7)
    shown += [server.board.text, server.kess.dms[-1].text]
    form = await server.kess.click("Spend Chronicle Point")
    await form.submit(description="Oil slick", skill="Piloting")
    return "\n".join([*shown, str(form.form), server.board.text, str(server.board.options("another skill"))])


async def test_cards_show_the_chances_of_claims_and_obstacles(server):
    shown = await odds_on_show(server)
    assert "Chance of rolling **2**: 14% · **3**: 20% · **4**: 21%" in shown
    assert "claims **7** on Piloting 6\n-# Chance of exactly 7: 6% · 7 or more: 9%" in shown
    assert "Piloting 6 · 38% to pass against Difficulty 5" in shown


async def test_a_campaign_can_hide_them(server):
    assert "Cards hide the odds" in (await server.gm.slash("campaign settings", odds=False)).text
    assert "%" not in await odds_on_show(server)
    await server.gm.slash("scene end")
    await battle(server, map="Siege of Harrow Gate")
    assert "%" not in str((await server.gm.click("Spend Chronicle Point")).form)


async def test_hiding_them_redraws_a_live_board(server):
    await odds_on_show(server)
    await server.gm.slash("campaign settings", odds=False)
    assert "%" not in server.board.text


async def call(server, rolls, claims, caller):
    server.dice.will_throw(*rolls)
    await server.kess.click("Roll")
    await server.kess.claim(claims[0])
    await server.gm.claim(claims[1])
    await caller.click("Liar!")


async def test_a_pursuits_recap_counts_calls_and_finds_where_the_winner_went_ahead_for_good(server):
    await pursuit(server)
    server.dice.will_throw(0, 0)
    await server.kess.click("Roll")
    await exchange(server, 2, 12)
    await call(server, (3, 2), (3, 9), server.kess)
    await call(server, (5, 1), (5, 1), server.gm)
    recap = server.board.text.partition("### Recap")[2]
    assert recap.splitlines()[1:-1] == [
        "-# 3 exchanges, 1 accepted unseen",
        "🔵 **Kess**: 1 call, 1 right",
        "🔴 **Hunter**: 1 call, 0 right",
        "**Bluffs caught:** 1. **Hunter** claimed 9 with 2.",
        "**Turning point:** round 2, when **Kess** caught **Hunter** bluffing.",
    ]


async def test_a_battles_recap_names_the_ground_where_it_was_won_from_behind(server):
    await server.gm.slash("battle start", player=server.kess, map="Iron Talon")
    await server.gm.tool("Correct control", segment="Approach Vector", holder="Players")
    await server.kess.click("Roll")
    await exchange(server, 5, 4)
    await server.kess.click("Go first")
    await (await server.kess.pick("Attack", "Hangar Bay")).submit(skill="Deceive")
    await exchange(server, 6, 4)
    assert "turn 1, when **Kess**'s claim of 6 went unchallenged in **Hangar Bay**." in server.board.text


async def test_a_lead_that_the_gm_overturns_is_no_turning_point(server):
    await pursuit(server)
    await server.kess.click("Roll")
    await exchange(server, 5, 4)
    await server.gm.tool("Correct score", pursuer="3")
    assert "**Turning point:** no one roll swung it." in server.board.text
