"""What was found on a published sheet, what is still to be asked about it, and the sheet that it makes."""

from collections.abc import Mapping
from dataclasses import field, replace

from engine.cofd.health import Damage, Harm
from engine.cofd.merits import Merit
from engine.cofd.parts import require_room
from engine.cofd.sheet import Advantage, Sheet, Tilt
from engine.cofd.traits import Skill
from engine.cofd.typed_numbers import Entry, Tally, value, with_ratings
from engine.cofd.vehicles import Vehicle
from engine.records import record


@record
class Answer:
    label: str
    numbers: Mapping[Entry, int] = field(default_factory=dict)
    specialties: Mapping[Skill, tuple[str, ...]] = field(default_factory=dict)
    merit: Merit | None = None


ONLY_A_NOTE = Answer("Only a note")


@record
class Question:
    text: str
    answers: tuple[Answer, ...]


@record
class Reading:
    """A list that is None wasn't on the sheet. What a question is about is in the notes, too."""

    name: str | None = None
    numbers: Mapping[Entry, int] = field(default_factory=dict)
    specialties: Mapping[Skill, tuple[str, ...]] = field(default_factory=dict)
    merits: tuple[Merit, ...] = ()
    vehicles: tuple[Vehicle, ...] | None = None
    tilts: tuple[Tilt, ...] | None = None
    conditions: tuple[str, ...] | None = None
    notes: str = ""
    warnings: tuple[str, ...] = ()
    questions: tuple[Question, ...] = ()

    def answered(self, choice: int) -> "Reading":
        """With one of the first question's answers."""
        answer = self.questions[0].answers[choice]
        return replace(
            self,
            numbers={**self.numbers, **answer.numbers},
            specialties={**answer.specialties, **self.specialties},
            merits=(*self.merits, *filter(None, [answer.merit])),
            questions=self.questions[1:],
        )

    def onto(self, kept: Sheet) -> Sheet:
        """The sheet that takes the place of a `kept` one. What has happened in play stays, unless this one says."""

        def states(*entries: Entry) -> bool:
            return any(each in self.numbers for each in entries)

        sheet = Sheet(
            damage=Damage() if states(*Harm) else kept.damage,
            willpower_spent=kept.willpower_spent,
            beats=0 if states(Tally.BEATS) else kept.beats,
            experiences=kept.experiences,
        )
        sheet = sheet.with_specialties(self.specialties).with_merit(*self.merits).with_notes(self.notes or kept.notes)
        sheet = sheet.with_vehicle(*(kept.vehicles if self.vehicles is None else self.vehicles))
        sheet = sheet.with_tilt(*(kept.tilts if self.tilts is None else self.tilts))
        sheet = sheet.with_condition(*(kept.conditions if self.conditions is None else self.conditions))
        rated = (
            value(entry, number) for entry, number in self.numbers.items() if number or not isinstance(entry, Skill)
        )
        sheet = with_ratings(sheet, rated)
        return require_room(replace(sheet, willpower_spent=min(sheet.willpower_spent, sheet[Advantage.WILLPOWER])))
