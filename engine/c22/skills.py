"""Skills, and those that every character has."""

from engine.c22.cards import Colour, PlayingCard
from engine.records import record

MAX_SKILLS = 25  # with the ready-made ones, so that they fit one menu
MAX_BONUS = 20


@record
class Skill:
    name: str
    colour: Colour
    bonus: int = 0
    cost: int = 1
    weapon: bool = False
    movement: bool = False
    metres: int | None = None  # a movement skill's own distance on a grid
    links: int | None = None  # and between zones
    general: str | None = None  # the skill that it is under

    def total(self, card: PlayingCard) -> int:
        return card.rank + card.suit_modifier(self.colour) + self.bonus


READY_SKILLS = (
    Skill("Athletics", Colour.RED),
    Skill("Climb", Colour.RED, movement=True, general="Athletics"),
    Skill("Brawling", Colour.RED, general="Athletics"),
    Skill("Stealth", Colour.BLACK),
    Skill("Avoidance", Colour.BLACK),
    Skill("Tinkering", Colour.BLACK),
)
SLOW_SKILLS = ("Investigation", "Engineering", "Enlightenment", "Disguise")

# Pushing on is one click, so these stand in until a sheet describes them.
PUSHING_SKILLS = (Skill("Environmental Resist", Colour.RED), Skill("Piloting", Colour.BLACK))
