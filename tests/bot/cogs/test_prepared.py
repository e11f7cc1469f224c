"""Prepared scenes through the real commands."""

import json

import pytest

from engine.campaign import prepared
from engine.campaign.file import reading
from engine.refusal import Refusal
from engine.service import imports
from tests.support.play import pursuit, undo
from tests.support.random_play import GM, caller


async def prepare(server, kind, name="Ambush", **options):
    return (await server.gm.slash(f"{kind} start", prepare=name, **options)).message


async def opened(server, name="Ambush"):
    return (await server.gm.slash("prepared show", name=name)).message


async def tool(server, label, **answers):
    """Use a GM tool on the prepared scene's card."""
    panel = (await server.gm.click("GM tools", await opened(server))).message
    await (await server.gm.click(label, panel)).submit(**answers)


async def go_ahead(server, result):
    return await server.gm.click("Go ahead", result.message)


@pytest.mark.parametrize(
    ("kind", "options", "shown"),
    [
        ("pursuit", {"tier": 4, "role": "pursuer"}, "Pursued: **Hound**"),
        ("battle", {"map": "Glasswater Station", "turns": 3}, "Glasswater Station"),
        ("encounter", {"scale": "combat", "goal": "Hold the door"}, "Hold the door"),
    ],
)
async def test_a_scene_is_prepared_privately_while_another_runs_and_started_with_one_command(
    server, kind, options, shown
):
    await pursuit(server)
    before = server.story
    draft = await prepare(server, kind, npcs="Hound", **options)
    assert draft.private and server.story == before
    assert (
        not {"Begin", "Join", "Leave", "Seat the party", "Ask to join"} & set(draft.labels) and "⏳" not in draft.text
    )
    assert "already running" in (await server.gm.slash("prepared start", name="Ambush")).refusal
    await server.gm.slash("scene end")
    await server.restart()
    assert (await server.gm.slash("prepared start", name=" ambush ", player=server.kess)).message.private
    assert shown in server.board.text and "Set-up" not in server.board.text and "Kess" in server.story


async def test_its_card_changes_it_and_undo_takes_a_change_back(server):
    gm = server.gm
    draft = await prepare(server, "encounter", scale="combat", npcs="Guard")
    await (await gm.click("Add someone", draft)).submit(npcs="Hound")
    assert "holds no players" in (await (await gm.click("Add someone", draft)).submit(players=[server.kess])).refusal
    await tool(server, "Place a token", seat="Hound", to="E4")
    await tool(server, "Remove someone", seat="Guard")
    panel = (await gm.click("GM tools", await opened(server))).message
    assert "End the scene" not in panel.labels
    await go_ahead(server, await gm.click("Undo", panel))
    await gm.slash("prepared start", name="Ambush")
    await server.kess.click("Join")
    assert "Set-up" in server.board.text and "Guard" in server.board.text and "Hound · E4" in server.board.text


async def test_a_live_set_up_is_saved_without_its_players_or_what_was_undone(server):
    gm = server.gm
    await gm.slash("pursuit start", opponent=server.bram, npcs="Ace")
    await server.kess.click("Join the pursued")
    await gm.tool("Add someone", npcs="Hound", players=[server.user("Oda")], side="ursuer")
    await gm.tool("Change pool", seat="Hound", skill="Piloting", pool="11")
    await gm.tool("Change pool", seat="Ace", skill="Piloting", pool="9")
    await gm.tool("Change pool", seat="Kess", skill="Piloting", pool="2")
    await gm.tool("Add someone", npcs="Mistake", side="ursuer")
    await undo(server)
    await gm.click("Begin")
    saved = (await gm.slash("prepared save", name="Ambush")).text
    assert "Left out" in saved and not any(each in saved for each in ("Kess", "Bram", "Oda", "Mistake"))
    await gm.slash("scene end")
    await gm.slash("prepared start", name="Ambush", player=server.kess)
    assert "**Kess**, Piloting 6" in server.board.text and "**Ace**, Piloting 9" in server.board.text
    await gm.pick("Take this round", "Hound")
    assert "**Hound**, Piloting 11" in server.board.text


async def test_nothing_is_replaced_or_deleted_unseen_and_players_learn_nothing(server):
    gm, kess = server.gm, server.kess
    old = await prepare(server, "pursuit", npcs="Assassin")
    asked = await gm.slash("battle start", prepare="AMBUSH")
    assert "Replace the prepared pursuit Ambush?" in asked.text and "Assassin" in asked.text
    await go_ahead(server, asked)
    assert "replaced or deleted" in (await gm.click("Add someone", old)).refusal
    for command in ("start", "show", "save", "delete"):
        assert "Only a GM" in (await kess.slash(f"prepared {command}", name="Ambusj")).refusal
    assert "Only a GM" in (await kess.slash("pursuit start", autopilot=True, prepare="Mine")).refusal
    assert await kess.complete("prepared start", "name", "") == []
    assert await gm.complete("prepared start", "name", "am") == ["AMBUSH"]
    await go_ahead(server, await gm.slash("prepared delete", name="Ambush"))
    assert "No scene is prepared" in (await gm.slash("prepared show")).text


