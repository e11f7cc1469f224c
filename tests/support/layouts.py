"""Random Chronicles characters, each written out in a random layout."""

import textwrap
from random import Random

from engine.cofd.merits import Merit
from engine.cofd.sheet import Advantage, Sheet
from engine.cofd.traits import Attribute, Skill

RATINGS = [
    str,
    str,
    "({})".format,
    "{}/5".format,
    "{} dots".format,
    *(
        lambda n, marks=marks: marks[0] * n + marks[1:] * (5 - n)
        for marks in ("●○", "•", "●", "0", "o", "XO", "*", "■□", "🔴⚫", "★☆", "⚫⚪", "Oo")
    ),
    lambda n: " ".join("●" * n + "○" * (5 - n)),
]
HEADINGS = ["{}", "{}:", "## {}", "**{}**", "[b]{}[/b]", "== {} ==", "--- {} ---", "[{}]", "__{}__"]
MERITS = ["Iron Stamina", "Fleet of Foot", "Fast Reflexes", "Resources", "Stunt Driver", "Sleight of Hand", "Parkour"]
SPECIALTIES = ["Night Work", "Old Town", "Pursuit", "1920s"]
OTHER = [
    "Virtue: Loyal\nVice: Envy",
    "Disciplines\nVigor 2\nResilience 1",
    "Equipment\nRevolver: Damage 1, Initiative -1, Strength 2, Size 1",
    "Background\nShe has 2 brothers, and a drive 3 times theirs.",
    "Attack: Dexterity + Firearms 5",
    "Defense: 4\nIntegrity: 7",
]


def character(rng):
    skills = {each: rng.randint(1, 5) for each in rng.sample(list(Skill), rng.randint(5, 12))}
    sheet = Sheet(
        {each: rng.randint(1, 4) for each in Attribute},
        skills,
        specialties={each: tuple(rng.sample(SPECIALTIES, rng.randint(1, 2))) for each in rng.sample(list(skills), 2)},
        merits=tuple(Merit(each, rng.randint(1, 3)) for each in rng.sample(MERITS, 3)),
    )
    return Sheet(**{**vars(sheet), "given": {Advantage.SPEED: 20}})


def laid_out(seed):
    """A character, and its sheet as text."""
    rng = Random(seed)
    sheet, rating, heading = character(rng), rng.choice(RATINGS), rng.choice(HEADINGS)
    case, blanks = rng.choice([str, str, str.upper, str.lower]), rng.random() < 0.4
    between, bold = rng.choice([" ", " ", ": ", " - ", "\t", " = ", "....", "   "]), rng.choice(["", "", "**"])
    shape = rng.choice(["lines", "bullets", "list", "wrapped", "columns", "table", "under", "stacked", "first"])
    late, width, wall = rng.random() < 0.5, rng.randint(25, 60), rng.choice(["\t", " | ", "    ", " "])

    def section(title, rated):
        cells = []
        for name, dots, specialties in rated:
            name, aside = f"{bold}{case(name)}{bold}", f" ({', '.join(specialties)})" * bool(specialties)
            number = rating(dots) if dots else ""
            cells.append((name, number + aside) if late and shape != "first" else (name + aside, number))
        pairs = [f"{number} {name}" if shape == "first" else f"{name}{between}{number}" for name, number in cells]
        pairs = [pair.strip() if number else name for pair, (name, number) in zip(pairs, cells, strict=True)]
        threes = [slice(at, at + 3) for at in range(0, len(cells), 3)]
        if shape in ("list", "wrapped"):
            line = f"{title}: {', '.join(pairs)}"
            return textwrap.fill(line, width, expand_tabs=False) if shape == "wrapped" else line
        lines = {
            "bullets": [f"{'-*•'[width % 3]} {each}" for each in pairs],
            "columns": [wall.join(pairs[each]) for each in threes],
            "table": [f"| {' | '.join(part for cell in cells[each] for part in cell)} |" for each in threes],
            "under": [f"| {' | '.join(row)} |" for each in threes for row in zip(*cells[each], strict=True)],
            "stacked": [part for cell in cells for part in cell],
        }.get(shape, pairs)
        return "\n".join([heading.format(case(title)), *lines])

    skills = [each for each in Skill if blanks or each in sheet.skills]
    sections = [
        section("Attributes", [(each, sheet[each], ()) for each in Attribute]),
        section("Skills", [(each, sheet[each], sheet.specialties.get(each, ())) for each in skills]),
        section("Merits", [(each.name, each.dots, ()) for each in sheet.merits]),
        f"Health: {sheet[Advantage.HEALTH]}\nSpeed: 20",
    ]
    for other in rng.sample(OTHER, 3):
        sections.insert(rng.randint(0, len(sections)), other)
    return sheet, rng.choice(["\n\n", "\n\n", "\n"]).join(["Name: Ada Quill", *sections])
