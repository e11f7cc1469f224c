"""A roster's preview, its result and its export."""

from collections.abc import Callable, Mapping

from discord import ButtonStyle

from bot.cards.card import BLUE, Button, Card, File, card, row
from bot.cards.controls import Route
from bot.cards.text import bold, clip, count, length, lines, plain, some
from engine.campaign.roster.characters import NPC, CampaignCast
from engine.campaign.roster.headings import COLUMNS, PLAYER, Roster
from engine.campaign.roster.plan import Change, RosterChanges
from engine.kinds import GAMES
from engine.refusal import Refusal
from engine.text import listed, quoted

CONFIRM, CANCEL = "yes", "no"

_ROOM = 2600  # for the list of changes
_LONGEST_CELL = 300
_MOST_FILES = 10


def preview_card(roster: Roster, plan: RosterChanges, cast: CampaignCast, key: str, *, again: bool = False) -> Card:
    changes = sorted(plan.changes, key=lambda each: each.before is None)
    shown, room = [], _ROOM
    for change in changes:
        line = f"- {bold(change.name)} {_described(change, _briefly, lambda owner: f'<@{owner}>')}"
        if (room := room - length(line) - 1) < 0:
            break
        shown.append(line)
    whole = None
    if len(shown) < len(changes):
        shown.append(f"…and {len(changes) - len(shown)} more. The file lists every change.")
    if room < 0 or any(len(cell) > _LONGEST_CELL for each in changes for pair in each.cells.values() for cell in pair):
        text = "".join(f"- {each.name} {_described(each, str, cast.owner_text)}\n" for each in changes)
        whole = File("changes.txt", text.encode("utf-8-sig"))
    buttons = row(
        Button(f"Import {count(len(changes), 'character')}", f"{Route.ROSTER}:{CONFIRM}:{key}", ButtonStyle.primary),
        Button("Cancel", f"{Route.ROSTER}:{CANCEL}:{key}"),
    )
    return card(
        "⚠️ Characters changed after the last preview, so nothing was imported. This is the new one." if again else None,
        f"### {'Import these?' if changes else 'Nothing to change'}\n-# {GAMES[plan.game].title}: {_totals(plan)}",
        lines(*shown),
        whole,
        lines(*(f"-# {note}" for note in _notes(roster, plan, cast))),
        buttons if changes else None,
        colour=BLUE,
    )


def _briefly(cell: str) -> str:
    return plain(clip(cell, _LONGEST_CELL).replace("\n", " / "))


def _described(change: Change, escaped: Callable[[str], str], player: Callable[[int], str]) -> str:
    def owner(owner_id: int | None) -> str:
        return NPC if owner_id is None else player(owner_id)

    before = change.before
    if before is None or before.sheet is None:
        traits = [f"{column} {escaped(now)}" for column, (_, now) in change.cells.items()]
    else:
        traits = [
            f"{c} {escaped(was or 'empty')} → {escaped(now or 'empty')}" for c, (was, now) in change.cells.items()
        ]
    marks = (
        f"new, {owner(change.owner_id)}" if before is None else "new sheet" if before.sheet is None else "changed",
        f"{owner(before.owner_id)} → {owner(change.owner_id)}" if before and change.changes_hands else None,
    )
    return f"({', '.join(filter(None, marks))}) {' · '.join(traits)}".rstrip()


def _notes(roster: Roster, plan: RosterChanges, cast: CampaignCast) -> list[str]:
    notes = []
    if roster.left_out:
        names = some(map(plain, roster.left_out), 400)
        notes.append(f"Left out, as not on this game's sheet: {names}. {COLUMNS[plan.game].advice}".rstrip())
    if any(not now for change in plan.changes for _, now in change.cells.values()):
        notes.append("An empty cell takes that trait off the sheet. To keep a trait as it is, leave out its column.")
    if PLAYER not in roster.places and any(not each.before and each.owner_id is None for each in plan.changes):
        notes.append("For characters that aren't NPCs, add a Player column with each player's name, or “me”.")
    if roster.file.other_sheets:
        names = some((plain(quoted(each)) for each in roster.file.other_sheets[:20]), 200)
        notes.append(f"One sheet of a workbook is read at a time. Left out: {names}.")
    if plan.needs_gm and not cast.has_gm:
        notes.append("This campaign has no GM yet, and importing these makes you its GM.")
    return notes


def _totals(plan: RosterChanges) -> str:
    new = sum(each.before is None for each in plan.changes)
    totals = {"new": new, "changed": len(plan.changes) - new, "unchanged": plan.unchanged}
    return listed(f"{number} {what}" for what, number in totals.items() if number)


def imported_card(plan: RosterChanges) -> Card:
    return card(f"✅ Imported: {_totals(plan)}. /character list shows them.", colour=BLUE)


def cancelled_card() -> Card:
    return card("Cancelled. Nothing was imported.")


def export_card(rosters: Mapping[str, tuple[int, list[bytes]]], *, is_gm: bool) -> Card:
    """The games that have characters or, if none has, their headings to fill in."""
    filled = {game: roster for game, roster in rosters.items() if roster[0]}
    parts: list[str | File] = []
    for game, (total, files) in (filled or rosters).items():
        parts.append(f"**{GAMES[game].title}**: {count(total, 'character') if total else 'the headings, to fill in'}")
        parts += (File(f"{game}{f'-{n}' * (len(files) > 1)}.csv", file) for n, file in enumerate(files, 1))
    if sum(isinstance(part, File) for part in parts) > _MOST_FILES:
        raise Refusal("That is more files than a message holds. Choose one game at a time.")
    whose = "NPCs are included, so keep this from your players." if is_gm else "Only your own characters are included."
    return card(*parts, f"-# Edit in a spreadsheet, then use /character import. {whose * bool(filled)}", colour=BLUE)