async def test_what_would_be_refused_at_a_start_is_refused_here_and_so_is_too_much(server, monkeypatch):
    monkeypatch.setattr(prepared, "MAX_PREPARED", 1)
    monkeypatch.setattr(prepared, "MAX_CHOICES", 0)
    slash = server.gm.slash
    assert "Did you mean Glasswater" in (await slash("battle start", map="Glaswater Station", prepare="A")).refusal
    assert "holds no players" in (await slash("battle start", player=server.kess, prepare="A")).refusal
    assert "can't be empty" in (await slash("battle start", prepare="\u200b")).refusal
    draft = await prepare(server, "battle")
    assert "at most 1 prepared" in (await slash("battle start", prepare="Another")).refusal
    assert "0 changes" in (await (await server.gm.click("Add someone", draft)).submit(npcs="Vex")).refusal


async def test_a_map_or_an_npc_that_has_gone_is_named_before_it_starts(server):
    gm = server.gm
    await gm.slash("character create", name="Vex", pools="Health 9, Climb +1", npc=True)
    await (await gm.slash("encounter map")).submit(name="Lair", layout="Den - Hoard")
    await prepare(server, "encounter", map="Lair", npcs="Vex", goal="Steal the egg")
    await gm.slash("encounter delete-map", name="Lair")
    await gm.slash("character edit", name="Vex", rename="Morrow")
    asked = await gm.slash("prepared start", name="Ambush", player=server.kess)
    assert "isn't a map here" in asked.text and "The sheet of Vex" in asked.text
    await go_ahead(server, asked)
    assert "Steal the egg" in server.board.text


async def test_a_forgotten_users_name_leaves_its_prose_and_no_npc_is_renamed(server):
    await server.kess.slash("chronicle show")
    await prepare(server, "encounter", "Kess in peril", goal="Rescue Kess", npcs="Kess")
    await server.kess.click("Forget me", (await server.kess.slash("character forget-me")).message)
    text = (await opened(server, "Someone in peril")).text
    assert "Rescue Someone" in text and text.count("Kess") == 1


async def test_they_travel_in_a_campaign_file_with_the_maps_and_npcs_that_they_name(server):
    gm, other = server.gm, server.guild.create_text_channel("elsewhere")
    await gm.slash("character create", name="Vex", pools="Health 9, Climb +1", npc=True)
    await (await gm.slash("encounter map")).submit(name="Lair", layout="Den - Hoard")
    await prepare(server, "encounter", map="Lair", npcs="Vex", goal="Steal the egg")
    await tool(server, "Place a token", to="Hoard")
    data = (await gm.slash("campaign export")).message.file
    await gm.slash("pursuit start", prepare="Ambush", npcs="Assassin", at=other)
    preview = (await gm.slash("campaign import", file=("campaign.json", data), at=other)).message
    assert "Replaced prepared scenes (1)" in preview.text and "Assassin" in preview.text
    await gm.click("Import", preview)
    assert (await gm.slash("campaign export", at=other)).message.file.count(b"Steal the egg") == 1
    await gm.slash("prepared start", name="Ambush", at=other)
    assert "Steal the egg" in server.board_in(other).text
    again = (await gm.slash("campaign import", file=("campaign.json", data), at=other)).text
    assert "nothing that would change" in again
    await gm.slash("encounter delete-map", name="Lair")
    assert "Prepared scene “Ambush”" in (await gm.slash("campaign export")).text


@pytest.mark.parametrize(
    ("scene", "cause"),
    [
        ({"kind": "batle"}, "Did you mean battle"),
        ({"options": {"tier": 99}}, "from 1 to 5"),
        ({"options": {"colour": "red"}}, "isn't an option"),
        ({"options": {"player": {"id": 5, "display_name": "Kess"}}}, "isn't an option"),
        ({"options": {"npcs": "x" * 5000}}, "options"),
        ({"choices": [{"move": "UseMap", "fields": {"name": "Tiny", "segments": "One"}}]}, "segments"),
        ({"choices": [{"move": "UseMap", "fields": {"kept": 7}}]}, "UseMap"),
        ({"choices": [{"move": "SetPool", "fields": {"seat": 9, "skill": "Aid", "pool": 3}}]}, "no longer in"),
        ({"choices": [{"move": "Begin"}]}, "Begin"),
        ({"choices": [{"move": "Explode"}]}, "No set-up has such a choice"),
        ({"choices": [{"move": "AddSeats", "fields": {"npcs": "Guard"}}] * 61}, "60 changes"),
    ],
)
def test_one_in_a_file_is_checked_like_typed_input(tx, scene, cause):
    scenes = [{"name": "Ambush", "kind": "battle", **scene}]
    data = json.dumps({"format": "setpiece-campaign", "version": 1, "prepared_scenes": scenes}).encode()
    with pytest.raises(Refusal, match=cause):
        contents = reading.read(data)
        imports.check(tx, caller(GM), contents, contents.prepared[0])
