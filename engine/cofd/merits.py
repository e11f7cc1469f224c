"""Merits. A sheet keeps any, and knows by name those that bear on a chase."""

from enum import StrEnum

from engine.records import record


class ChaseMerit(StrEnum):
    FLEET_OF_FOOT = "Fleet of Foot"
    FAST_REFLEXES = "Fast Reflexes"
    GIANT = "Giant"
    SMALL_FRAMED = "Small-Framed"
    PARKOUR = "Parkour"
    GREYHOUND = "Greyhound"
    RELENTLESS = "Relentless"
    SEIZING_THE_EDGE = "Seizing the Edge"
    CRACK_DRIVER = "Crack Driver"


# The Merits whose effect grows with their dots, and the most that each can have.
BY_THE_DOT: dict[str, int] = {ChaseMerit.FLEET_OF_FOOT: 3, ChaseMerit.FAST_REFLEXES: 3, ChaseMerit.PARKOUR: 5}


@record
class Merit:
    name: str  # a chase Merit's is always spelled as in `ChaseMerit`
    dots: int | None = None
    detail: str = ""

    @property
    def title(self) -> str:
        """What tells it from the sheet's other Merits: `Contacts (Police)`."""
        return f"{self.name} ({self.detail})" if self.detail else self.name

    def __str__(self) -> str:
        return f"{self.title} {self.dots}" if self.dots else self.title
