"""Ten-sided pools, dice and sheets in words."""

from collections.abc import Iterable

from bot.cards.sheet import SheetCards
from bot.cards.text import bold, count, lines, plain, some
from engine.cofd.afflictions import tilt_text
from engine.cofd.dice import EASED_EXCEPTIONAL, Die, Pool, Roll, Term
from engine.cofd.merits import ChaseMerit, Merit
from engine.cofd.sheet import Advantage, Sheet
from engine.cofd.specialty_text import specialties_text
from engine.cofd.traits import Attribute


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def modifiers_text(terms: Iterable[Term]) -> str:
    """` − 1 wounds + 3 Willpower`"""
    return "".join(f" {'−' if t.dice < 0 else '+'} {abs(t.dice)} {plain(t.source)}".rstrip() for t in terms)


def size_text(pool: Pool) -> str:
    return "a chance die" if pool.is_chance else count(pool.dice, "die", "dice")


def sum_text(pool: Pool, size: str) -> str:
    """`Dexterity 3 + Drive 2 − 1 wounds = 4 dice`"""
    terms = " + ".join(f"{term.source} {term.dice}" for term in pool.traits) + modifiers_text(pool.modifiers)
    if len(pool.traits) + len(pool.modifiers) > 1:
        return f"{terms.removeprefix(' + ').strip()} = {size}"
    return terms if pool.traits else size


def pool_text(pool: Pool) -> str:
    again = "" if pool.again == 10 or pool.is_chance else f", {pool.again}-again" if pool.again else ", no 10-again"
    eased = pool.eased_by and f", exceptional on {EASED_EXCEPTIONAL} ({pool.eased_by})"
    return sum_text(pool, size_text(pool)) + again + ", rote" * pool.rote + eased


def dice_text(roll: Roll) -> str:
    """`🎲 10→4 8 ~~2~~↻7 · 2 successes`: an arrow leads to an added die, and a struck face was thrown again."""
    return f"🎲 {' '.join(map(_die, roll.dice))} · {count(roll.successes, 'success', 'successes')}"


def roll_text(roll: Roll) -> str:
    return f"> {dice_text(roll)}\n> -# {pool_text(roll.pool)}"


def _die(die: Die) -> str:
    return (f"~~{die.discarded}~~↻" if die.discarded else "") + "→".join(map(str, die.faces))


def health_text(sheet: Sheet) -> str:
    health = sheet[Advantage.HEALTH]
    damage = ", ".join(f"{boxes} {harm}" for harm, boxes in sheet.damage.by_harm.items() if boxes)
    return f"Health {max(0, health - sheet.damage.total)}/{health}" + (f" ({damage})" if damage else "")


def willpower_text(sheet: Sheet) -> str:
    return f"Willpower {sheet.willpower_left}/{sheet[Advantage.WILLPOWER]}"


def advantages_text(sheet: Sheet) -> str:
    return " · ".join(f"{each} {sheet[each]}" for each in (Advantage.SPEED, Advantage.INITIATIVE, Advantage.SIZE))


def afflictions(sheet: Sheet) -> list[str]:
    return [plain(each) for each in (*map(tilt_text, sheet.tilts), *sheet.conditions)]


def _merit(merit: Merit) -> str:
    return bold(str(merit)) if merit.name in tuple(ChaseMerit) else plain(str(merit))


def _summary(sheet: Sheet) -> str:
    skills = sorted(sheet.skills.items(), key=lambda each: (-each[1], each[0]))
    marks, tilts = afflictions(sheet), len(sheet.tilts)
    return lines(
        " · ".join(f"{each} **{sheet[each]}**" for each in Attribute if each in sheet.attributes),
        " · ".join(f"{skill} **{dots}**" for skill, dots in skills),
        f"Specialties: {plain(specialties_text(sheet))}" if sheet.specialties else None,
        f"Merits: {', '.join(map(_merit, sheet.merits))}" if sheet.merits else None,
        *(f"🚗 {plain(str(each))}" for each in sheet.vehicles),
        f"A flat pool of **{flat}** for every Skill with no dots" if (flat := sheet[Advantage.POOL]) else None,
        advantages_text(sheet),
        f"{health_text(sheet)} · {willpower_text(sheet)}",
        f"Tilts: {some(marks[:tilts], 400)}" if sheet.tilts else None,
        f"Conditions: {some(marks[tilts:], 400)}" if sheet.conditions else None,
        f"Beats {sheet.beats} · Experiences {sheet.experiences}" if sheet.beats or sheet.experiences else None,
    )


DOTS = SheetCards(
    _summary,
    "Traits",
    "Type traits, Specialties, Merits and vehicles, or paste a whole sheet. Unlisted Attributes are 2.",
    "Dex 3, Wits 2, Athletics 2\nDrive ●●○○○ (Vans)\nMerits: Fleet of Foot 2\nVehicle: van",
)
