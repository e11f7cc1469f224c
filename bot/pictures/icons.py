"""Small emblems, as masks to paint through."""

import math
from collections.abc import Callable
from functools import cache

from PIL import Image, ImageDraw

from engine.armournaut.battle.maps import Terrain

_CANVAS = 400  # drawn large and scaled down, for smooth edges
_INK, _CLEAR = 255, 0
Pen = ImageDraw.ImageDraw


def _mountain(pen: Pen) -> None:
    pen.polygon([(10, 350), (160, 50), (240, 210), (285, 140), (390, 350)], _INK)
    pen.line([(105, 165), (140, 200), (170, 165), (215, 205)], _CLEAR, 20)


def _hook(pen: Pen) -> None:
    pen.arc((50, 100, 470, 560), 180, 275, _INK, 70)
    pen.polygon([(250, 20), (390, 135), (250, 250)], _INK)
    pen.rectangle((50, 325, 119, 380), _INK)


def _closed_eye(pen: Pen) -> None:
    pen.ellipse((15, 95, 385, 305), outline=_INK, width=36)
    pen.ellipse((140, 140, 260, 260), _INK)
    pen.line([(70, 370), (330, 30)], _CLEAR, 84)
    pen.line([(70, 370), (330, 30)], _INK, 36)


def _crate(pen: Pen) -> None:
    pen.rounded_rectangle((45, 45, 355, 355), 24, outline=_INK, width=40)
    pen.line([(70, 70), (330, 330)], _INK, 34)
    pen.line([(330, 70), (70, 330)], _INK, 34)


def _mast(pen: Pen) -> None:
    pen.polygon([(200, 150), (125, 385), (275, 385)], _INK)
    pen.ellipse((160, 110, 240, 190), _INK)
    for radius in (110, 180):
        for start in (135, -45):
            pen.arc((200 - radius, 150 - radius, 200 + radius, 150 + radius), start, start + 90, _INK, 32)


def _crosshair(pen: Pen) -> None:
    pen.ellipse((55, 55, 345, 345), outline=_INK, width=34)
    pen.ellipse((170, 170, 230, 230), _INK)
    for near, far in ((5, 130), (270, 395)):
        pen.line([(200, near), (200, far)], _INK, 34)
        pen.line([(near, 200), (far, 200)], _INK, 34)


def swords(pen: Pen) -> None:
    for hilt, tip in ((40, 360), (360, 40)):
        pen.line([(hilt, 360), (tip, 40)], _INK, 56)
        pen.line([(hilt, 240), (hilt + (tip - hilt) * 3 // 8, 360)], _INK, 46)


def star(pen: Pen) -> None:
    corners = ((195 if step % 2 == 0 else 85, step * math.pi / 5) for step in range(10))
    pen.polygon([(200 + radius * math.sin(angle), 212 - radius * math.cos(angle)) for radius, angle in corners], _INK)


TERRAIN = {
    Terrain.HIGH_GROUND: _mountain,
    Terrain.FLANKING: _hook,
    Terrain.BLIND_ZONE: _closed_eye,
    Terrain.DEPOT: _crate,
    Terrain.RELAY: _mast,
    Terrain.KILLBOX: _crosshair,
}


@cache
def mask(emblem: Callable[[Pen], None], size: int) -> Image.Image:
    image = Image.new("L", (_CANVAS, _CANVAS))
    emblem(ImageDraw.Draw(image))
    return image.resize((size, size), Image.Resampling.LANCZOS)


@cache
def rounded(width: int, height: int, radius: int) -> Image.Image:
    image = Image.new("L", (3 * width, 3 * height))
    ImageDraw.Draw(image).rounded_rectangle((0, 0, 3 * width - 1, 3 * height - 1), 3 * radius, _INK)
    return image.reduce(3)
