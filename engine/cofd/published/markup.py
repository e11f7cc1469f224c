"""A sheet's lines without their Markdown, BBCode, wiki markup or HTML, and with a tab between cells."""

import html
import re

from engine.records import record
from engine.refusal import Refusal
from engine.text import LIST_LIMIT, ordinary, tidy_lines

MAX_CHARACTERS, MAX_LINES = 40_000, 1000
MAX_PIECES = 4000  # numbers, cells and marks, which are what takes time to read

_ROW_END = re.compile(r"(?i)(?<=.)(?:<br ?/?>|</(?:tr|li|p|h\d)>|\[/tr\]|(?=\[\*\] ?\w))(?=.)")
_TAGS = (
    "b|i|u|s|color|colour|size|font|center|centre|left|right|indent|list|url|img|code|quote|table|tr|hr|h\\d|spoiler"
)
_TITLE = re.compile(r"^\W{0,4}\[(?:spoiler|sblock|hide|fieldset)=\"?([^\]\"]{1,60})\"?\]", re.IGNORECASE)
_HEADING = re.compile(r"(?i)^ *(?:#{1,6} |={2,6}[^=]|\[h\d\]|<h\d|h\d\. |[-=~+─═]{2,}+[\[ ]*+\w[\w &]*+\]?[-=~─═]{2})")
_BULLET = re.compile(r"\s*+(?:[^\w\s(\[:=|#>]\ufe0f?|\*+)(?= )")
_BOLD = re.compile(r"(?<![^\W_])(?<![*:])\*\*(?=[^\s*,|])([^*\n]{1,200}+(?:\n[^*\n]{1,200}+)?)(?<=\S)\*\*")
_STRUCK = re.compile(r"(?<!~)~~\w[^~]*+~~")
_PIECE = re.compile(r"[^\w ]+|\d+|\b[XxOo]\b")
_FLATTENED = re.compile(r"\|:?--|[a-z]- [a-z]")  # the rule of a table, or a word that the page broke
_A_FEW_LINES = 10
_RULE = re.compile(r"[-=]{3,}")
_BOXES = re.compile(r"(?:[\[(][ _xX/*•●][\])] ?){2,}")
_CLEANING = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in (
        (r"[\ufe0e\ufe0f\u20e3\u200d]|^h\d\. |^ *\[\*\](?! ?\[)|'{2,}|`|\\(?=\W)", ""),
        (r"\x1b\[[\d;]*+m|(?<=\d)\.0++(?!\d)", ""),
        (r"\[/t[dh]\]|</t[dh]>|\|\||!!", "|"),
        (rf"\[/?(?:{_TAGS}|t[dh]|sblock|hide|fieldset)(?:[= ][^\]]{{0,200}})?\]|</?[a-z][^<>]{{0,200}}>", ""),
        (r"^[-=~* ]*+\[ ?([^\W\d][\w &']{3,60}+)\][-=~* ]*+$", r"\1"),  # a title
        (r"(?<![^,;])\"([^\"]*+)\"(?=[,;])", r"\1"),  # a cell of a CSV file
        (r"\[\[(?:[^\[\]|]{0,100}\|)?([^\[\]]{0,100})\]\]", r"\1"),
        (r"!?\[([^\[\]]{0,100})\]\([^() ]*[/.#][^() ]*\)|https?://\S+", r"\1"),
        (r"\{\{[^{}|]{0,40}\|([^{}|]{0,40})\}\}", r"\1"),
        (r"^ *(?:\{\||\|[-+}]).*|(?:\b(?:style|class|colspan|rowspan|align|width)=\"[^\"]*+\" *+)++\|?", ""),
        (r":(?:white\w*_(?:circle|square)|\w*(?:empty|hollow|off)\w*):", "○"),
        (r":\w*(?:circle|square|dot)\w*:", "●"),
        (r"(?<!\S):\w++:(?!\w)", ""),
        (r"(?<=[^\W_])_{2,} ?([^\W_][^_]{0,40}?) ?_{2,}", r" (\1) "),  # a Specialty written on a printed line
        (r"(?<![^\W_])(?<![*:])(\*{1,3}+)(?=[^\s*,|])([^*]{1,200}(?<=\S))\1(?!\*)", r"\2"),
        (rf"^[ >#]*+(?:[-+–—!]|\d\d?[.)])(?: \[x\](?= \w))?(?= )|^[ >#]++(?!\|)|{_STRUCK.pattern}", ""),
        (r"[-=~+]{2,}+(?![>\d])|\.{3,}+|(?:\. ){3,}+|_+|[─━═┄┈]+", " "),
        (r"[−–—]", "-"),
    )
]
_CELL_WALL = re.compile(r"[|\t│┃║]")
_WIDE_GAP = re.compile(r"[ \xa0\u2003\u3000]{2,}")


