"""Timing each slash command and autocomplete, and the buttons and forms that they lead to."""

from collections.abc import Iterator
from typing import Any

from benchmarks import stock
from benchmarks.stopwatch import Stopwatch
from tests.loopback.person import Person, a_channel, a_file, a_role

_REPEATS = 5
_SUBCOMMAND = 1
_SEGMENTS = "\n".join(f"Ridge {n}, High Ground, {'players' if n < 7 else 'enemy'}" for n in range(1, 13))
_LOOKS = ("scene show", "scene log", "campaign show", "campaign dice", "chronicle show", "character list")


async def in_a_long_scene(watch: Stopwatch, table: Any) -> None:
    gm, player, slash = table.gm, table.player, watch.slash
    stand_in = Person(table.discord, "Bram", table.channel_id)
    for _ in range(_REPEATS):
        for command in _LOOKS:
            await slash(gm, command)
        await watch.time("/scene show, in a DM", player.slash("scene show", at=player.id))
        await watch.click(gm, "scene undo", await slash(gm, "scene undo"), "Undo")
    for _ in range(_REPEATS):
        await slash(gm, "scene remind", hours=12)
        await slash(gm, "scene pause")
        await slash(gm, "scene resume")
        await slash(gm, "scene autopilot")
        await slash(gm, "scene autopilot", enabled=False)
        await slash(gm, "scene give-seat", player=player, to=stand_in)
        await slash(gm, "scene give-seat", player=stand_in, to=player)
    await slash(gm, "scene skip")
    await slash(player, "scene leave")
    await watch.time("/scene end", gm.slash("scene end"), may_be_refused=True)


async def outside_scenes(watch: Stopwatch, table: Any, characters: int) -> None:
    table.gm.manages = True
    for repeat in range(_REPEATS):
        await _characters(watch, table, stock.roster(characters, seed=repeat + 1))
        await _campaign(watch, table)
        await _maps(watch, table)
        await _loose(watch, table)
        await _autocomplete(watch, table)


async def deleting(watch: Stopwatch, table: Any) -> None:
    for person, command, label in (
        (table.player, "character forget-me", "Forget"),
        (table.gm, "campaign delete", "Delete"),
    ):
        await watch.click(person, command, await watch.slash(person, command), label)


def untimed(watch: Stopwatch) -> list[str]:
    return [f"/{name}" for name, _ in _listed(watch.discord) if f"/{name}" not in watch.times]


async def _characters(watch: Stopwatch, table: Any, roster: bytes) -> None:
    gm, player, slash = table.gm, table.player, watch.slash
    await slash(player, "character create", name="Spike", pools="Piloting 8, Stealth 7")
    await slash(player, "character edit", pools="Dex 3, Drive 2")
    form = await player.slash("character edit", game="armournaut")
    await watch.time("/character edit, its form", player.submit(form, pools="Piloting 9"))
    await slash(player, "character show")
    await slash(player, "character use", name="Spike")
    await slash(player, "character delete", name="Spike")
    await slash(gm, "character export")
    preview = await slash(gm, "character import", file=a_file(table.discord, roster))
    await watch.click(gm, "character import", preview, "Import")


async def _campaign(watch: Stopwatch, table: Any) -> None:
    gm, player, slash, discord = table.gm, table.player, watch.slash, table.discord
    await slash(gm, "campaign settings", tier=2)
    await slash(gm, "campaign add-gm", user=player)
    await slash(gm, "campaign remove-gm", user=player)
    await slash(gm, "campaign gm-role", role=a_role(discord))
    await slash(gm, "campaign gm-role")
    await slash(gm, "campaign list")
    other = await a_channel(discord)
    await slash(gm, "campaign attach", channel=other)
    await slash(gm, "campaign detach", channel=other)
    await slash(player, "campaign dms", enabled=True)
    await slash(player, "campaign reminders", enabled=True)
    await watch.click(player, "campaign history", await slash(player, "campaign history"), "Older")
    stranger = Person(discord, "Oda", discord.new_channel(parent_id=table.games[0].channel_id))
    await watch.time("/campaign history, by a newcomer", stranger.slash("campaign history"))
    exported = await slash(gm, "campaign export")
    stranger.channel_id = discord.new_channel()
    preview = await slash(stranger, "campaign import", file=a_file(discord, exported.upload))
    await watch.click(stranger, "campaign import", preview, "Import")
    await slash(gm, "chronicle award", player=player)
    await slash(player, "chronicle spend", reason="A lucky break")
    await slash(gm, "chronicle set", amount=5)
    await slash(gm, "chronicle refresh")


async def _maps(watch: Stopwatch, table: Any) -> None:
    for kind, fields in (("battle", {"segments": _SEGMENTS}), ("encounter", {"layout": "26 x 26"})):
        form = await watch.slash(table.gm, f"{kind} map")
        await watch.time(f"/{kind} map, its form", table.gm.submit(form, name="Ours", **fields))
        await watch.slash(table.gm, f"{kind} maps")
        await watch.slash(table.gm, f"{kind} delete-map", name="Ours")


async def _loose(watch: Stopwatch, table: Any) -> None:
    await watch.slash(table.player, "help")
    await watch.time("/help, a topic", table.player.slash("help", topic="killbox"))
    for dice in (6, 10):
        pool = table.rng.randint(20, 30)
        await watch.slash(table.player, "roll", pool=f"{pool}d{dice}")
        await watch.slash(table.player, "odds", pool=pool, dice=dice, against=table.rng.randint(20, 30))


async def _autocomplete(watch: Stopwatch, table: Any) -> None:
    await table.start("encounter", map="26 x 26", npcs="Guard x2")
    for command, options in _listed(table.discord):
        for name in (each["name"] for each in options if each.get("autocomplete")):
            for typed in ("", "e", "zzz"):
                await watch.time(f"/{command}, typing {name}", table.gm.slash(command, typing=name, **{name: typed}))
    await watch.slash(table.gm, "encounter move", place="A1", token="Guard 2")
    await watch.slash(table.gm, "scene end")


def _listed(discord: Any) -> Iterator[tuple[str, list[Any]]]:
    """Each command that the bot gave to Discord, with its options."""
    for top in discord.commands:
        options = top.get("options", [])
        if options and options[0]["type"] == _SUBCOMMAND:
            yield from ((f"{top['name']} {each['name']}", each.get("options", [])) for each in options)
        else:
            yield top["name"], options
