"""A sheet's Specialties, Merits and vehicles as a line each, as forms, rosters and campaign files hold them."""

from collections.abc import Callable

from engine.cofd.merit_text import written_merit
from engine.cofd.part_names import bracketed_items
from engine.cofd.sheet import MAX_MERITS, Sheet
from engine.cofd.specialty_text import specialties_text, with_specialties
from engine.cofd.vehicle_text import with_vehicles
from engine.refusal import Refusal

PARTS_LIMIT = 1800  # characters; the rest of a sheet can take the rest of a form

SPECIALTIES, MERITS, VEHICLES = "Specialties", "Merits", "Vehicles"
PARTS: dict[str, Callable[[Sheet], str]] = {
    SPECIALTIES: specialties_text,
    MERITS: lambda sheet: ", ".join(map(str, sheet.merits)),
    VEHICLES: lambda sheet: ", ".join(map(str, sheet.vehicles)),
}


def with_written(sheet: Sheet, part: str, text: str) -> Sheet:
    """Add one part from a file."""
    listed = bracketed_items(text)
    if len(listed) > MAX_MERITS:
        raise Refusal(f"That is more {part} than a sheet can list.")
    if part == MERITS:
        return require_room(sheet.with_merit(*map(written_merit, listed)))
    return require_room((with_vehicles if part == VEHICLES else with_specialties)(sheet, listed, sheet, afresh=False))


def require_room(sheet: Sheet) -> Sheet:
    if (size := sum(len(write(sheet)) for write in PARTS.values())) > PARTS_LIMIT:
        raise Refusal(
            f"A sheet's Specialties, Merits and vehicles can come to {PARTS_LIMIT:,} characters, and these come to "
            f"{size:,}. Move some to its notes."
        )
    return sheet
