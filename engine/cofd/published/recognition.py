"""Telling a whole sheet from a short edit, and an actor from a sheet."""

import re
from dataclasses import replace

from engine.cofd.game import parse_sheet
from engine.cofd.published.foundry import read_actor
from engine.cofd.published.markup import MAX_CHARACTERS
from engine.cofd.published.reading import Reading
from engine.cofd.published.text import read_text
from engine.cofd.traits import TRAIT_WORDS, Attribute, Trait
from engine.refusal import Refusal
from engine.text import LIST_LIMIT

_TRAITS = {word.lower().removeprefix("animal "): trait for word, trait in TRAIT_WORDS.items()}
_JSON = re.compile(r"""\s*+(?:```\w*+\s*+)?(?=(?:\[\s*+)?\{\s*+["}])""")
_LABEL = re.compile(r"(?i)\b(?:name|concept|virtue|vice|aspirations?|integrity|defen[sc]e)\W{0,4}[:=|\t]")
_FORM_LINE = re.compile(r"^Willpower spent \d+, Beats", re.MULTILINE)
_MOST_ATTRIBUTES = 6
_STRAY_SPACES = 20
_MOST_SLIPS = 2  # lines of a form that can be mistyped, before it is taken to have had a sheet pasted into it


def traits_named(text: str) -> set[Trait]:
    return {_TRAITS[word] for word in set(re.findall("[a-z]+", text[:MAX_CHARACTERS].lower())) & _TRAITS.keys()}


def is_json(text: str) -> bool:
    return bool(_JSON.match(text))


def read_whole(text: str) -> Reading:
    start = _JSON.match(text)
    return read_actor(text[start.end() :].rstrip().removesuffix("```")) if start else read_text(text)


def may_be_whole(text: str) -> bool:
    """Whether typed text names most of the Attributes, or is labelled as a character is. This is quick."""
    traits = traits_named(text)
    attributes = sum(isinstance(each, Attribute) for each in traits)
    return attributes >= _MOST_ATTRIBUTES or bool(attributes and len(traits) > 1 and _LABEL.search(text))


def read_pasted(text: str) -> Reading | None:
    """None if it is no more than an edit, or a form with a slip in it."""
    if _FORM_LINE.search(text):
        is_pasted = sum(map(_is_refused, text.splitlines()[:100])) > _MOST_SLIPS
    else:
        is_pasted = _is_refused(text)
    reading = read_whole(text) if is_pasted else None
    if reading and len(text) > LIST_LIMIT - _STRAY_SPACES:
        cut = f"A form holds {LIST_LIMIT:,} characters, so this may have been cut short. If so, import it as a file."
        reading = replace(reading, warnings=(cut, *reading.warnings))
    has_one_slip = reading and reading.questions and not reading.name and "\n" not in reading.notes
    return None if has_one_slip and "\n" not in text.strip() else reading


def _is_refused(text: str) -> bool:
    try:
        parse_sheet(text)
    except Refusal:
        return True
    return False
