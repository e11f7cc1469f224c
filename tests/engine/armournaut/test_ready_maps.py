from benchmarks.maps import measure
from engine.armournaut.battle.maps import Terrain
from engine.armournaut.battle.ready_maps import DEFAULT_MAP, IRON_TALON, READY_MAPS


def test_our_own_maps_use_every_type_of_segment():
    assert {each.terrain for ready in READY_MAPS if ready != IRON_TALON for each in ready.segments} >= set(Terrain)


def test_the_default_map_is_a_close_fight_of_two_to_four_turns():
    played = measure(DEFAULT_MAP, (2, 2), battles=60)
    assert abs(played["players"] - played["enemy"]) < 0.3
    assert played["turns 2 to 4"] > 0.9
