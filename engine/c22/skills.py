"""Skills, and those that every character has."""

from engine.c22.cards import Colour, PlayingCard
from engine.records import record

MAX_SKILLS = 25  # with the ready-made ones, so that they fit one menu
MAX_BONUS = 20
HEX_METRES = 2
BRAWLING, AVOIDANCE = "Brawling", "Avoidance"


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
    range: int | None = None  # in metres
    damage: int | None = None

    @property
    def attacks(self) -> bool:
        return self.weapon or self.name == BRAWLING

    @property
    def reach(self) -> int | None:
        """How many metres away it can be used. None if there is no limit."""
        return HEX_METRES if self.range is None and self.name == BRAWLING else self.range

    @property
    def harm(self) -> int | None:
        """What a hit takes off. None if only the Dealer can say."""
        return 1 if self.damage is None and self.name == BRAWLING else self.damage

    def total(self, card: PlayingCard) -> int:
        return card.rank + card.suit_modifier(self.colour) + self.bonus


READY_SKILLS = (
    Skill("Athletics", Colour.RED),
    Skill("Climb", Colour.RED, movement=True, general="Athletics"),
    Skill(BRAWLING, Colour.RED, general="Athletics"),
    Skill("Stealth", Colour.BLACK),
    Skill(AVOIDANCE, Colour.BLACK),
    Skill("Tinkering", Colour.BLACK),
)
SLOW_SKILLS = ("Investigation", "Engineering", "Enlightenment", "Disguise")

# Pushing on is one click, so these stand in until a sheet describes them.
PUSHING_SKILLS = (Skill("Environmental Resist", Colour.RED), Skill("Piloting", Colour.BLACK))
