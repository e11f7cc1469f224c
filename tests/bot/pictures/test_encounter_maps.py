from io import BytesIO

from PIL import Image, ImageChops

from bot.pictures.hexes import hex_map
from bot.pictures.tokens import Token, labels
from bot.pictures.zone_layout import arrange, touching
from bot.pictures.zones import zone_map
from engine.c22.encounter.grid import Grid
from engine.c22.encounter.maps import parse_map
from engine.c22.encounter.ready_maps import HARBOUR_TOWN, LONG_ROAD, STARSHIP


def differ(one, other):
    return ImageChops.difference(*(Image.open(BytesIO(each.png())) for each in (one, other))).getbbox() is not None


def zones(text):
    return parse_map("Map", text).layout


def test_tokens_the_turn_reach_walls_and_links_each_show():
    for make, layout, changed in (
        (hex_map, Grid(4, 4), Grid(4, 4, (5,))),
        (zone_map, zones("A - B - C"), zones("A - B -2- C")),
    ):
        plain = make(layout, (Token("Ke", 0),))
        assert differ(plain, make(changed, plain.tokens))
        assert differ(plain, make(layout, plain.tokens, reach=(1,)))
        for token in (Token("Ke", 1), *(Token("Ke", 0, **{mark: True}) for mark in ("npc", "active", "down"))):
            assert differ(plain, make(layout, (token,)))


def test_a_large_grid_is_cropped_to_whoever_acts_and_all_their_reach():
    grid = Grid(26, 26)
    start = grid.find("T20")
    reach = tuple(place for place, steps in grid.paths(start).items() if steps <= 3)
    shown = hex_map(grid, (Token("A", 0), Token("B", start, active=True), Token("C", grid.find("M20"))), reach)
    columns, rows = shown.columns, shown.rows
    assert (len(columns), len(rows)) == (12, 10)
    assert all(column in columns and row in rows for column, row in map(grid.cell, (*reach, grid.find("M20"))))
    assert len(shown.png()) < 300_000


def test_the_most_zones_and_links_make_a_small_file():
    names = [f"The Forward Observation Deck {n}" for n in range(25)]
    layout = zones(
        "\n".join([" - ".join(names), *(f"{names[n % 25]} - {names[(n + 3 + n // 25) % 25]}" for n in range(36))])
    )
    assert len(set(arrange(layout))) == 25
    assert len(zone_map(layout, tuple(Token(f"Gu{n}", n // 2) for n in range(20))).png()) < 300_000


def test_linked_zones_of_the_ready_maps_sit_side_by_side():
    for ready in (STARSHIP, HARBOUR_TOWN, LONG_ROAD):
        cells = arrange(ready.layout)
        assert all(touching(cells[link.one], cells[link.other]) for link in ready.layout.links)


def test_no_name_comes_out_as_empty_boxes_and_no_two_tokens_look_alike():
    names = {1: "Kess", 2: "Kestrel", 3: "Guard", 4: "Guard 12", 5: "城門", 6: "🐉", 7: "X"}
    assert list(labels(names).values()) == ["Ke", "Ks", "Gu", "Gu12", "#5", "#6", "X"]
    assert not differ(zone_map(zones("城門 - B")), zone_map(zones("Zone 1 - B")))


def test_what_doesnt_show_makes_no_new_drawing():
    kess, guard, far = Token("Ke", 0, active=True), Token("Gu", 1, npc=True), Token("Br", 600)
    for make, layout in ((hex_map, Grid(4, 4)), (zone_map, zones("A - B - C - D"))):
        assert len({make(layout, (kess, guard), (2, 3)), make(layout, (guard, kess), (3, 2))}) == 1
    assert hex_map(Grid(26, 26), (kess, far)) == hex_map(Grid(26, 26), (kess, Token("Br", 650, down=True)))
