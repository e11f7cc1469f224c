"""Importing and exporting through the real commands."""

from tests.support.play import pursuit


async def preview(user, text, **options):
    return await user.slash("character import", file=("cast.csv", text.encode()), **options)


async def import_roster(user, text, **options):
    return await confirm(user, await preview(user, text, **options))


async def confirm(user, shown):
    await user.click("Import", shown.message)
    return shown.text


def files(server, result):
    cdn = server.env.backend.cdn
    return {each["filename"]: cdn.get(each["url"]).decode("utf-8-sig") for each in result.message.stored.attachments}


def guards(start, stop):
    return "Name,Aid\n" + "".join(f"Guard {number},4\n" for number in range(start, stop))


async def test_a_new_gm_previews_imports_and_exports(server):
    gm, kess = server.gm, server.kess
    await kess.slash("character list")
    assert list(files(server, await gm.slash("character export"))) == ["armournaut.csv", "cofd.csv", "c22.csv"]
    shown = await preview(gm, "Name,Player,Piloting,Notes\n=SUM(A1),,9,boss\nKestrel,@kess,8,")
    assert shown.message.private
    for part in ("2 new", "**=SUM(A1)** (new, NPC) Piloting 9", f"(new, <@{kess.id}>)", "“Notes”", "makes you its GM"):
        assert part in shown.text
    assert "No characters yet" in (await gm.slash("character list")).text
    assert "Imported: 2 new" in await confirm(gm, shown)
    assert "Piloting **8**" in (await kess.slash("character show")).text
    [exported] = files(server, await gm.slash("character export")).values()
    assert "'=SUM(A1),NPC," in exported and f"Kestrel,Kess ({kess.id})," in exported
    again = await preview(gm, exported)
    assert "Nothing to change" in again.text and again.message.labels == []

    other = server.guild.create_text_channel("other")
    await import_roster(gm, exported, at=other)
    assert list(files(server, await gm.slash("character export", at=other)).values()) == [exported]
    assert "Kestrel" in (await kess.slash("character show", at=other)).text


async def test_a_mistake_or_a_cancel_changes_nothing(server):
    gm = server.gm
    assert "Row 3, column B (Aid)" in (await preview(gm, "Name,Aid\nA,1\nB,lots")).refusal
    shown = await preview(gm, "Name,Aid\nA,1")
    button = shown.message.control("Import")
    await gm.click("Cancel", shown.message)
    assert "used or replaced" in (await gm.use(shown.message, button)).refusal
    assert "No characters yet" in (await gm.slash("character list")).text


async def test_players_import_and_export_only_their_own(server):
    gm, kess = server.gm, server.kess
    await gm.slash("character create", name="Boss", pools="Aid 9", npc=True)
    await server.bram.slash("character create", name="Bear", pools="Aid 2")
    assert "1 new and 1 unchanged" in await import_roster(kess, "Name,Aid\nKestrel,3\nBear,2")
    [exported] = files(server, await kess.slash("character export")).values()
    assert [line.split(",")[0] for line in exported.splitlines()] == ["Name", "Kestrel"]
    assert "player or a GM" in (await preview(kess, "Name,Aid\nBear,3")).refusal
    assert "Only a GM" in (await preview(kess, "Name,Aid,Player\nMole,3,NPC")).refusal
    right, wrong = [(await preview(kess, f"Name,Aid\nBoss,{guess}")).refusal for guess in (9, 1)]
    assert right == wrong


async def test_a_preview_that_is_out_of_date_is_shown_again(server):
    kess = server.kess
    await kess.slash("character create", name="Kestrel", pools="Dex 2")
    shown = await preview(kess, "Name,Dex\nKestrel,4")
    assert "Dexterity 2 → 4" in shown.text
    await kess.slash("character edit", pools="Dex 3, Lethal 1")
    fresh = await confirm(kess, shown)
    assert "nothing was imported" in fresh and "Dexterity 3 → 4" in fresh
    await confirm(kess, shown)
    sheet = (await kess.slash("character show")).text
    assert "Dexterity **4**" in sheet and "1 lethal" in sheet


async def test_a_gm_who_lost_the_role_cannot_confirm(server):
    gm = server.gm
    await gm.slash("campaign add-gm", user=server.bram)
    shown = await preview(gm, "Name,Aid\nBoss,3")
    await server.bram.slash("campaign remove-gm", user=gm)
    assert "Only a GM" in (await gm.click("Import", shown.message)).refusal


async def test_an_import_reaches_a_live_board_but_moves_no_seat(server):
    gm, kess = server.gm, server.kess
    await kess.slash("character create", name="Kestrel", pools="Piloting 8")
    await server.bram.slash("character list")
    await pursuit(server)
    await import_roster(gm, "Name,Piloting\nKestrel,3")
    assert "**Kestrel**, Piloting 3" in server.board.text
    assert "is in a scene" in (await preview(gm, "Name,Player\nKestrel,Bram", game="armournaut")).refusal


async def test_a_character_changes_hands(server):
    gm, kess = server.gm, server.kess
    await kess.slash("character create", name="Kestrel")
    await server.bram.slash("character list")
    await import_roster(gm, "Name,Player\nKestrel,Bram", game="armournaut")
    assert "Kestrel" in (await server.bram.slash("character show")).text
    assert "aren't playing a character" in (await kess.slash("character show")).refusal


async def test_a_full_campaign(server):
    gm = server.gm
    shown = await preview(gm, guards(0, 500))
    assert files(server, shown)["changes.txt"].count("(new, NPC) Aid 4") == 500
    await confirm(gm, shown)
    await import_roster(gm, guards(500, 1000))
    assert "at most 1,000" in (await preview(gm, guards(999, 1001))).refusal
    assert "at most 1,000" in (await server.kess.slash("character create", name="Late")).refusal
    assert "Imported: 1 changed" in await import_roster(gm, "Name,Aid\nGuard 7,5")
    exported = files(server, await gm.slash("character export")).values()
    assert ["500 unchanged" in (await preview(gm, each)).text for each in exported] == [True, True]
    assert await gm.complete("character show", "name", "998") == ["Guard 998"]
    assert "Did you mean Guard 998" in (await gm.slash("character show", name="Gaurd 998")).refusal


async def test_a_player_has_room_for_25(server):
    await server.gm.slash("campaign add-gm", user=server.gm)
    assert "Kess would have 26" in (await preview(server.kess, guards(0, 26))).refusal
    await import_roster(server.kess, guards(0, 25))
    assert "at most 25" in (await server.kess.slash("character create", name="More")).refusal
