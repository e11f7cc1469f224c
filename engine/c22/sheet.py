"""A character's sheet. It is public, so a card in hand looks just like one in the pile."""

from engine.c22.cards import STARTER, Cards, without
from engine.c22.skills import READY_SKILLS, Skill
from engine.records import record
from engine.scene.table import Table
from engine.text import name_key

MAX_DECK, MAX_HEALTH, MAX_METRES, MAX_REACTIONS, MAX_RESISTANCES = 108, 999, 60, 9, 12
MAX_RANGE = 1000
NEVER = ""  # as a standing reaction: every check is let stand


@record
class Health:
    now: int
    full: int

    def __str__(self) -> str:
        return f"{self.now}/{self.full}"


@record
class Sheet:
    deck: Cards = STARTER  # every card, wherever it is
    discards: Cards = ()
    faces: Cards = ()  # kept until they are spent
    skills: tuple[Skill, ...] = READY_SKILLS
    metres: int = 6
    reactions: int = 1
    health: Health | None = None
    resistances: tuple[str, ...] = ()
    opposes: str | None = None  # the standing reaction: a skill's name, or `NEVER`. With none, its player is asked

    @property
    def unseen(self) -> Cards:
        """The pile and any hands."""
        return without(self.deck, self.discards + self.faces)

    @property
    def down(self) -> bool:
        return self.health is not None and self.health.now == 0

    def skill(self, name: str) -> Skill | None:
        return next((each for each in self.skills if name_key(each.name) == name_key(name)), None)

    def resists(self, effect: str) -> bool:
        return name_key(effect) in map(name_key, self.resistances)


def sheet_at(table: Table, seat: int) -> Sheet:
    sheet = table.cast[seat].sheet
    return sheet if isinstance(sheet, Sheet) else Sheet()
