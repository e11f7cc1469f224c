import pytest

from engine.c22.encounter import movement
from engine.c22.encounter.grid import Grid
from engine.c22.encounter.maps import parse_map
from engine.c22.encounter.moves import ChangeMap, Check, Move
from engine.c22.encounter.scales import Scale
from engine.refusal import Refusal
from tests.support.encounter import EncounterGame
from tests.support.game import GM


def on_grid(layout="9 x 9", text="", kess="A1", **options):
    game = EncounterGame({"Kess": text, "Vex": ""}, layout=layout, **options)
    game.put(Vex="I9", Kess=kess)
    return game


def test_straight_distances_agree_with_walking_an_open_grid():
    grid = Grid(7, 6)
    assert all(grid.apart(start, end) == steps for start in grid.places for end, steps in grid.paths(start).items())


def test_a_movement_is_three_hexes_and_any_distance_spends_one():
    game = on_grid(kess="E5")
    assert len(movement.reach(game.state, game.table)) == 36
    game.act("Kess", Move("e 2"))
    game.act("Kess", Move("E1"))
    with pytest.raises(Refusal, match="no movement left"):
        game.act("Kess", Move("E2"))


@pytest.mark.parametrize(
    ("to", "why"),
    [
        ("C1", r"C1 is 8 hexes \(16 m\) away, and this move can go 3 hexes"),
        ("B1", "blocked"),
        ("I1", "no way to I1"),
        ("A3", "Vex is on A3"),
        ("A1", "already at A1"),
        ("Z9", "runs from A1 to I9"),
        ("next to Vax", "isn't in this encounter"),
    ],
)
def test_a_move_that_cant_be_made_says_why(to, why):
    game = on_grid("9 x 9 B1-B3 H1 I2")
    game.put(Vex="A3")
    with pytest.raises(Refusal, match=why):
        game.act("Kess", Move(to))


@pytest.mark.parametrize("typed", ["next to Vex", "Next to  vex", "vex"])
def test_next_to_someone_is_the_nearest_hex_beside_them(typed):
    game = on_grid(text="Movement 8 m", kess="I4")
    game.act("Kess", Move(typed))
    assert game.at("Kess") in ("I8", "H8")


@pytest.mark.parametrize(
    ("text", "skill", "hexes"),
    [("", "Climb", 1), ("Movement 2", "Climb", 1), ("Movement 10", "Climb", 2), ("Leap, red, 8 m", "Leap", 4)],
)
def test_a_movement_skill_goes_half_as_far_unless_it_states_a_distance(text, skill, hexes):
    game = on_grid(text=text)
    game.act("Kess", Move("A2"))
    game.act("Kess", Move("A1"))
    game.act("Kess", Check(skill, target="30"))
    assert movement.reach(game.state, game.table) == {}
    game.act("Kess", Check(skill))
    assert max(movement.reach(game.state, game.table).values()) == hexes
    game.act("Kess", Move("A2"))
    assert movement.reach(game.state, game.table) == {}


def test_a_movement_is_one_link_and_in_a_search_the_main_action_can_be_a_second():
    game = EncounterGame({"Kess": ""}, Scale.SEARCHING, layout="Gate - Yard - Hall - Vault")
    with pytest.raises(Refusal, match="Hall is 2 movements away"):
        game.act("Kess", Move("Hall"))
    game.act("Kess", Move("the yard"))
    game.act("Kess", Move("Hall"))
    with pytest.raises(Refusal, match="no main action"):
        game.act("Kess", Check("Stealth"))
    with pytest.raises(Refusal, match="no movement left"):
        game.act("Kess", Move("Vault"))


def test_a_long_link_is_crossed_over_several_turns():
    game = EncounterGame({"Kess": ""}, layout="Gate -3- Yard")
    game.act("Kess", Move("Yard"))
    assert (game.at("Kess"), game.state.movements_left) == ("Gate", 0)
    game.end_turns()
    game.act("Kess", Move("Yard"))
    assert (game.at("Kess"), game.state.movements_left) == ("Yard", 1)


def test_a_map_must_suit_the_scale_and_have_room():
    with pytest.raises(Refusal, match="played on zones"):
        EncounterGame({"Kess": ""}, Scale.SEARCHING, layout="5 x 5")
    with pytest.raises(Refusal, match="only 1 open hex"):
        on_grid().do(GM, ChangeMap(parse_map("Ledge", "2 x 2 A1-A2 B1")))
