"""Saving a picture. With a palette it takes a quarter of the time, all of which holds the GIL, and half the bytes."""

from functools import cache
from io import BytesIO

from PIL import Image, ImageColor

GROUND, WHITE = "#11151c", "#ffffff"

Image.preinit()  # or else the first picture waits for these imports


def encode(image: Image.Image, colours: tuple[str, ...]) -> bytes:
    """`colours` are those that it is painted in, besides the ground and white."""
    encoded = BytesIO()
    image.quantize(palette=_palette(colours), dither=Image.Dither.NONE).save(encoded, "PNG", compress_level=2)
    return encoded.getvalue()


@cache
def _palette(colours: tuple[str, ...]) -> Image.Image:
    """Each colour fading to the ground and to white, for smooth edges."""
    steps = 127 // len(colours)
    shades = [
        start + (end - start) * step // steps
        for colour in colours
        for other in (GROUND, WHITE)
        for step in range(steps)
        for start, end in zip(ImageColor.getrgb(colour), ImageColor.getrgb(other), strict=True)
    ]
    palette = Image.new("P", (1, 1))
    palette.putpalette([*ImageColor.getrgb(GROUND), *ImageColor.getrgb(WHITE), *shades])
    return palette
