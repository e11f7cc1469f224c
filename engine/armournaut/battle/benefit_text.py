"""A segment's benefit of the GM's own, as typed: `+2 Engineering`, or a sentence."""

import re
from collections.abc import Callable, Collection

from engine.armournaut.battle.maps import MAX_NOTE, Boon
from engine.armournaut.dice import MAX_POOL
from engine.armournaut.sheet import DICE
from engine.armournaut.skills import SKILLS
from engine.refusal import Refusal
from engine.text import clean, slips

_AMOUNT = rf"(?P<sign>[-+−–]) ?(?P<dice>\d{{1,3}})(?: ?(?:{DICE})\b)?"
_BEFORE = re.compile(rf"{_AMOUNT} ?(?:(?:to|on|from|for) )?(?P<skills>[^\d]+)", re.IGNORECASE)
_AFTER = re.compile(rf"(?P<skills>[^-+−–\d]+){_AMOUNT}", re.IGNORECASE)
_PART = re.compile(r"[^,;|]+")
_MARKED = re.compile(r"\s*(?:(?:note|text|benefit)\s*[:=]\s*|(?=[\"“]))", re.IGNORECASE)
_FEWEST_WORDS = 3  # of a sentence that is in no quotes


def boons(text: str) -> list[Boon] | None:
    """None if the text isn't about dice."""
    if not (found := _BEFORE.fullmatch(text) or _AFTER.fullmatch(text)):
        return None
    dice = int(found["dice"]) * (1 if found["sign"] == "+" else -1)
    skills = [SKILLS[each] for each in re.split(r"(?i) (?:and|or|&) ", found["skills"].strip())]
    if not 0 < abs(dice) < MAX_POOL:
        raise Refusal(f"A segment can add or take from 1 to {MAX_POOL - 1} dice, not {abs(dice)}.")
    return [Boon(skill, dice) for skill in skills]


def split_note(
    rest: str, is_terms: Callable[[str], bool], words: Collection[str], names: Collection[str]
) -> tuple[str, str | None]:
    """Take a sentence out of what follows a segment's name. `words` are the terms, and `names` hold no sentence."""
    masked = rest
    for name in names:
        masked = re.sub(re.escape(name), "x" * len(name), masked, flags=re.IGNORECASE)
    parts = list(_PART.finditer(masked))
    for place, part in enumerate(parts):
        marked = _MARKED.match(part[0])
        if marked or (not is_terms(part[0]) and _is_sentence(part[0], words)):
            last = next((each for each in reversed(parts[place:]) if not is_terms(each[0])), part)
            note = rest[part.start() + (marked.end() if marked else 0) : last.end()].strip()
            note = note[1:-1] if re.fullmatch(r"[\"“].*[\"”]", note) else note
            return rest[: part.start()] + rest[last.end() :], clean(note, "A segment's own text", MAX_NOTE)
    return rest, None


def boons_text(own: Collection[Boon]) -> list[str]:
    amounts = dict.fromkeys(each.dice for each in own)
    return [f"{dice:+} {' and '.join(each.skill for each in own if each.dice == dice)}" for dice in amounts]


def _is_sentence(text: str, words: Collection[str]) -> bool:
    """A misspelt term is none, and nor is a run of terms with one among them."""
    known = {word for term in (*words, "held by the and to dice die") for word in term.casefold().split()}
    typed = re.findall(r"[^\W\d]+", text.casefold())
    strange = [each for each in typed if each not in known and not slips(each, known)]
    return len(typed) >= _FEWEST_WORDS and len(strange) >= 2
