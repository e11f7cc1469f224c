"""What an uploaded file of characters holds: a roster, one sheet as text, or an actor from Foundry VTT."""

from engine.campaign.roster import spreadsheet, workbook
from engine.campaign.roster.headings import Roster, read_roster, roster_heading
from engine.cofd.game import CHRONICLES
from engine.cofd.published.reading import Reading
from engine.cofd.published.recognition import is_json, read_whole, traits_named
from engine.refusal import Refusal

_DOCUMENTS = {b"%PDF": "a PDF", b"{\\rtf": "a rich text file"}
_FEWEST_TRAITS = 3


def read_upload(data: bytes, game: str | None) -> Roster | Reading:
    spreadsheet.require_size(len(data))
    if kind := next((kind for start, kind in _DOCUMENTS.items() if data.startswith(start)), None):
        raise Refusal(f"The bot can't read {kind}. Copy the sheet's text, and paste it into a new character's form.")
    if workbook.is_workbook(data) or game not in (None, CHRONICLES.key):
        return read_roster(data, game)
    text = spreadsheet.decoded(data)
    if not is_json(text) and not _is_one_sheet(data, text):
        return read_roster(data, game)
    spreadsheet.require_all_unicode(text)
    return read_whole(text)


def _is_one_sheet(data: bytes, text: str) -> bool:
    """A roster names its traits in one row. A sheet's table of weapons can look like that row, but names few."""
    named = traits_named(text)
    if len(named) < _FEWEST_TRAITS:
        return False
    header = roster_heading(data)
    return header is None or (header.number > 1 and 2 * len(traits_named(" ".join(header.cells))) < len(named))
