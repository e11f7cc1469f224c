"""Segments with dice or text of the GM's own."""

import pytest

from engine.armournaut.battle.events import KillboxFired
from engine.armournaut.battle.map_text import map_text, parse_map
from engine.armournaut.battle.maps import ENEMY, Boon, Segment, Terrain
from engine.armournaut.battle.moves import NOWHERE
from engine.armournaut.skills import Skill
from engine.refusal import Refusal
from tests.engine.armournaut.test_autopilot import choice
from tests.support.game import KESS, LEFT, RIGHT, BattleGame

TWO_MORE = (Boon(Skill.ENGINEERING, 2),)


def read(line):
    battle_map = parse_map("Map", f"{line}\nGate, Killbox\nYard")
    assert parse_map("Map", map_text(battle_map)) == battle_map
    return battle_map.segments[0]


@pytest.mark.parametrize(
    "typed",
    [
        ", +2 Engineering",
        ", engineering +2",
        ", +2 dice to Engineering",
        " (+2d6 Engineering)",
        "\t+ 2 engineering",
        ": ＋２ Engineering",
    ],
)
def test_dice_are_read_as_people_write_them(typed):
    assert read(f"Reactor{typed}") == Segment("Reactor", boons=TWO_MORE)


def test_dice_go_with_several_skills_losses_and_all_the_rest():
    assert read("Reactor, key, +1 to Aid and Small Arms, −2 Stealth, High Ground, enemy, behind Gate") == Segment(
        "Reactor",
        Terrain.HIGH_GROUND,
        True,
        ENEMY,
        behind=(1,),
        boons=(Boon(Skill.AID, 1), Boon(Skill.SMALL_ARMS, 1), Boon(Skill.STEALTH, -2)),
    )


@pytest.mark.parametrize(
    ("typed", "note"),
    [
        ("heals one wound each turn, enemy", "heals one wound each turn"),
        ("enemy, once a turn, its holder rerolls (any) die", "once a turn, its holder rerolls (any) die"),
        ('"Holy, key", enemy', "Holy, key"),
        ('enemy, “Says "no"”', 'Says "no"'),
        ("enemy, note: Holy", "Holy"),
        ("enemy, +1 Chronicle Point whenever taken", "+1 Chronicle Point whenever taken"),
    ],
)
def test_a_sentence_is_kept_as_typed(typed, note):
    assert read(f"Shrine, {typed}") == Segment("Shrine", holder=ENEMY, note=note)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("Reactor, +2 Enginering", "Did you mean Engineering"),
        ("Reactor, +2 dice to Enginering", "Did you mean Engineering"),
        ("Reactor +2 Engineering", "Did you mean “Reactor, \\+2 Engineering”"),
        ("Reactor, +0 Aid", "from 1 to 29"),
        ("Reactor, +1 Aid, -1 Aid", "changes Aid twice"),
        ("Reactor, Sensr Blind Zoen", "Did you mean Sensor Blind Zone"),
        ("Reactor, key enemy Kilbox", "Did you mean Killbox"),
        ("Reactor, heals allies", "a sentence of your own in quotes"),
        (f"Reactor, {'very long ' * 12}", "at most 100"),
    ],
)
def test_a_slip_is_refused_and_never_taken_for_a_sentence(line, why):
    with pytest.raises(Refusal, match=why):
        read(line)


def test_its_dice_count_for_its_holder_in_it_and_from_it():
    segments = "Forge, +2 Melee, -9 Aid, players\nMine, +3 Insight, enemy\nPit, +3 Insight"
    assert BattleGame(segments).first(LEFT).attack(KESS, "Pit", "Melee").pools[LEFT] == (Skill.MELEE, 8)
    assert BattleGame(segments).first(LEFT).attack(KESS, "Pit", "Melee", NOWHERE).pools[LEFT] == (Skill.MELEE, 6)
    assert BattleGame(segments).first(LEFT).attack(KESS, "Pit", "Aid", "Forge").pools[LEFT] == (Skill.AID, 1)
    assert BattleGame(segments).first(LEFT).attack(KESS, "Pit", "Aid").pools[LEFT] == (Skill.AID, 6)
    assert [BattleGame(segments).first(LEFT).attack(KESS, each).pools[RIGHT][1] for each in ("Mine", "Pit")] == [9, 6]


def test_a_killbox_fires_with_its_own_dice():
    game = BattleGame("Gate, Killbox, +2 Gunnery, enemy\nB\nC").first(LEFT).attack(KESS, "Gate")
    assert game.last(KillboxFired).gunner.roller.pool == 8


@pytest.mark.parametrize("prize", ["+2 Aid", "heals one wound each turn"])
def test_the_autopilot_uses_them_and_goes_for_them(prize):
    game = BattleGame(f"Forge, +3 Survival, enemy\nYard, players\nShrine, {prize}, players").first(RIGHT)
    for seed in range(3):
        move = choice(game, seed=seed)
        assert (move.target, move.skill, move.origin) == (2, Skill.SURVIVAL, 0)
