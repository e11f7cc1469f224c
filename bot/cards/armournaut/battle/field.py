"""A battlefield on a card: the picture, and the same facts in text."""

from bot.cards.armournaut.exchanges import MARKS
from bot.cards.card import GOLD, Card, Part, Picture, card
from bot.cards.form import Field, Tick, Typed
from bot.cards.text import bold, count, lines, plain
from bot.pictures.battlefield import Battlefield
from bot.pictures.lettering import drawable
from engine.armournaut.battle.benefit_text import boons_text
from engine.armournaut.battle.ground import DEPOT_POINTS, EXTRA_DICE
from engine.armournaut.battle.map_text import map_text
from engine.armournaut.battle.maps import MAX_SEGMENTS, MIN_SEGMENTS, BattleMap, Holders, Segment, Terrain
from engine.armournaut.sides import Side
from engine.text import LIST_LIMIT, NAME_LIMIT, listed


def _extra_dice(terrain: Terrain) -> str:
    helped = {skill: dice for (where, skill), dice in EXTRA_DICE.items() if where is terrain}
    (dice,) = set(helped.values())
    return f"+{count(dice, 'die', 'dice')} to {listed(helped)}"


BENEFITS = {
    Terrain.HIGH_GROUND: _extra_dice(Terrain.HIGH_GROUND),
    Terrain.FLANKING: "attacks from here halve the defence",
    Terrain.BLIND_ZONE: _extra_dice(Terrain.BLIND_ZONE),
    Terrain.DEPOT: f"+{count(DEPOT_POINTS, 'Chronicle Point')} a turn",
    Terrain.RELAY: "Interfacing here needs no roll",
    Terrain.KILLBOX: "its Gunnery can stop an attack first",
}
FOOTHOLD = "Key segments need a foothold"
FOOTHOLD_HINT = "They can then be attacked only from a segment held since the turn began."


def traits(segment: Segment) -> list[str]:
    behind = f"behind {', '.join(str(index + 1) for index in segment.behind)}" if segment.behind else None
    key = "★ key" if segment.key else None
    return list(filter(None, (key, segment.terrain, *boons_text(segment.boons), behind, segment.skill)))


def picture(field: Battlefield) -> Picture:
    battle_map = field.map
    held = (
        f"{'Unheld' if side is None else battle_map.side_name(side)}: {', '.join(names)}."
        for side in (*Side, None)
        if (names := [each.name for each, by in zip(battle_map.segments, field.holders, strict=True) if by is side])
    )
    attacked = (f"{battle_map.segments[index].name} is under attack by {who}." for index, who in field.attacks)
    types = (f"{each.name}: {', '.join(notes)}." for each in battle_map.segments if (notes := traits(each)))
    return Picture(field, " ".join([f"Map of {battle_map.name}.", *attacked, *held, *types]))


def legend(battle_map: BattleMap) -> str:
    """The names that the picture has to give as numbers."""
    names = (
        f"**{number}**\u00a0{plain(each.name)}"
        for number, each in enumerate(battle_map.segments, 1)
        if not drawable(each.name)
    )
    return (named := " · ".join(names)) and f"-# {named}"


def segment_list(battle_map: BattleMap, holders: Holders, side: Side | None) -> str:
    """The numbers are those in the picture."""
    entries = []
    for index, segment in enumerate(battle_map.segments):
        if holders[index] is side:
            notes = ", ".join(traits(segment))
            entries.append(f"**{index + 1}**\u00a0{plain(segment.name)}" + (f" ({notes})" if notes else ""))
    return f"-# {' · '.join(entries)}" if entries else ""


def unheld_line(battle_map: BattleMap, holders: Holders) -> str | None:
    unheld = segment_list(battle_map, holders, None)
    return f"⚪ **Unheld**\n{unheld}" if unheld else None


def benefits_text(battle_map: BattleMap) -> str:
    present = (terrain for terrain in Terrain if any(each.terrain is terrain for each in battle_map.segments))
    return lines(*(f"-# **{terrain}:** {BENEFITS[terrain]}." for terrain in present), own_benefits(battle_map))


def own_benefits(battle_map: BattleMap) -> str:
    """Those of the GM's own, for which a tile of the picture may have no room."""
    own = ((each, [*boons_text(each.boons), *filter(None, [each.note])]) for each in battle_map.segments)
    return lines(*(f"-# 📜 {bold(each.name)}: {plain(', '.join(told))}" for each, told in own if told))


def summary(battle_map: BattleMap) -> str:
    return f"{count(len(battle_map.segments), 'segment')} against {battle_map.enemy}"


def map_card(battle_map: BattleMap, note: str, controls: Part) -> Card:
    held = (
        f"{MARKS[side]} {bold(battle_map.side_name(side))}\n{segments}"
        for side in Side
        if (segments := segment_list(battle_map, battle_map.holders, side))
    )
    return card(
        f"## 🗺️ {plain(battle_map.name)}",
        picture(Battlefield(battle_map, battle_map.holders)),
        lines(*held, unheld_line(battle_map, battle_map.holders), own_benefits(battle_map)),
        note,
        controls,
        colour=GOLD,
    )


def map_fields(start_from: BattleMap | None) -> list[Field]:
    return [
        Typed("name", "Name of the map", start_from and start_from.name, limit=NAME_LIMIT),
        Typed(
            "segments",
            f"Segments, one on each line ({MIN_SEGMENTS} to {MAX_SEGMENTS})",
            start_from and map_text(start_from),
            "A name, then any of: a type, key, players, enemy, a skill, behind a Killbox, +2 Aid, a sentence.",
            limit=LIST_LIMIT,
            long=True,
            example="Ridge, High Ground, players\nGate, Killbox, enemy\nVault, key, behind Gate\nForge, +2 Melee",
        ),
        Typed(
            "enemy", "Name of the GM's side", start_from and start_from.enemy, None, False, NAME_LIMIT, example="Enemy"
        ),
        Tick("foothold", FOOTHOLD, start_from and start_from.foothold, FOOTHOLD_HINT),
    ]
