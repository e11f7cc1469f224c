"""Tokens, and the colours that both kinds of encounter map use."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from PIL import Image, ImageDraw

from bot.pictures import icons
from bot.pictures.lettering import drawable, fit
from bot.pictures.png import GROUND, WHITE
from engine.records import record

FLOOR, REACH, PALE, GOLD = "#2c3442", "#1f6b4a", "#aab4c5", "#ffd24d"
_PLAYER, _NPC, _DOWN = "#2670d8", "#c5363a", "#5a6270"
COLOURS = (FLOOR, REACH, PALE, GOLD, _PLAYER, _NPC, _DOWN)


@record
class Token:
    label: str
    place: int
    npc: bool = False
    active: bool = False
    down: bool = False


def in_order(tokens: Iterable[Token]) -> list[Token]:
    """Whoever acts, and then the players. Initiative plays no part, so a change of it needs no new picture."""
    return sorted(tokens, key=lambda each: (not each.active, each.npc, len(each.label), each.label))


def labels(names: Mapping[int, str]) -> dict[int, str]:
    """`Ke` for Kess and `Gu2` for Guard 2. A number stands in for one that is taken, or that the font lacks."""
    found: dict[int, str] = {}
    for seat, name in names.items():
        *words, last = name.removeprefix("The ").split() or [name]
        number = last if words and last.isdecimal() and len(last) <= 2 else ""
        letters = "".join(filter(str.isalpha, "".join(words if number else [*words, last])))
        tries = (f"{letters[0].upper()}{each.lower()}{number}" for each in letters[1:] or [""] if letters)
        found[seat] = next((each for each in tries if drawable(each) and each not in found.values()), f"#{seat}")
    return found


def draw_token(image: Image.Image, token: Token, x: int, y: int, size: int) -> None:
    """Players are round and NPCs square, so that colour isn't all that tells them apart."""
    radius = size // 6 if token.npc else size // 2
    if token.active:
        ring = size + 14
        image.paste(GOLD, (x - ring // 2, y - ring // 2), icons.rounded(ring, ring, radius + 7))
    face = _face(token.label, _DOWN if token.down else _NPC if token.npc else _PLAYER, size)
    image.paste(face, (x - size // 2, y - size // 2), icons.rounded(size, size, radius))


@lru_cache(256)
def _face(label: str, colour: str, size: int) -> Image.Image:
    face = Image.new("RGB", (size, size), colour)
    pen = ImageDraw.Draw(face)
    if colour == _DOWN:
        pen.line((0, size, size, 0), GROUND, size // 9)
    (text,), lettering = fit(label, size - 4, range(size * 5 // 8, 11, -3))
    pen.text((size / 2, size / 2 - 1), text, WHITE, lettering, "mm")
    return face
