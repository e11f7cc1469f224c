"""An actor that Foundry VTT's Chronicles of Darkness system (`mta`) has exported."""

import html
import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from engine.cofd.afflictions import read_name
from engine.cofd.health import Harm
from engine.cofd.merit_text import merit
from engine.cofd.merits import Merit
from engine.cofd.published.reading import Reading
from engine.cofd.sheet import BEATS_PER_EXPERIENCE, NOTES_LIMIT, Advantage, Sheet, Tilt
from engine.cofd.specialty_text import specialty_name
from engine.cofd.traits import Attribute, Skill, Trait
from engine.cofd.typed_numbers import Entry, Tally
from engine.cofd.vehicle_text import Stat, vehicle
from engine.cofd.vehicles import Vehicle
from engine.refusal import Refusal, at
from engine.text import DESCRIPTION_LIMIT, NAME_LIMIT, listed, loose_key, quoted, tidy

MAX_ITEMS = 1000  # and as many effects, or entries of progress

_GROUPS = ("mental", "physical", "social")
_KEYS = {each: each.lower().replace(" k", "K") for each in (*Attribute, *Skill)}
_DERIVED = {
    Advantage.SIZE: "size",
    Advantage.SPEED: "speed",
    Advantage.INITIATIVE: "initiativeMod",
    Advantage.HEALTH: "health",
    Advantage.WILLPOWER: "willpower",
}
_VEHICLE = {Stat.DICE: "diceBonus", Stat.SIZE: "size", Stat.SPEED: "speed", Stat.DURABILITY: "durability"}
_USUAL_MOST, _MOST = 5, 10  # of a trait that effects raise
# Every actor has every template's numbers. These are the ones that each type of character uses.
_OWN_NUMBERS = {
    "mage": "mage_traits mana arcana_gross arcana_subtle",
    "scelesti": "mage_traits mana arcana_gross arcana_subtle",
    "vampire": "vampire_traits vitae disciplines_common disciplines_unique disciplines_own",
    "ghoul": "integrity vitae disciplines_common disciplines_unique disciplines_own",
    "changeling": "changeling_traits glamour clarity",
    "werewolf": "werewolf_traits werewolf_renown essence",
    "demon": "demon_traits aether",
    "hunter": "integrity hunter_traits",
    "sin-eater": "sineater_traits plasm haunts",
}
_SETTINGS = ("scelestiType", "geistId")
_DETAIL = re.compile(r"([^(:]*+)[(:]? ?(.*?)\)?$")


def read_actor(text: str) -> Reading:
    try:
        actor = json.loads(text)
    except json.JSONDecodeError as error:
        raise Refusal(f"That file isn't valid JSON, at line {error.lineno}, column {error.colno}.") from None
    except (ValueError, RecursionError):
        actor = None
    _require_character(actor)
    reading = _Actor(actor).read()
    reading.onto(Sheet())
    return reading


def _require_character(actor: object) -> None:
    if _get(actor, "format") == "setpiece-campaign":
        raise Refusal("That is a whole campaign's file. A GM can import it as a campaign.")
    system, kind = _system(actor), _get(actor, "type")
    if kind in ("ephemeral", "brief_nightmare"):
        raise Refusal("That actor has dice pools, and no Attributes or Skills. Type its sheet, like Pool 6, Speed 12.")
    if not (_get(system, "attributes_physical") or _get(system, "attributes", "physical")):
        raise Refusal("That file isn't an actor from Foundry VTT's Chronicles of Darkness system.")


def _get(data: object, *path: str) -> Any:
    for key in path:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def _system(part: object) -> Any:
    return _get(part, "system") or _get(part, "data")  # as it was called before Foundry 10


def _number(data: object, *path: str) -> int:
    """0 if it isn't there."""
    found = _get(data, *path) or 0
    if isinstance(found, bool | list | dict) or not re.fullmatch(r"[-+]?\d{1,6}(?:\.0)?", str(found), re.ASCII):
        raise Refusal(f"The actor's {'.'.join(path)} should be a whole number.")
    return int(float(found))


def _list(data: object, key: str) -> list[Any]:
    found = _get(data, key) or []
    if not isinstance(found, list) or len(found) > MAX_ITEMS:
        raise Refusal(f"The actor's {key} should be a list of at most {MAX_ITEMS:,}.")
    return found


def _name(part: object) -> str:
    name = _get(part, "name")
    return tidy(name[:DESCRIPTION_LIMIT]) if isinstance(name, str) else ""


def _prose(markup: object) -> str:
    text = markup[: 4 * NOTES_LIMIT] if isinstance(markup, str) else ""
    return html.unescape(re.sub(r"<[^<>]*+>", "", re.sub(r"<br ?/?>|</(?:p|li|h\d|tr)>", "\n", text))).strip()


