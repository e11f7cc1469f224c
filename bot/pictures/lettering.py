"""Text in pictures. Pillow has no font fallback, so callers check that a name can be drawn."""

import re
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
    """Bold text wrapped between words at the first size that fits, or else cut short at the last."""
    for size in sizes:
        lines = _wrap(text, width, size)
        if len(lines) <= most_lines and all(_width(line, size) <= width for line in lines):
            return lines, font(size, bold=True)
    kept = [*lines[: most_lines - 1], " ".join(lines[most_lines - 1 :])]
    return [_cut(line, width, size) for line in kept if line], font(size, bold=True)


def _wrap(text: str, width: int, size: int) -> list[str]:
    lines = [""]
    for piece in re.findall(r"\s*[^\s-]*-?", text):
        if lines[-1] and piece and _width(lines[-1] + piece, size) > width:
            lines.append("")
        lines[-1] = (lines[-1] + piece).lstrip()
    return lines


def _cut(line: str, width: int, size: int) -> str:
    if _width(line, size) <= width:
        return line
    while line and _width(f"{line}…", size) > width:
        line = line[:-1]
    return f"{line}…"


def _width(text: str, size: int) -> float:
    """Added up from its letters, which is far quicker than laying it out."""
    return sum(_advance(character, size) for character in text)


@lru_cache(8192)
def _advance(character: str, size: int) -> float:
    return font(size, bold=True).getlength(character)