@record
class Line:
    raw: str  # as it is kept in the notes
    text: str
    is_heading: bool = False  # by its markup
    is_grid: bool = False  # its empty cells are there, so that its columns can be counted

    @property
    def bullet_depth(self) -> int | None:
        """How far its bullet is indented, if it has one."""
        bullet = _BULLET.match(self.raw)
        return bullet.end() if bullet else None

    @property
    def hides_words(self) -> bool:
        """Whether it has a link or struck-out words, which its text lacks."""
        return "://" in self.raw or bool(_STRUCK.search(self.raw))

    @property
    def cells(self) -> list[str]:
        return self.text.split("\t")


def lines_of(text: str) -> list[Line]:
    """An empty line stays, and a line that only draws something goes."""
    raws = _ROW_END.sub("\n", _BOLD.sub(r"\1", text[: MAX_CHARACTERS + 1])).splitlines()
    if len(text) > MAX_CHARACTERS or len(raws) > MAX_LINES:
        raise Refusal(f"A sheet can be at most {MAX_CHARACTERS:,} characters and {MAX_LINES:,} lines long.")
    if len(raws) == 1 and _FLATTENED.search(text):
        raise Refusal("That sheet has lost its line breaks, as text in a command does. Paste it into the form instead.")
    is_double_spaced = len(raws) > _A_FEW_LINES and not "".join(raws[1::2]).strip()
    lines: list[Line] = []
    for raw in raws[:: 1 + is_double_spaced]:
        line = _line(raw)
        if _RULE.fullmatch(raw.strip()) and lines and len(raw.strip()) <= len(lines[-1].raw) + 2:
            lines[-1] = Line(lines[-1].raw, lines[-1].text, is_heading=True)
        elif line.text.strip() or not line.raw or line.hides_words:
            lines.append(line)
    if sum(len(_PIECE.findall(each.text)) for each in lines) > MAX_PIECES:
        raise Refusal(f"That has over {MAX_PIECES:,} numbers, cells and marks, which is far more than one sheet has.")
    return lines


def _line(raw: str) -> Line:
    kept = tidy_lines(f".{raw}")[1:]  # with its indent
    if not kept or len(raw) > LIST_LIMIT:
        return Line(kept, "…" * bool(kept))
    text = _TITLE.sub(r"# \1", html.unescape(raw))
    is_heading = bool(_HEADING.match(text))
    text = _BOXES.sub(lambda boxes: re.sub(r".(.). ?", _box, boxes[0]) + " ", text)
    if is_grid := bool(_CELL_WALL.search(text.strip(" ").strip("|│┃║")) or re.search(r"(?i)/t[dh][\]>]|!!", text)):
        text = _cleaned(text).strip(" ")
        cells = _CELL_WALL.split(text.removeprefix("|").removesuffix("|").strip("│┃║"))
    else:
        cells = _WIDE_GAP.split(_CELL_WALL.sub(" ", _cleaned(text)).strip())
    text = "\t".join(" ".join((cell if cell.isascii() else ordinary(cell)).split()) for cell in cells)
    return Line(kept, text if re.search(r"[^\s\-:+=~\u2500-\u257f{}]", text) else "", is_heading, is_grid)


def _cleaned(text: str) -> str:
    for pattern, replacement in _CLEANING:
        text = pattern.sub(replacement, text)
    return text


def _box(box: re.Match[str]) -> str:
    return "☐" if box[1] in " _" else "☒"
