"""Vehicles, and the ready-made ones."""

from engine.records import record


@record
class Vehicle:
    name: str
    dice: int  # added to Drive
    size: int
    speed: int
    durability: int
    structure: int
    damage: int = 0  # Structure lost

    @property
    def structure_left(self) -> int:
        return max(0, self.structure - self.damage)

    @property
    def numbers_text(self) -> str:
        structure = f"{self.structure_left}/{self.structure}" if self.damage else self.structure
        return (
            f"Dice {self.dice:+}, Size {self.size}, Speed {self.speed}, Durability {self.durability}, "
            f"Structure {structure}"
        )

    def __str__(self) -> str:
        return f"{self.name} ({self.numbers_text})"


SAMPLE_VEHICLES = (
    Vehicle("Motorcycle", -1, 7, 100, 2, 9),
    Vehicle("Compact car", -2, 8, 90, 3, 11),
    Vehicle("Sports car", -1, 10, 140, 2, 12),
    Vehicle("Van", -3, 18, 80, 3, 21),
)
