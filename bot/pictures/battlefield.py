"""The battlefield: a tile for each segment, in type large enough for a phone."""

import math
from functools import lru_cache

from PIL import Image, ImageChops, ImageDraw

from bot.pictures import icons
from bot.pictures.lettering import drawable, fit, font
from bot.pictures.png import GROUND, WHITE, encode
from engine.armournaut.battle.maps import ENEMY, PLAYERS, BattleMap, Holders, Segment
from engine.armournaut.sides import Side
from engine.records import record

_WIDTH, _MARGIN, _GAP, _HEADER = 1000, 20, 22, 92
_TILE_HEIGHT, _BAND = 196, 48
_PALE, _GOLD, _ALARM = "#d5dce8", "#ffd24d", "#ffa11f"
_BODY = {PLAYERS: "#173a68", ENEMY: "#5c1d24", None: "#272d38"}
_STRONG = {PLAYERS: "#2670d8", ENEMY: "#c5363a", None: "#48515f"}
_FAINT = {PLAYERS: "#1f4a80", ENEMY: "#72282f", None: "#323a47"}
_COLOURS = (_PALE, _GOLD, _ALARM, *_BODY.values(), *_STRONG.values(), *_FAINT.values())


@record
class Battlefield:
    map: BattleMap
    holders: Holders
    targets: tuple[int, ...] = ()
    origins: tuple[int, ...] = ()

    def png(self) -> bytes:
        return _png(self)


@lru_cache(64)
def _png(field: Battlefield) -> bytes:
    total = len(field.holders)
    columns = 2 if total == 4 else 3
    width = (_WIDTH - 2 * _MARGIN - (columns - 1) * _GAP) // columns
    height = _HEADER + math.ceil(total / columns) * (_TILE_HEIGHT + _GAP + 6) + 4
    image = Image.new("RGB", (_WIDTH, height), GROUND)
    _balance(image, field)
    for index, (segment, holder) in enumerate(zip(field.map.segments, field.holders, strict=True)):
        line, column = divmod(index, columns)
        in_line = min(columns, total - line * columns)
        left = _MARGIN + (columns - in_line) * (width + _GAP) // 2 + column * (width + _GAP)
        top = _HEADER + 10 + line * (_TILE_HEIGHT + _GAP + 6)
        flag = "UNDER ATTACK" if index in field.targets else "LAUNCH POINT" if index in field.origins else None
        colour = _ALARM if index in field.targets else _PALE
        if flag:
            image.paste(colour, (left - 7, top - 7), icons.rounded(width + 14, _TILE_HEIGHT + 14, 23))
        tile = _tile(index + 1, segment, holder, _side_name(field.map, holder), width)
        image.paste(tile, (left, top), icons.rounded(width, _TILE_HEIGHT, 16) if flag else None)
        if flag:
            image.paste(colour, (left + width // 2 - 108, top - 19), icons.rounded(216, 34, 17))
            ImageDraw.Draw(image).text((left + width // 2, top - 3), flag, GROUND, font(27, bold=True), "mm")
    return encode(image, _COLOURS)


def _side_name(battle_map: BattleMap, side: Side | None) -> str:
    name = "Unheld" if side is None else battle_map.side_name(side)
    return name if drawable(name) else "Enemy"


def _balance(image: Image.Image, field: Battlefield) -> None:
    """Each side's count, over a bar with a cell for each segment."""
    pen = ImageDraw.Draw(image)
    cells = sorted(field.holders, key=[PLAYERS, None, ENEMY].index)
    pitch = (_WIDTH - 2 * _MARGIN + 6) / len(cells)
    for place, holder in enumerate(cells):
        image.paste(_STRONG[holder], (_MARGIN + round(place * pitch), 62), icons.rounded(int(pitch) - 6, 12, 6))
    for side, x, anchor in ((PLAYERS, _MARGIN, "ls"), (ENEMY, _WIDTH - _MARGIN, "rs")):
        (name,), face = fit(_side_name(field.map, side), 560, range(38, 27, -2))
        pen.text((x, 48), f"{name}  {cells.count(side)}", WHITE, face, anchor)


@lru_cache(96)
def _tile(number: int, segment: Segment, holder: Side | None, holder_name: str, width: int) -> Image.Image:
    tile = Image.new("RGB", (width, _TILE_HEIGHT), _BODY[holder])
    pen = ImageDraw.Draw(tile)
    band = _TILE_HEIGHT - _BAND
    if segment.terrain:
        tile.paste(_FAINT[holder], (width - 128, 14), icons.mask(icons.TERRAIN[segment.terrain], 120))
    elif segment.key:
        tile.paste(_FAINT[holder], (width - 128, 14), icons.mask(icons.star, 120))

    tile.paste(_STRONG[holder], (12, 20), icons.rounded(44, 44, 22))
    pen.text((34, 41), str(number), WHITE, font(28, bold=True), "mm")
    name = segment.name if drawable(segment.name) else f"Segment {number}"
    name_lines, face = fit(name, width - 76, range(38, 25, -3), most_lines=2)
    for place, line in enumerate(name_lines):
        pen.text((66, 53 + place * (face.size + 1)), line, WHITE, face, "ls")

    behind = f"Behind {', '.join(str(index + 1) for index in segment.behind)}" if segment.behind else None
    if segment.terrain:
        tile.paste(_PALE, (16, band - 44), icons.mask(icons.TERRAIN[segment.terrain], 34))
    if note := segment.terrain or behind or segment.skill:
        left = 60 if segment.terrain else 16
        (note,), face = fit(note, width - left - 8, range(30, 25, -1))
        pen.text((left, band - 17), note, _PALE, face, "ls")

    pen.rectangle((0, band, width, _TILE_HEIGHT), _STRONG[holder])
    (label,), face = fit(holder_name, width - (130 if segment.key else 28), range(31, 24, -3))
    pen.text((16, band + 23), label, WHITE, face, "lm")
    if segment.key:
        tile.paste(_GOLD, (width - 108, band + 5), icons.rounded(100, 38, 19))
        tile.paste(GROUND, (width - 100, band + 9), icons.mask(icons.star, 28))
        pen.text((width - 68, band + 23), "KEY", GROUND, font(28, bold=True), "lm")
    # With the ground in its corners it needs no mask, and is pasted several times faster.
    tile.paste(GROUND, mask=ImageChops.invert(icons.rounded(width, _TILE_HEIGHT, 16)))
    return tile
