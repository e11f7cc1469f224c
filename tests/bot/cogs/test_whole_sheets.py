"""Bringing a whole Chronicles character in through the real commands, and keeping it."""

from tests.support.actors import actor, item

ADA = """Name: Ada Quill
Virtue: Sly
Int 2, Wits 3, Res 2, Str 2, Dex 3, Sta 2, Pre 2, Man 2, Com 3
Drive 4 (Motorcycles, 1920s), Athletics 2
Merits: Fleet of Foot 2, Contacts (Police) 1
Vehicle: Bess (van)
Secret: She sold out Bram.
"""
STORY = "\n\n".join(f"Chapter {n}. " + "It rained 😀 all night. " * 25 + "The end." for n in range(25))


async def paste(user, text, **options):
    return await (await user.slash("character create", **options)).submit(pools=text)


async def upload(user, text, name="sheet.md", **options):
    return await user.slash("character import", file=(name, text.encode()), **options)


async def imported(user, shown, label="Import"):
    await user.click(label, shown.message)
    return shown.text


async def test_a_pasted_sheet_is_shown_asked_about_and_saved(server):
    kess = server.kess
    shown = await paste(kess, f"{ADA}Brawl: 00\nLarcenny 1")
    for part in ("Import Ada Quill?", "Drive **4**", "Speed 12", "Kept only as notes", "Virtue: Sly", "“Brawl: 00”"):
        assert part in shown.text
    assert shown.message.private and "Import" not in shown.message.labels
    stale = shown.message.control("Brawl 0")
    await kess.click("Brawl 2", shown.message)
    assert "used or replaced" in (await kess.use(shown.message, stale)).refusal
    await kess.click("Larceny 1", shown.message)
    assert "No characters yet" in (await kess.slash("character list")).text
    saved = await imported(kess, shown)
    assert all(part in saved for part in ("Imported", "Brawl **2**", "Larceny **1**", "Drive (Motorcycles, 1920s)"))
    assert "sold out" in (await kess.slash("character show")).text
    theirs = (await server.bram.slash("character show", name="Ada Quill")).text
    assert "Fleet of Foot 2" in theirs and "sold out" not in theirs
    assert "Did you mean Athletics" in (await kess.slash("character edit", pools="Atheltics 3")).refusal


async def test_a_name_is_asked_for_and_others_characters_are_safe(server):
    gm, kess = server.gm, server.kess
    assert "NPC" in await imported(gm, await upload(gm, ADA), "Import as an NPC")
    shown = await upload(kess, ADA)
    assert "is taken" in shown.text and shown.message.labels == ["Name", "Cancel"]
    await (await kess.click("Name", shown.message)).submit(name="Ada Two")
    assert shown.message.labels == ["Import", "Change the name", "Cancel"]
    assert "Name: Ada Quill" in await imported(kess, shown)
    assert "Only a GM" in (await paste(kess, ADA, npc=True)).refusal
    assert "Edda Voss" in await imported(kess, await upload(kess, actor(item("merit", "Giant", rating=3)), "e.json"))


async def test_a_sheet_that_replaces_one_shows_what_goes_and_keeps_wounds(server):
    kess = server.kess
    await imported(kess, await paste(kess, ADA))
    await kess.slash("chase start", player=kess)
    shown = await (await kess.slash("character edit")).submit(
        pools=ADA.replace(", Athletics 2", "").replace("Bram", "Vex")
    )
    assert "Athletics 2 → **0**" in shown.text
    await kess.slash("character edit", pools="Lethal 2")
    assert "changed after the last preview" in await imported(kess, shown)
    assert "2 lethal" in await imported(kess, shown)
    assert "sold out" not in server.story


async def test_the_longest_notes_survive_forms_rosters_and_campaign_files(server):
    gm = server.gm
    await imported(gm, await upload(gm, f"{ADA}\n{STORY}"), "Import as an NPC")

    async def kept(**where):
        shown = await gm.slash("character show", name="Ada Quill", **where)
        return shown.text, shown.message.file

    before = await kept()
    assert STORY in before[1].decode() and len(STORY) > 14_000
    assert "Nothing changed" in (await (await gm.slash("character edit", name="Ada Quill")).submit()).text
    card = (await gm.slash("character show", name="Ada Quill")).message
    form, late = await gm.click("Edit notes", card), await gm.click("Edit notes", card)
    for command, name in (("character", "cast.csv"), ("campaign", "campaign.json")):
        file, other = (await gm.slash(f"{command} export")).message.file, server.guild.create_text_channel(command)
        await imported(gm, await gm.slash(f"{command} import", file=(name, file), at=other))
        assert await kept(at=other) == before
    await form.submit(notes0="A new start.")
    assert "Someone changed these notes" in (await late.submit(notes0="Another.")).refusal
    notes = (await kept())[1].decode("utf-8-sig")
    assert notes.startswith("A new start.") and notes.endswith(STORY[-2000:])
    assert STORY[-2000:] in (await gm.slash("character delete", name="Ada Quill")).message.file.decode()


async def test_forgetting_takes_a_name_out_of_others_notes(server):
    kess, bram = server.kess, server.bram
    await imported(kess, await paste(kess, ADA))
    await bram.slash("character create", name="Zoë", pools="Dex 3, Notes: Owes Ada Quill.")
    await kess.slash("character edit", pools="Note: Zoë knows.")
    await bram.click("Forget", (await bram.slash("character forget-me")).message)
    shown = (await kess.slash("character show")).text
    assert "She sold out Someone." in shown and "Someone knows." in shown and "Fleet of Foot 2" in shown


async def test_specialties_and_the_sheets_dice_in_loose_rolls(server):
    kess = server.kess
    assert "5d6" in (await kess.slash("odds", pool=5)).text
    await imported(kess, await paste(kess, ADA))
    assert "5d10" in (await kess.slash("odds", pool=5)).text
    assert "5d6" in (await kess.slash("odds", pool=5, dice=6)).text
    assert await kess.complete("roll", "specialty", "mo") == ["Motorcycles"]
    assert "+ 1 Motorcycles = 8 dice" in (await kess.slash("roll", pool="Dex + Drive", specialty="motorcycle")).text
    assert (
        "+ 1 1920s + 1 Motorcycles = 9 dice" in (await kess.slash("roll", pool="Dex + Drive (1920s, Motorcycles)")).text
    )
    assert "name it: Motorcycles, 1920s" in (await kess.slash("roll", pool="Dex + Drive")).text
    await server.gm.slash("chase start")
    assert "5d10" in (await server.bram.slash("odds", pool=5, difficulty=2)).text
