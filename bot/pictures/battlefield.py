"""The battlefield: a tile for each segment, in type large enough for a phone."""

import math
from functools import lru_cache

from PIL import Image, ImageChops, ImageDraw

from bot.pictures import icons
from bot.pictures.lettering import drawable, fit, font
from bot.pictures.png import GROUND, WHITE, encode
from engine.armournaut.battle.benefit_text import boons_text
from engine.armournaut.battle.maps import ENEMY, PLAYERS, BattleMap, Holders, Segment
from engine.armournaut.sides import Side
from engine.records import record

_WIDTH, _MARGIN, _GAP, _HEADER = 1000, 20, 22, 84
_TILE_HEIGHT, _BAND, _LINE_GAP = 172, 40, 28
_PALE, _GOLD, _ALARM = "#d5dce8", "#ffd24d", "#ffa11f"
_BODY = {PLAYERS: "#173a68", ENEMY: "#5c1d24", None: "#272d38"}
_STRONG = {PLAYERS: "#2670d8", ENEMY: "#c5363a", None: "#48515f"}
_FAINT = {PLAYERS: "#1f4a80", ENEMY: "#72282f", None: "#323a47"}
_COLOURS = (_PALE, _GOLD, _ALARM, *_BODY.values(), *_STRONG.values(), *_FAINT.values())


@record
class Battlefield:
    map: BattleMap
    holders: Holders
    attacks: tuple[tuple[int, str], ...] = ()  # each segment under attack, and by whom
    origins: tuple[int, ...] = ()

    @property
    def columns(self) -> int:
        return 2 if len(self.holders) == 4 else 3

    @property
    def size(self) -> tuple[int, int]:
        return _WIDTH, _HEADER + math.ceil(len(self.holders) / self.columns) * (_TILE_HEIGHT + _LINE_GAP) - 8

    def png(self) -> bytes:
        return _png(self)


@lru_cache(64)
def _png(field: Battlefield) -> bytes:
    total, columns, attackers = len(field.holders), field.columns, dict(field.attacks)
    width = (_WIDTH - 2 * _MARGIN - (columns - 1) * _GAP) // columns
    image = Image.new("RGB", field.size, GROUND)
    _balance(image, field)
    for index, (segment, holder) in enumerate(zip(field.map.segments, field.holders, strict=True)):
        line, column = divmod(index, columns)
        in_line = min(columns, total - line * columns)
        left = _MARGIN + (columns - in_line) * (width + _GAP) // 2 + column * (width + _GAP)
        top = _HEADER + line * (_TILE_HEIGHT + _LINE_GAP)
        attacked = index in attackers
        colour = _ALARM if attacked else _PALE if index in field.origins else None
        if colour:
            image.paste(colour, (left - 7, top - 7), icons.rounded(width + 14, _TILE_HEIGHT + 14, 23))
        tile = _tile(index + 1, segment, holder, _side_name(field.map, holder), width)
        image.paste(tile, (left, top), icons.rounded(width, _TILE_HEIGHT, 16) if colour else None)
        if colour:
            flag = _flag(attackers.get(index), colour, width - 8)
            image.paste(flag, (left + (width - flag.width) // 2, top - 22), icons.rounded(*flag.size, 17))
    return encode(image, _COLOURS)


@lru_cache(64)
def _flag(attacker: str | None, colour: str, widest: int) -> Image.Image:
    """Who attacks a segment or, with nobody, that an attack is launched from it."""
    indent = 14 if attacker is None else 46
    words = "Launch point" if attacker is None else attacker if drawable(attacker) else "Under attack"
    (label,), face = fit(words, widest - indent - 14, range(30, 25, -2))
    flag = Image.new("RGB", (indent + round(face.getlength(label)) + 14, 36), colour)
    if attacker is not None:
        flag.paste(GROUND, (12, 4), icons.mask(icons.swords, 28))
    ImageDraw.Draw(flag).text((indent, 17), label, GROUND, face, "lm")
    return flag


def _side_name(battle_map: BattleMap, side: Side | None) -> str:
    name = "Unheld" if side is None else battle_map.side_name(side)
    return name if drawable(name) else "Enemy"


def _balance(image: Image.Image, field: Battlefield) -> None:
    """Each side's count, over a bar with a cell for each segment."""
    pen = ImageDraw.Draw(image)
    cells = sorted(field.holders, key=[PLAYERS, None, ENEMY].index)
    pitch = (_WIDTH - 2 * _MARGIN + 6) / len(cells)
    for place, holder in enumerate(cells):
        image.paste(_STRONG[holder], (_MARGIN + round(place * pitch), 50), icons.rounded(int(pitch) - 6, 10, 5))
    for side, x, anchor in ((PLAYERS, _MARGIN, "ls"), (ENEMY, _WIDTH - _MARGIN, "rs")):
        (name,), face = fit(_side_name(field.map, side), 560, range(38, 27, -2))
        pen.text((x, 39), f"{name}  {cells.count(side)}", WHITE, face, anchor)


@lru_cache(96)
def _tile(number: int, segment: Segment, holder: Side | None, holder_name: str, width: int) -> Image.Image:
    tile = Image.new("RGB", (width, _TILE_HEIGHT), _BODY[holder])
    pen = ImageDraw.Draw(tile)
    band = _TILE_HEIGHT - _BAND
    if segment.terrain:
        tile.paste(_FAINT[holder], (width - 128, 6), icons.mask(icons.TERRAIN[segment.terrain], 120))
    elif segment.key:
        tile.paste(_FAINT[holder], (width - 128, 6), icons.mask(icons.star, 120))

    tile.paste(_STRONG[holder], (8, 18), icons.rounded(40, 40, 20))
    pen.text((28, 37), str(number), WHITE, font(28, bold=True), "mm")
    name = segment.name if drawable(segment.name) else f"Segment {number}"
    name_lines, face = fit(name, width - 60, range(37, 21, -3), most_lines=2)
    for place, line in enumerate(name_lines):
        pen.text((54, 50 + place * (face.size - 1)), line, WHITE, face, "ls")

    behind = f"Behind {', '.join(str(index + 1) for index in segment.behind)}" if segment.behind else None
    if segment.terrain:
        tile.paste(_PALE, (12, band - 36), icons.mask(icons.TERRAIN[segment.terrain], 30))
    own = segment.note if segment.note and drawable(segment.note) else None
    if note := ", ".join(filter(None, (segment.terrain, *boons_text(segment.boons)))) or own or behind or segment.skill:
        left = 50 if segment.terrain else 14
        (note,), face = fit(note, width - left - 8, range(30, 25, -1))
        pen.text((left, band - 11), note, _PALE, face, "ls")

    pen.rectangle((0, band, width, _TILE_HEIGHT), _STRONG[holder])
    (label,), face = fit(holder_name, width - (130 if segment.key else 28), range(31, 24, -3))
    pen.text((14, band + 19), label, WHITE, face, "lm")
    if segment.key:
        tile.paste(_GOLD, (width - 108, band + 3), icons.rounded(100, 34, 17))
        tile.paste(GROUND, (width - 100, band + 5), icons.mask(icons.star, 28))
        pen.text((width - 68, band + 19), "KEY", GROUND, font(28, bold=True), "lm")
    # With the ground in its corners it needs no mask, and is pasted several times faster.
    tile.paste(GROUND, mask=ImageChops.invert(icons.rounded(width, _TILE_HEIGHT, 16)))
    return tile
