"""An encounter's map on a card: the picture, the menus that move on it, and the form that makes one."""

from bot.cards.card import GOLD, MENU_LIMIT, TEXT_LIMIT, Card, Option, Part, Picture, card, row
from bot.cards.controls import SceneView, pack
from bot.cards.form import Field, Typed
from bot.cards.text import clip, code_block, count, plain, some
from bot.pictures.hexes import hex_map
from bot.pictures.lettering import drawable
from bot.pictures.tokens import Token, labels
from bot.pictures.zones import zone_map
from engine.c22.encounter import movement
from engine.c22.encounter.grid import Grid
from engine.c22.encounter.maps import NO_MAP, UNNAMED, EncounterMap, map_text
from engine.c22.encounter.moves import ChangeMap, Move
from engine.c22.encounter.state import Encounter
from engine.c22.encounter.tokens import NEXT_TO
from engine.c22.encounter.zones import Zones
from engine.c22.sheet import sheet_at
from engine.text import LIST_LIMIT, NAME_LIMIT

_MOST_DESTINATIONS = 2 * MENU_LIMIT


def token_labels(scene: SceneView[Encounter]) -> dict[int, str]:
    return labels({seat: persona.name for seat, persona in scene.table.cast.items()})


def place_name(layout: Grid | Zones, place: int, width: int = 2 * NAME_LIMIT) -> str:
    """With the number that the picture uses, if it can't draw the name."""
    name = layout.name(place)
    return clip(name, width) + ("" if drawable(name) else f" (Zone {place + 1})")


def picture(scene: SceneView[Encounter]) -> Picture | None:
    state, table = scene.state, scene.table
    if state.map is None:
        return None
    layout, marks, acting = state.map.layout, token_labels(scene), state.acting(table)
    tokens = tuple(
        Token(marks[seat], state.spots[seat].place, table.cast[seat].npc, seat in acting, sheet_at(table, seat).down)
        for seat in state.order
    )
    where = (f"{table.name(seat)} is at {layout.name(state.spots[seat].place)}." for seat in state.order)
    return _picture(state.map, tokens, tuple(movement.reach(state, table)), " ".join(where))


def legend(layout: Grid | Zones | None, budget: int) -> str | None:
    names = layout.names if isinstance(layout, Zones) else ()
    numbered = [f"Zone {place} is {plain(name)}" for place, name in enumerate(names, 1) if not drawable(name)]
    return f"-# {some(numbered, budget, ' · ')}" if numbered else None


def move_controls(scene: SceneView[Encounter]) -> list[Part]:
    state, table, layout = scene.state, scene.table, scene.state.layout
    if layout is None:
        return [row(scene.button(Move, "Move")) if movement.can_walk(state, table) else None]
    reach = movement.reach(state, table)
    if len(reach) == 1:
        (only,) = reach
        to = layout.name(only) if isinstance(layout, Grid) else only + 1  # a name could overflow the id
        return [row(scene.button(Move, f"Move to {place_name(layout, only)}", to=to))]
    beside = [
        Option(f"Next to {table.name(seat)}", pack(to=f"{NEXT_TO} {table.name(seat)}"), layout.name(place))
        for seat, place in movement.neighbours(state, table).items()
        if isinstance(layout, Grid)
    ]
    # The far places are the ones kept, because a short move costs as much as a long one.
    kept = sorted(sorted(reach, key=lambda place: -reach[place])[: _MOST_DESTINATIONS - len(beside)])
    options = beside + [
        Option(place_name(layout, to), pack(to=layout.name(to)), layout.distance_text(reach[to])) for to in kept
    ]
    pages = [options[start : start + MENU_LIMIT] for start in range(0, len(options), MENU_LIMIT)]
    return [
        *(
            scene.menu(Move, f"Move to… ({page[0].label} onward)" if number else "Move to…", page, page=number)
            for number, page in enumerate(pages)
        ),
        "-# /encounter move has the nearer hexes too." if len(kept) < len(reach) else None,
    ]


def summary(shown: EncounterMap) -> str:
    layout = shown.layout
    return f"{layout.width} × {layout.height} hexes" if isinstance(layout, Grid) else count(len(layout.names), "zone")


def map_card(shown: EncounterMap, note: str, controls: Part) -> Card:
    layout, text = shown.layout, map_text(shown.layout)
    return card(
        f"## 🗺️ {plain(shown.name)}\n{summary(shown)}",
        _picture(shown, (), (), text),
        code_block(clip(text, TEXT_LIMIT // 3)),
        legend(layout, TEXT_LIMIT // 2),
        _cut_off(layout),
        note,
        controls,
        colour=GOLD,
    )


def _cut_off(layout: Grid | Zones) -> str | None:
    first, *others = layout.places
    reached = layout.paths(first)
    apart = [plain(layout.name(place)) for place in others if place not in reached]
    which = some(apart, 200) if isinstance(layout, Zones) else count(len(apart), "hex", "hexes")
    return f"⚠️ There is no way from {plain(layout.name(first))} to {which}." if apart else None


def map_menu(scene: SceneView[Encounter], maps: list[EncounterMap]) -> Card:
    """Private, because a GM's prepared maps are."""
    suited = (each for each in maps if scene.state.rules.brief or isinstance(each.layout, Zones))
    menu = scene.menu(ChangeMap, "Maps…", (Option(each.name, pack(kept=each.name), summary(each)) for each in suited))
    return card(
        "### Pick a map", menu, row(scene.opener(ChangeMap, "Type a map"), scene.button(ChangeMap, NO_MAP, kept="none"))
    )


def map_fields(start_from: EncounterMap | None, *, must_keep: bool = True) -> list[Field]:
    hint = None if must_keep else "A map with a name is kept in the campaign."
    name = start_from.name if start_from and (must_keep or start_from.name != UNNAMED) else None
    return [
        Typed("name", "Name of the map", name, hint, must_keep, NAME_LIMIT),
        Typed(
            "layout",
            "Zones, a grid or a journey",
            start_from and map_text(start_from.layout),
            "A chain of zones on each line. Or a size and its blocked hexes: 12 x 10 C3 F2-F6. Or: 5 legs",
            limit=LIST_LIMIT,
            long=True,
            example="Bridge - Corridor - Hangar\nCorridor - Galley\nHangar -2- Far Dock",
        ),
    ]


def _picture(shown: EncounterMap, tokens: tuple[Token, ...], reach: tuple[int, ...], alt: str) -> Picture:
    layout = shown.layout
    drawing = hex_map(layout, tokens, reach) if isinstance(layout, Grid) else zone_map(layout, tokens, reach)
    return Picture(drawing, f"Map of {shown.name}, {summary(shown)}. {alt}")
