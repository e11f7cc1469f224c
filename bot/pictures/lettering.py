"""Text in pictures. Pillow has no font fallback, so callers check that a name can be drawn."""

import textwrap
from functools import cache, lru_cache

import font_source_sans_pro
from PIL import ImageFont


@cache
def font(size: int, *, bold: bool = False) -> ImageFont.FreeTypeFont:
    face = "SourceSansProBold" if bold else "SourceSansProSemibold"
    return ImageFont.truetype(font_source_sans_pro.font_files_ttf[face], size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(4096)
def _glyph(character: str) -> bytes:
    return bytes(font(24, bold=True).getmask(character))


def drawable(text: str) -> bool:
    missing = _glyph("\U0010ffff")
    return all(character == " " or _glyph(character) != missing for character in text)


def fit(text: str, width: int, sizes: range, most_lines: int = 1) -> tuple[list[str], ImageFont.FreeTypeFont]:
    """Bold text wrapped at the first size that fits, or else cut short at the last."""
    for break_words in (False, True):
        for size in sizes:
            face = font(size, bold=True)
            for columns in range(len(text), max(0, len(text) // most_lines - 1), -1):
                lines = textwrap.wrap(text, columns, break_long_words=break_words)
                if len(lines) <= most_lines and all(face.getlength(line) <= width for line in lines):
                    return lines, face
    return fit(text[:-2] + "…", width, sizes[-1:], most_lines)
