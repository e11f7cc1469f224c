"""A whole sheet on its way into a campaign."""

from engine.campaign.characters import Character
from engine.cofd.game import CHRONICLES
from engine.cofd.published.reading import Reading
from engine.cofd.sheet import Sheet
from engine.records import record
from engine.ref import Ref


@record
class SheetImport:
    reading: Reading
    name: str | None = None  # in place of the sheet's own
    which: Ref | None = None  # the character that is being edited. Otherwise it goes by its name
    npc: bool = False


@record
class SheetPreview:
    wanted: SheetImport
    name: str | None  # None until it has one that it can use
    sheet: Sheet
    character: Character | None = None  # whose sheet it replaces
    may_be_npc: bool = False
    problem: str | None = None  # with the name

    @property
    def before(self) -> Sheet | None:
        sheet = self.character.sheets.get(CHRONICLES.key) if self.character else None
        return sheet if isinstance(sheet, Sheet) else None