def _title(key: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", key[:NAME_LIMIT]).capitalize()


class _Actor:
    def __init__(self, actor: object) -> None:
        self._name, self._system = _name(actor), _system(actor)
        self._type = str(_get(self._system, "characterType"))[:NAME_LIMIT].lower()
        self._items = [
            (loose_key(str(_get(each, "type"))), _name(each), _system(each)) for each in _list(actor, "items")
        ]
        self._noted: list[str] = []
        self._warnings: list[str] = []
        self._effects: list[tuple[str, str, Any]] = []  # each with its item's name and the path that it changes
        for kind, name, item in self._items:
            if (_get(item, "effectsActive") or _get(item, "equipped")) and (kind != "form" or self._type == "werewolf"):
                self._effects += ((name, _name(each), each) for each in _list(item, "effects"))
            if len(self._effects) > MAX_ITEMS:
                raise Refusal(f"An actor can have at most {MAX_ITEMS:,} active effects.")

    def read(self) -> Reading:
        traits = {trait: self._trait(trait) for trait in _KEYS if self._path(trait)}
        numbers = dict[Entry, int]([*traits.items(), *self._advantages(traits).items()])
        numbers |= self._tallies(numbers[Advantage.WILLPOWER])
        specialties = {each: self._specialties(each) for each in traits if isinstance(each, Skill)}
        merits, vehicles, tilts, conditions = list[Merit](), list[Vehicle](), list[Tilt](), list[str]()
        for kind, name, item in self._items:
            with at(f"The actor's item {quoted(name)}"):
                if kind == "merit":
                    merits += self._merit(name, _number(item, "rating"))
                elif kind == "vehicle":
                    vehicles += self._vehicle(name, item)
                elif kind == "tilt":
                    tilts += map(Tilt, self._affliction(name, "Tilt"))
                elif kind == "condition":
                    conditions += self._affliction(name, "Condition")
                else:
                    rating = next(filter(None, (_get(item, each) for each in ("rating", "level", "value"))), "")
                    self._noted.append(f"{_title(kind)}: {name} {rating if isinstance(rating, int) else ''}")
        notes = self._notes()
        return Reading(
            self._name if 0 < len(self._name) <= NAME_LIMIT else None,
            numbers,
            specialties,
            tuple(merits),
            tuple(vehicles) or None,
            tuple(tilts),
            tuple(conditions),
            notes,
            tuple(self._warnings),
        )

    def _path(self, trait: Trait) -> tuple[str, ...]:
        kind = "attributes" if isinstance(trait, Attribute) else "skills"
        paths = ((*start, _KEYS[trait]) for group in _GROUPS for start in ([f"{kind}_{group}"], [kind, group]))
        return next((each for each in paths if _get(self._system, *each)), ())

    def _trait(self, trait: Trait) -> int:
        """Effects that stop at five dots come first, and those that take dots away come last."""
        path = self._path(trait)
        if _get(self._system, *path, "value") is None and isinstance(trait, Attribute):
            raise Refusal(f"The actor has no number for {trait}.")
        dots = own = _number(self._system, *path, "value")
        effects = [(name, each) for name, changed, each in self._effects if changed == ".".join(path)]
        for _, each in sorted(effects, key=lambda e: (_number(e[1], "value") < 0, bool(_get(e[1], "overFive")))):
            dots = min(dots + _number(each, "value"), _MOST if _get(each, "overFive") else max(own, dots, _USUAL_MOST))
        if (dots := max(dots, isinstance(trait, Attribute))) != own and effects:
            sources = listed([name for name, _ in effects[:3]])
            self._warnings.append(f"{trait} is {dots} with {sources} active, and {own} without.")
        return int(dots if effects else own)

    def _advantages(self, traits: dict[Trait, int]) -> dict[Advantage, int]:
        """As Foundry works them out. What it stores is often stale, and a Merit's name adds nothing there."""
        added = Counter({each: _number(self._system, "derivedTraits", key, "mod") for each, key in _DERIVED.items()})
        for advantage, key in _DERIVED.items():
            added[advantage] += sum(
                _number(e, "value") for _, path, e in self._effects if path == f"derivedTraits.{key}"
            )
        for _, _, item in self._items:
            if _get(item, "equipped"):
                added[Advantage.INITIATIVE] += _number(item, "initiativeMod")
                added[Advantage.SPEED] += _number(item, "speedMod") - _number(item, "speedPenalty")
        added[Advantage.HEALTH] += added[Advantage.SIZE]
        bare = Sheet({trait: dots for trait, dots in traits.items() if isinstance(trait, Attribute)})
        return {each: max(0, bare[each] + added[each]) for each in _DERIVED}

    def _tallies(self, willpower: int) -> dict[Entry, int]:
        """The track's numbers count down from its length, the worst damage first."""
        system = self._system
        most, *left = (_number(system, "health", each) for each in ("max", "aggravated", "lethal", "value"))
        tallies: dict[Entry, int] = {
            harm: before - after for harm, before, after in zip(reversed(Harm), [most, *left], left, strict=False)
        }
        if min(tallies.values()) < 0:
            self._warnings.append("Its Health track doesn't add up, so no damage is taken from it.")
            tallies = {}
        if _get(system, "willpower", "value") is not None:
            tallies[Tally.LEFT] = max(0, min(willpower, _number(system, "willpower", "value")))
        beats = sum(_number(each, "beats") for each in _list(system, "progress")) + _number(system, "beats")
        beats += BEATS_PER_EXPERIENCE * _number(system, "experience")
        if beats < 0:
            self._warnings.append(f"It has spent {-beats} more Beats than it has earned, so it is given none.")
        tallies[Tally.EXPERIENCES], tallies[Tally.BEATS] = divmod(max(0, beats), BEATS_PER_EXPERIENCE)
        return tallies

    def _specialties(self, skill: Skill) -> tuple[str, ...]:
        names: list[str] = []
        for typed in _list(_get(self._system, *self._path(skill)), "specialties"):
            try:
                names += map(specialty_name, re.split("[,;]", str(typed)[:DESCRIPTION_LIMIT]) if typed else ())
            except Refusal:
                self._only_note(f"Specialty in {skill}", tidy(str(typed)[:DESCRIPTION_LIMIT]))
        return tuple(names)

    def _merit(self, title: str, dots: int) -> list[Merit]:
        name, detail = _DETAIL.findall(title)[0] if title else ("", "")
        with suppress(Refusal):
            return [merit(name.strip(), dots or None, detail)]
        return self._only_note("Merit", f"{title} {dots}")

    def _vehicle(self, name: str, item: object) -> list[Vehicle]:
        given = {stat: _number(item, key) for stat, key in _VEHICLE.items() if _get(item, key) is not None}
        if isinstance(_get(item, "structure"), dict):
            given[Stat.STRUCTURE], given[Stat.LEFT] = (_number(item, "structure", each) for each in ("max", "value"))
        elif _get(item, "structure"):
            given[Stat.STRUCTURE] = _number(item, "structure")
        with suppress(Refusal):
            return [vehicle(tidy(re.sub(r"[,;:()\[\]]", " ", name)), given)]
        return self._only_note("Vehicle", f"{name} ({', '.join(f'{stat} {n}' for stat, n in given.items())})")

    def _affliction(self, name: str, what: str) -> list[str]:
        with suppress(Refusal):
            return [read_name(name, what)]
        return self._only_note(what, name)

    def _only_note(self, what: str, text: str) -> list[Any]:
        self._noted.append(f"{what}: {text}")
        self._warnings.append(f"The {what} {quoted(text)} doesn't fit on the sheet, so it is only a note.")
        return []

    def _notes(self) -> str:
        """The rest of the actor, with its items' descriptions if there is room. Those are mostly the books' text."""
        long_name = [f"Name: {self._name}"] * (len(self._name) > NAME_LIMIT)
        notes = "\n".join([*long_name, *self._about(), *self._noted])
        descriptions = ((name, _prose(_get(item, "description"))) for _, name, item in self._items)
        fuller = "\n\n".join([notes, *(f"{name}: {text}" for name, text in descriptions if text)])
        if len(fuller) > NOTES_LIMIT - len(fuller) // 100:
            self._warnings.append("The descriptions of its items are too long for the notes, and are left out.")
            return notes
        return fuller

    def _about(self) -> Iterator[str]:
        own = _OWN_NUMBERS.get(self._type, "integrity").split()
        for key, value in list(self._system.items())[:MAX_ITEMS]:
            parts = list(value.items())[:MAX_ITEMS] if isinstance(value, dict) else []
            if isinstance(value, str) and key not in _SETTINGS:
                text = _prose(value)
            elif key.startswith("touchstones"):
                text = ", ".join(filter(None, (_prose(each) for _, each in parts)))
            elif key in (*own, "age") and (isinstance(value, int) or "value" in dict(parts)):
                text = str(_get(value, "value") if parts else value or "")
            else:
                rated = ((_get(each, "label") or name, _get(each, "value")) for name, each in parts if key in own)
                text = ", ".join(
                    f"{_title(str(name))} {dots}" for name, dots in rated if dots and isinstance(dots, int)
                )
            if text:
                yield f"{_title(key)}: {text}"
