"""A grid of hexes, cropped to the action so that it can be read on a phone."""

import math
from collections.abc import Collection
from functools import cache, lru_cache
from string import ascii_uppercase

from PIL import Image, ImageDraw

from bot.pictures.lettering import font
from bot.pictures.png import GROUND, WHITE, encode
from bot.pictures.tokens import COLOURS, FLOOR, PALE, REACH, Token, draw_token, in_order
from engine.c22.encounter.grid import Grid
from engine.records import record

MOST_COLUMNS, MOST_ROWS = 12, 10
_WIDTH, _MARGIN, _LARGEST_RADIUS, _SMALLEST_LABELLED = 960, 14, 70, 30
_WALL, _HATCH = "#07090d", "#4a5363"


@record
class HexMap:
    """Just what is in view."""

    grid: Grid
    columns: range
    rows: range
    tokens: tuple[Token, ...]
    reach: tuple[int, ...]
    out_of_view: int

    def png(self) -> bytes:
        return _png(self)


def hex_map(grid: Grid, tokens: Collection[Token] = (), reach: Collection[int] = ()) -> HexMap:
    everyone, places = in_order(tokens), sorted(reach)
    columns, rows = _window(grid, [each.place for each in everyone], places)
    in_view = {grid.at(column, row) for column in columns for row in rows}
    shown = tuple(each for each in everyone if each.place in in_view)
    return HexMap(
        grid, columns, rows, shown, tuple(each for each in places if each in in_view), len(tokens) - len(shown)
    )


def _window(grid: Grid, taken: list[int], reach: list[int]) -> tuple[range, range]:
    """The columns and rows around the first token and its reach, and then as many others as fit."""
    if not taken:
        return range(grid.width), range(grid.height)
    wanted = [place for group in (reach, taken) for place in sorted(group, key=lambda p: grid.apart(taken[0], p))]
    (left, top) = (right, bottom) = grid.cell(taken[0])
    for column, row in map(grid.cell, wanted):
        box = min(left, column), min(top, row), max(right, column), max(bottom, row)
        if box[2] - box[0] < MOST_COLUMNS and box[3] - box[1] < MOST_ROWS:
            left, top, right, bottom = box
    return _span(left, right, MOST_COLUMNS, grid.width), _span(top, bottom, MOST_ROWS, grid.height)


def _span(first: int, last: int, most: int, size: int) -> range:
    start = max(min((first + last + 1 - most) // 2, size - most), 0)
    return range(start, min(start + most, size))


@lru_cache(64)
def _png(shown: HexMap) -> bytes:
    grid, columns, rows = shown.grid, shown.columns, shown.rows
    radius = min(int((_WIDTH - 2 * _MARGIN) / max(1.5 * len(columns) + 0.5, 1.5 * len(rows))), _LARGEST_RADIUS)
    labelled, tall = radius >= _SMALLEST_LABELLED, radius * math.sqrt(3)
    margin = _MARGIN if labelled else 3 * _MARGIN
    caption = _caption(shown)
    width, height = int(radius * (1.5 * len(columns) + 0.5)), int(tall * (len(rows) + 0.5))
    image = Image.new("RGB", (width + 2 * margin, height + 2 * margin + 44 * bool(caption)), GROUND)
    pen, blocked = ImageDraw.Draw(image), set(grid.blocked)
    centres = {
        grid.at(column, row): (
            margin + round(radius * (1 + 1.5 * (column - columns.start))),
            margin + round(tall * (row - rows.start + 0.5 + column % 2 / 2)),
        )
        for column in columns
        for row in rows
    }
    taken = {each.place for each in shown.tokens}
    for place, (x, y) in centres.items():
        near = place in shown.reach
        tile = _tile(_WALL if place in blocked else REACH if near else FLOOR, radius)
        image.paste(tile, (x - radius, y - radius), _outline(radius))
        if labelled and place not in blocked and place not in taken:
            label, (left, top) = _label(grid.name(place), radius, bold=near)
            image.paste(WHITE if near else PALE, (x - radius + left, y - radius // 2 + top), label)
    if not labelled:
        for column in columns:
            pen.text((centres[grid.at(column, 0)][0], margin // 2), ascii_uppercase[column], PALE, font(30), "mm")
        for row in rows:
            pen.text((margin // 2, centres[grid.at(0, row)][1]), str(row + 1), PALE, font(30), "mm")
    for token in reversed(shown.tokens):
        draw_token(image, token, *centres[token.place], int(radius * 1.36))
    if caption:
        pen.text((image.width / 2, image.height - 28), caption, PALE, font(34), "mm")
    return encode(image, (*COLOURS, _WALL, _HATCH))


def _caption(shown: HexMap) -> str:
    grid, hidden = shown.grid, shown.out_of_view
    if (len(shown.columns), len(shown.rows)) == (grid.width, grid.height):
        return ""
    return f"Part of {grid.width} × {grid.height}" + (f" · {hidden} out of view" if hidden else "")


@cache
def _tile(colour: str, radius: int) -> Image.Image:
    """Its edges are blended with the ground once, since blending is most of the cost of a paste."""
    tile = Image.new("RGB", (2 * radius, 2 * radius), GROUND)
    tile.paste(colour, mask=_hexagon(radius))
    if colour == _WALL:
        tile.paste(_HATCH, mask=_hexagon(radius, hatched=True))
    return tile


@cache
def _outline(radius: int) -> Image.Image:
    return _hexagon(radius).point([0] + [255] * 255, "1")


def _hexagon(radius: int, *, hatched: bool = False) -> Image.Image:
    """A mask, drawn large and scaled down for smooth edges."""
    size = 6 * radius
    mask = Image.new("L", (size, size))
    pen = ImageDraw.Draw(mask)
    pen.regular_polygon((size / 2, size / 2, size / 2 - 7), 6, fill=255)
    for start in range(0, 2 * size, size // 5) if hatched else ():
        pen.line((start, 0, start - size, size), 0, size // 10)
    return mask.reduce(3)


@lru_cache(1024)
def _label(name: str, radius: int, *, bold: bool) -> tuple[Image.Image, tuple[int, int]]:
    """A mask cut down to its ink, and where that begins."""
    mask = Image.new("L", (2 * radius, radius))
    ImageDraw.Draw(mask).text((radius, radius // 2 - 1), name, 255, font(int(radius * 0.66), bold=bold), "mm")
    ink = mask.getbbox()
    assert ink
    return mask.crop(ink), ink[:2]
