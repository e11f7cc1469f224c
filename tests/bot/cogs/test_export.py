import json

from sqlalchemy import func, select

from engine.campaign.characters import MAX_CHARACTERS
from engine.campaign.file import layout
from engine.campaign.file.reading import read
from engine.service.maps import MAX_KEPT
from engine.store.tables import ledger, purses
from tests.engine.campaign.test_campaign_file import SAMPLE
from tests.support.play import pursuit


async def export(server, **options):
    message = (await server.gm.slash("campaign export", **options)).message
    assert message.private and "⚠️" not in message.text
    return server.env.backend.cdn.get(message.stored.attachments[0]["url"])


async def preview(server, data, **options):
    data = data if isinstance(data, bytes) else json.dumps(data).encode()
    return await server.gm.slash("campaign import", file=("campaign.json", data), **options)


async def bring_in(server, data, **options):
    shown = (await preview(server, data, **options)).message
    await server.gm.click("Import", shown)
    assert "Imported" in shown.text


async def ledger_adds_up(server):
    sums = select(ledger.c.campaign_id, ledger.c.purse, func.sum(ledger.c.amount)).group_by("campaign_id", "purse")
    added, kept = await server.bot.database.run(lambda tx: [set(tx.execute(each)) for each in (sums, select(purses))])
    return added == kept


async def test_an_import_is_shown_first_and_comes_back_out_the_same(server):
    shown = (await preview(server, SAMPLE)).message
    assert shown.private
    assert all(each in shown.text for each in ("New characters (2):** Captain Vex, Éowyn", "**Zoë** 1", "Tier 4"))
    assert "No characters" in (await server.gm.slash("character list")).text
    assert "Vault" not in (await server.gm.slash("battle maps")).text
    button = shown.control("Import")
    await server.gm.use(shown, button)
    assert "used or replaced" in (await server.gm.use(shown, button)).refusal
    assert read(await export(server)) == read(SAMPLE)
    assert "Vex" not in (await server.kess.slash("character list")).text
    assert "nothing that would change" in (await preview(server, SAMPLE)).text


async def test_an_import_shows_what_it_would_wipe_and_keeps_an_edit_made_since(server):
    gm = server.gm
    for name in ("Nyx", "Orla"):
        await gm.slash("character create", name=name, pools="Dex 3, Athletics 2", npc=True)
    data = await export(server)
    await gm.slash("character edit", name="Nyx", pools="Lethal 2, Experiences 4")
    shown = (await preview(server, data)).message
    assert (
        "Replaced characters (1):** Nyx" in shown.text
        and "Lethal 2 →" in shown.text
        and "Experiences 4 →" in shown.text
    )
    await gm.slash("character edit", name="Orla", pools="Dex 5")
    await gm.click("Import", shown)
    assert "nothing was imported" in shown.text and "Dexterity 5 → 3" in shown.text
    assert "Dexterity **5**" in (await gm.slash("character show", name="Orla")).text
    await gm.click("Import", shown)
    assert await export(server) == data


async def test_a_played_campaign_moves_without_its_secrets(server, monkeypatch):
    gm, kess, other = server.gm, server.kess, server.guild.create_text_channel("other")
    monkeypatch.setattr("engine.service.exports.LEDGER_ENTRIES", 2)
    await kess.slash("character create", name="Kestrel", pools="Piloting 9")
    await gm.slash("chronicle award", player=kess, amount=3)
    await kess.slash("chronicle spend", reason="A bribe")
    await gm.slash("encounter start", player=kess, at=await server.thread())
    await pursuit(server)
    before = await export(server)
    await kess.click("Roll")
    await kess.claim()
    assert await export(server) == before
    for command, options in (("export", {}), ("import", {"file": ("campaign.json", before)})):
        assert "Only a GM" in (await kess.slash(f"campaign {command}", **options)).refusal
    await kess.slash("character edit", pools="Piloting 8")
    assert "running scene" in (await preview(server, before)).refusal

    await gm.slash("chronicle set", amount=7, at=other)
    await bring_in(server, before, at=other)
    assert read(await export(server, at=other)).characters == read(before).characters
    await pursuit(server, at=other)
    assert all(each in server.board_in(other).text for each in ("GM 3, Kestrel 4", "Piloting 9"))
    assert "Earlier changes" in (await gm.slash("chronicle show", at=other)).text
    assert await ledger_adds_up(server)


async def test_an_import_that_can_t_be_done_whole_changes_nothing(server, monkeypatch):
    shown = (await preview(server, SAMPLE)).message
    await server.gm.slash("character create", name="Captain Vex", npc=True)
    before = await export(server)
    assert "nothing was imported" in (await server.gm.click("Import", shown)).text
    file = json.loads(SAMPLE)
    maps = [{"name": f"Map {number}", "layout": ["3 legs"]} for number in range(MAX_KEPT + 1)]
    crowd = [{"name": f"Guard {number}"} for number in range(MAX_CHARACTERS)]
    for changes, message in (
        ({"encounter_maps": maps}, "at most 20 maps"),
        ({"characters": crowd, "players": []}, "would make 1,001"),
        (
            {"characters": [*file["characters"][1:], {"name": "captain vex", "player": file["players"][0]["id"]}]},
            "else's",
        ),
    ):
        assert message in (await preview(server, file | changes)).refusal
    monkeypatch.setattr("discord.Attachment.read", None)
    monkeypatch.setattr(layout, "MAX_BYTES", len(SAMPLE) - 1)
    assert "at most" in (await preview(server, SAMPLE)).refusal
    assert await export(server) == before


async def test_a_campaign_at_its_limits_moves(server):
    file = json.loads(SAMPLE)
    skills = [
        f"{'Skill ' + letter * 26}: under {'G' * 32}, +20, 2 actions, weapon, 60 m, 9 links"
        for letter in "abcdefghijklmnopqr"
    ]
    resistances = [f"Resist {letter * 32}" for letter in "abcdefghijkl"]
    longest = ["Deck: 10H x54, red joker x52, 2S x2", f"{'G' * 32}: red", *skills, *resistances]
    file["characters"] += [{"name": f"Guard {number}"} for number in range(MAX_CHARACTERS - 2)]
    file["characters"][0]["sheets"]["c22"] = longest
    file["encounter_maps"] = [{"name": f"Map {n}", "layout": ["26 x 26 A1-Y26"]} for n in range(MAX_KEPT)]
    await bring_in(server, file)
    data, other = await export(server), server.guild.create_text_channel("other")
    await bring_in(server, data, at=other)
    assert await export(server, at=other) == data
    assert len(json.loads(data)["characters"]) == MAX_CHARACTERS
