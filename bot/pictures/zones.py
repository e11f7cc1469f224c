"""Zones as boxes, with their links and whoever is in them."""

from collections.abc import Collection
from functools import lru_cache

from PIL import Image, ImageDraw

from bot.pictures import icons
from bot.pictures.lettering import drawable, fit, font
from bot.pictures.png import GROUND, WHITE, encode
from bot.pictures.tokens import COLOURS, FLOOR, GOLD, PALE, REACH, Token, draw_token, in_order
from bot.pictures.zone_layout import Cell, arrange, touching
from engine.c22.encounter.zones import Zones
from engine.records import record

_WIDTH, _HEIGHT = 1020, 152
_LONG_LINKS = ("#7cc4ff", "#ff9f6b", "#c79bff", "#6be0d0", "#ff8fc1")  # so that each can be followed

Point = tuple[int, int]


@record
class ZoneMap:
    zones: Zones
    tokens: tuple[Token, ...]
    reach: tuple[int, ...]

    def png(self) -> bytes:
        return _png(self)


def zone_map(zones: Zones, tokens: Collection[Token] = (), reach: Collection[int] = ()) -> ZoneMap:
    return ZoneMap(zones, tuple(in_order(tokens)), tuple(sorted(reach)))


@record
class _Frame:
    columns: int

    @property
    def gap(self) -> int:
        return 40 if self.columns > 4 else 56

    @property
    def width(self) -> int:
        return _WIDTH // self.columns - self.gap

    def centre(self, cell: Cell) -> Point:
        across, down = self.width + self.gap, _HEIGHT + self.gap
        return cell[0] * across + across // 2, cell[1] * down + down // 2

    def detour(self, one: Cell, other: Cell, lane: int) -> list[Point]:
        """Along the gaps between boxes, so that a link never seems to join one that it only passes."""
        upper, lower = sorted((one, other), key=lambda cell: cell[::-1])
        (x, y), (end_x, end_y) = self.centre(upper), self.centre(lower)
        shift, half = (lane - 2) * self.gap // 7, (_HEIGHT + self.gap) // 2
        side = 1 if end_x > x or (end_x == x and upper[0] < self.columns - 1) else -1
        below, between = y + half + shift, x + side * (self.width + self.gap) // 2 + shift
        above = end_y - half + shift
        if end_y == y:
            below = above = below if upper[1] == 0 else above
        x, end_x = x + side * (30 + 8 * lane), end_x + (-1 if end_x > between else 1) * (30 + 8 * lane)
        return [(x, y), (x, below), (between, below), (between, above), (end_x, above), (end_x, end_y)]


@lru_cache(64)
def _png(shown: ZoneMap) -> bytes:
    cells = arrange(shown.zones)
    frame = _Frame(max(2, *(column + 1 for column, _ in cells)))
    rows = max(row for _, row in cells) + 1
    image = Image.new("RGB", (_WIDTH, rows * (_HEIGHT + frame.gap) + 12), GROUND)
    pen, lengths, detours = ImageDraw.Draw(image), [], 0
    for link in shown.zones.links:
        one, other = cells[link.one], cells[link.other]
        points, colour = [frame.centre(one), frame.centre(other)], PALE
        if not touching(one, other):
            lane, detours = detours % len(_LONG_LINKS), detours + 1
            points, colour = frame.detour(one, other, lane), _LONG_LINKS[lane]
        pen.line(points, colour, 8 if colour == PALE else 5, "curve")
        if link.length > 1:
            (x, y), (end_x, end_y) = points[-3:-1] if len(points) > 2 else points
            lengths.append(((x + end_x) // 2, (y + end_y) // 2, str(link.length), colour))
    for zone, cell in enumerate(cells):
        _box(image, shown, zone, frame.centre(cell), frame.width)
    for x, y, length, colour in lengths:
        image.paste(colour, (x - 19, y - 19), icons.rounded(38, 38, 19))
        pen.text((x, y - 1), length, GROUND, font(32, bold=True), "mm")
    return encode(image, (*COLOURS, *_LONG_LINKS))


def _box(image: Image.Image, shown: ZoneMap, zone: int, centre: Point, width: int) -> None:
    left, top = centre[0] - width // 2, centre[1] - _HEIGHT // 2
    here = [each for each in shown.tokens if each.place == zone]
    near = zone in shown.reach
    if near or (here and here[0].active):
        image.paste(WHITE if near else GOLD, (left - 4, top - 4), icons.rounded(width + 8, _HEIGHT + 8, 20))
    image.paste(REACH if near else FLOOR, (left, top), icons.rounded(width, _HEIGHT, 16))
    name = shown.zones.name(zone)
    size = 72 if width > 250 else 54
    image.paste(
        WHITE,
        (left, top),
        _name(name if drawable(name) else f"Zone {zone + 1}", width, _HEIGHT - size - 14 if here else _HEIGHT),
    )
    room = width // size
    drawn = here if len(here) <= room else here[: room - 1]
    slots, y = min(len(here), room), top + _HEIGHT - size // 2 - 10
    pitch = min(size + 10, width // room)
    places = [centre[0] + (2 * slot + 1 - slots) * pitch // 2 for slot in range(slots)]
    for token, x in reversed(list(zip(drawn, places, strict=False))):
        draw_token(image, token, x, y, size - 2)
    if len(drawn) < len(here):
        ImageDraw.Draw(image).text((places[-1], y), f"+{len(here) - len(drawn)}", WHITE, font(30, bold=True), "mm")


@lru_cache(256)
def _name(name: str, width: int, height: int) -> Image.Image:
    mask = Image.new("L", (width, height))
    largest = 40 if width > 200 else 34
    lines, face = fit(name, width - 10, range(largest, 21, -6), 2 if height < _HEIGHT and len(name) < 22 else 3)
    if len(lines) * face.size > height:
        face = font(height // len(lines), bold=True)
    for number, line in enumerate(lines):
        y = height / 2 + (number - (len(lines) - 1) / 2) * face.size
        ImageDraw.Draw(mask).text((width / 2, y), line, 255, face, "mm")
    return mask
