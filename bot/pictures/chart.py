"""A bar chart of the chance of each number of successes."""

import math

from PIL import Image, ImageDraw

from bot.pictures.lettering import font
from bot.pictures.png import GROUND, encode
from engine.records import record

_WIDTH, _HEIGHT, _MARGIN, _TOP, _FLOOR = 1000, 440, 28, 112, 350
_PALE, _MUTED = "#d5dce8", "#566173"
_COLOURS = ("#4d94f5", "#f0645c")
_LABEL_WIDTH = 56


@record
class Series:
    name: str
    chances: tuple[float, ...]  # one for each count of the chart


@record
class Chart:
    counts: range
    series: tuple[Series, ...]
    passing: int = 0  # bars below this count are greyed

    def png(self) -> bytes:
        image = Image.new("RGB", (_WIDTH, _HEIGHT), GROUND)
        pen = ImageDraw.Draw(image)
        self._legend(pen)
        pitch = (_WIDTH - 2 * _MARGIN) / len(self.counts)
        width = min(pitch * 0.84 / len(self.series), 130)
        tallest, peak = max(
            (chance, (index, place))
            for index, each in enumerate(self.series)
            for place, chance in enumerate(each.chances)
        )
        for place, count in enumerate(self.counts):
            middle = _MARGIN + (place + 0.5) * pitch
            if count % math.ceil(_LABEL_WIDTH / pitch) == 0:
                pen.text((middle, _FLOOR + 36), str(count), _PALE, font(32, bold=True), "ms")
            for index, each in enumerate(self.series):
                left, chance = middle + (index - len(self.series) / 2) * width, each.chances[place]
                top = _FLOOR - chance / tallest * (_FLOOR - _TOP)
                pen.rectangle(
                    (left, top, left + width - 2, _FLOOR), _MUTED if count < self.passing else _COLOURS[index]
                )
                # Where the bars are too thin for a figure each, the tallest gives the scale.
                if chance >= 0.01 and (width >= _LABEL_WIDTH or (index, place) == peak):
                    pen.text((left + width / 2, top - 9), f"{chance:.0%}", _PALE, font(28), "ms")
        pen.line((_MARGIN, _FLOOR, _WIDTH - _MARGIN, _FLOOR), _PALE, 2)
        pen.text((_WIDTH / 2, _HEIGHT - 16), "Successes", _PALE, font(28), "ms")
        return encode(image, (_PALE, _MUTED, *_COLOURS))

    def _legend(self, pen: ImageDraw.ImageDraw) -> None:
        left, face = float(_MARGIN), font(32, bold=True)
        for each, colour in zip(self.series, _COLOURS, strict=False):
            pen.rectangle((left, 24, left + 26, 50), colour)
            pen.text((left + 38, 48), each.name, _PALE, face, "ls")
            left += face.getlength(each.name) + 80
