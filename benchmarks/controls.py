"""Timing each button, menu and form of each kind of scene, by playing and pressing whatever has been timed least."""

import asyncio
from collections import Counter
from typing import Any

from benchmarks.stopwatch import Stopwatch
from engine.kinds import KINDS
from tests.loopback.channels import MODAL
from tests.loopback.table import FORWARD
from tests.support.messages import controls_of

_PRESSES, _PRESSES_A_GAME, _EARLY = 1000, 150, 120
_CROWDS: dict[str, dict[str, Any]] = {
    "pursuit": {"npcs": "Guard x11"},
    "battle": {"map": "Siege of Harrow Gate", "commanders": 11},
    "chase": {"npcs": "Guard x9"},
    "encounter": {"map": "26 x 26", "npcs": "Guard x18: 3"},
}
_ON_ZONES = ("searching", "travel")
_SCALES = ("standard", "combat", *_ON_ZONES)
_RARELY = ("End", "Leave", "Remove", "SetAutopilot")  # a game needs time to get anywhere

_Offer = tuple[Any, Any, Any]  # who could press it, its message, and the control


async def press_everything(watch: Stopwatch, table: Any, *, crowded: bool) -> None:
    for kind in KINDS:
        pressed: Counter[str] = Counter()
        while pressed.total() < _PRESSES:
            options: dict[str, Any] = {**_CROWDS[kind]} if crowded else {}
            if kind == "encounter":
                options |= {"scale": table.rng.choice(_SCALES), "progress": "4 of 6"}
                options |= {"map": None} if options["scale"] in _ON_ZONES else {}
            options |= {"danger": 3} if kind == "chase" else {}
            options |= {"player": None} if len(table.games) % 3 == 0 else {}
            await table.gm.slash("chronicle set", amount=9)
            await table.gm.slash("chronicle set", amount=9, player=table.player)
            await asyncio.sleep(0.1)
            await table.start(kind, **options)
            watch.times[f"/{kind} start"].append(watch.discord.answer_times[-1])
            await _play(watch, table, pressed)


def untimed(watch: Stopwatch) -> list[str]:
    moves = (f"{kind}: {move}" for kind, rules in KINDS.items() for move in rules.moves)
    return [each for each in moves if each not in watch.times]


async def _play(watch: Stopwatch, table: Any, pressed: Counter[str]) -> None:
    kind = table.game.kind
    panel: list[_Offer] = []
    for press in range(_PRESSES_A_GAME):
        if table.finished:
            return
        held_back = [each for each in _RARELY if press < _EARLY and f"{kind}: {each}" in watch.times]
        offers = [each for each in panel if _name(each[2]) not in held_back]
        offers = offers or [each for each in _offers(table) if _name(each[2]) not in held_back]
        if not panel and press % 2:
            offers = [each for each in offers if _name(each[2]) in {*FORWARD[kind], "Begin"}] or offers
        person, message, control = min(offers, key=lambda each: (pressed[_name(each[2])] + 1) * table.rng.random())
        name = _name(control)
        pressed[name] += 1
        value = table.rng.choice(control["options"])["value"] if "options" in control else None
        opens = ", opening its form" if control["custom_id"].startswith("form:") else ""
        made = await watch.time(f"{kind}: {name}{opens}", person.use(message, control, value), may_be_refused=True)
        if made.type == MODAL:
            filled = person.submit_values(made, _fill(table, made.answer["data"]))
            made = await watch.time(f"{kind}: {name}", filled, may_be_refused=True)
        shown = [] if made.refused else made.replies
        panel = [(person, each, control) for each in shown for control in controls_of(each["components"])]
    await table.gm.slash("scene end")


def _fill(table: Any, form: Any) -> dict[str, Any]:
    """Some forms do nothing unless an optional field is given."""
    fields = controls_of(form["components"])
    extra = table.rng.choice(fields)
    asked = {"components": [{**each, "required": each is extra or each.get("required")} for each in fields]}
    return dict(table.fill(asked))


def _offers(table: Any) -> list[_Offer]:
    people = (table.gm, table.player)
    cards = [(person, card) for person in people for card in (table.board.message, *person.dms[-1:])]
    return [(person, card, control) for person, card in cards for control in controls_of(card["components"])]


def _name(control: Any) -> str:
    route, *rest = control["custom_id"].split(":")
    return str(rest[2] if route in ("move", "form") else route)
