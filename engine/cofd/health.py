"""The Health track."""

from enum import StrEnum

from engine.records import record


class Harm(StrEnum):
    BASHING = "bashing"
    LETHAL = "lethal"
    AGGRAVATED = "aggravated"


@record
class Damage:
    """Boxes filled, mildest first."""

    bashing: int = 0
    lethal: int = 0
    aggravated: int = 0

    @property
    def by_harm(self) -> dict[Harm, int]:
        return dict(zip(Harm, (self.bashing, self.lethal, self.aggravated), strict=True))

    @property
    def total(self) -> int:
        return self.bashing + self.lethal + self.aggravated

    def after(self, harm: Harm, points: int, health: int) -> "Damage":
        boxes = self.by_harm
        for _ in range(points):
            if sum(boxes.values()) < health:
                boxes[harm] += 1
            elif boxes[Harm.BASHING]:
                boxes[Harm.BASHING] -= 1
                boxes[Harm.AGGRAVATED if harm is Harm.AGGRAVATED else Harm.LETHAL] += 1
            elif boxes[Harm.LETHAL]:
                boxes[Harm.LETHAL] -= 1
                boxes[Harm.AGGRAVATED] += 1
        return Damage(*boxes.values())

    def penalty(self, health: int) -> int:
        """The dice lost to damage in the last three boxes."""
        return min(3, max(0, 3 - (health - self.total))) if self.total else 0
