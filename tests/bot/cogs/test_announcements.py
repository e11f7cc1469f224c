"""The board says what was changed, and a refusal says why nothing was."""

import pytest

from tests.support.chase import faces
from tests.support.play import battle, pursuit, undo


async def test_a_pursuit_states_each_change_and_when_it_applies(server):
    gm, kess = server.gm, server.kess
    await pursuit(server, skill="Stealth", against="Gunnery")
    await kess.pick("another skill", "Aid")
    assert "picks Aid against Resolve for this round, in place of the GM's Stealth against Gunnery" in server.board.text
    await (await kess.click("Spend Chronicle Point")).submit(description="Cargo", skill="Piloting")
    await gm.pick("another skill", "Melee")
    assert "changes its skill: Piloting → **Melee**" in server.story


async def test_a_change_to_who_answers_says_that_it_waits_for_the_next_exchange(server):
    await pursuit(server)
    await server.kess.click("Roll")
    assert "changes nothing" in (await server.gm.tool("Tier and answers")).refusal
    await server.gm.tool("Tier and answers", answering="Only the side")
    assert "who answers, from the next exchange: only the side" in server.board.text
    assert "changes the Tier" not in server.board.text


async def test_an_encounter_states_each_change_to_its_goal(server):
    await server.gm.slash("encounter start", player=server.kess, countdown=4, target=6)
    await server.gm.tool("Goal and target", progress="2 of 3", countdown="1", target="")
    for told in ("progress board: none → **2 of 3**", "countdown: 4 → **1**", "target number: 6 → **none**"):
        assert told in server.board.text
    assert "sets the goal" not in server.board.text


async def test_an_encounter_ended_at_its_countdown_lasted_that_long(server):
    await server.gm.slash("encounter start", player=server.kess, scale="searching", countdown=1, progress="2 of 3")
    await (await server.kess.click("New skill")).submit(new_skill="Tracking, black", target="0")
    assert "for the goal" in server.board.text
    await server.kess.click("End turn")
    await server.gm.click("End the encounter")
    assert "1 round, 1 h" in server.board.text and "Round 2" not in server.board.text


async def test_new_terms_keep_only_what_was_chosen_and_the_gms_modifier(server):
    gm, kess = server.gm, server.kess
    server.dice.faces += faces(5, 0)
    await gm.slash("chase start", player=kess, danger=2)

    async def terms(**answers):
        await gm.slash("scene skip")
        await gm.slash("scene skip")
        await (await kess.click("Set terms")).submit(**answers)
        return next(line for line in server.board.text.splitlines()[::-1] if line.startswith("📜 **"))

    await gm.tool("Change terms", attribute="Wits", price="Another Tilt", detail="Winded", tilt_dice="−2")
    assert "**Wits + Athletics**. Failing costs the Winded (-2) Tilt." in await terms()
    assert "**Dexterity + Drive**. Failing costs 2 bashing damage." in await terms(skill="Drive", price="2 bashing")
    assert "the Winded (-2) Tilt" in await terms(price="Another Tilt", detail="Winded")
    form = await gm.click("Change terms", (await gm.click("GM tools")).message)
    assert form.field("skill")["options"][0]["description"] == "Kess: 3, Hunter: 3"
    await form.submit(tilt_dice="None")
    assert server.board.text.count("the Winded Tilt") == 2


async def test_an_escape_stays_on_the_board_when_its_player_leaves(server):
    gm, kess = server.gm, server.kess
    server.dice.faces += faces(3, 0)
    await gm.slash("chase start", player=kess)
    await gm.tool("Add someone", side="Quarry", players=[server.bram])
    await (await kess.click("Set terms")).submit(price="Nothing")
    server.dice.faces += faces(5)
    await kess.click("Roll")
    await kess.slash("scene leave")
    await gm.tool("End the scene", how="is caught")
    assert "🏁 1 escaped, 1 caught" in server.board.text and "**Kess** escaped" in server.board.text
    assert "- Quarry: Bram on 0 (caught), Kess on 5 (escaped)" in (await gm.slash("scene log")).message.file.decode()


async def test_a_battles_log_has_its_map_its_holders_and_those_who_were_removed(server):
    gm = server.gm
    await battle(server)
    await gm.tool("Add someone", players=[server.bram], npcs="Nyx")
    await gm.tool("Remove someone", seat="Bram")
    await gm.tool("Correct control", segment="Slag Heap", holder="Players")
    await gm.tool("Victory and terms", turn_limit="7", foothold=False)
    assert "Turn limit: 5 → **7**. Key segments: need a foothold → **open to attack**." in server.board.text
    await gm.tool("Remove someone", seat="Nyx")
    await undo(server)
    await gm.slash("scene end")
    log = (await gm.slash("scene log")).message.file.decode()
    assert "- Left or removed: Bram\n- Map: Cinder Crossing." in log
    assert "Slag Heap, High Ground: unheld at the start, Players at the end" in log


@pytest.mark.parametrize(
    ("start", "options", "command", "cause"),
    [
        ("battle start", {}, "scene skip", "hasn't begun yet"),
        ("encounter start", {}, "scene leave", "You aren't in this scene"),
        ("pursuit start", {"autopilot": True}, "scene skip", "practice game"),
    ],
)
async def test_what_was_never_possible_is_refused_for_its_own_reason(server, start, options, command, cause):
    await server.gm.slash(start, **options)
    assert cause in (await server.gm.slash(command)).refusal


async def test_a_control_that_is_closed_says_what_closed_it(server):
    gm, kess = server.gm, server.kess
    await gm.slash("pursuit start")
    board, join = server.board, server.board.control("Join the pursued")
    await kess.use(board, join)
    await gm.click("Begin")
    assert "has already begun. Press Ask to join" in (await server.bram.use(board, join)).refusal
    board, roll = server.board, server.board.control("Roll")
    await (await kess.click("Spend Chronicle Point")).submit(description="Cargo", skill="Piloting")
    await gm.slash("scene skip")
    assert "nobody to skip. The scene is waiting for a GM to rule" in (await gm.slash("scene skip")).refusal
    await undo(server, times=2)
    assert "a GM has used undo since" in (await kess.use(board, roll)).refusal
    await gm.tool("Remove someone", seat="Hunter")
    assert "A side has nobody on it" in (await kess.use(board, roll)).refusal
