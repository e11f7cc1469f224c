"""The lines of the doctor's report."""

from enum import StrEnum

from engine.records import record


class Verdict(StrEnum):
    OK = "ok"
    NOTE = "note"  # it works, and could work better
    FAIL = "FAIL"


@record
class Finding:
    verdict: Verdict
    subject: str
    text: str

    @property
    def failed(self) -> bool:
        return self.verdict is Verdict.FAIL

    def __str__(self) -> str:
        return f"{self.verdict:<5}{self.subject}: {' '.join(self.text.split())}"


def ok(subject: str, text: str) -> Finding:
    return Finding(Verdict.OK, subject, text)


def note(subject: str, text: str) -> Finding:
    return Finding(Verdict.NOTE, subject, text)


def fail(subject: str, text: str) -> Finding:
    return Finding(Verdict.FAIL, subject, text)
