"""Targets, the Edge and the terms."""

import pytest

from engine.cofd.chase.events import Checked, EdgeRolled
from engine.cofd.chase.moves import ChangeTerms, Check, KeepTerms, Seize, SetCircumstances, SetEdge, SetSetting, Veto
from engine.cofd.chase.state import Edge, Ground, Phase, Role
from engine.cofd.chase.terms import Cost
from engine.cofd.sheet import Tilt
from engine.cofd.traits import Skill
from engine.refusal import Refusal
from engine.scene.moves import AddSeats, Remove
from tests.support.chase import ChaseGame, faces, npc, pc
from tests.support.game import BRAM, GM, KESS


@pytest.mark.parametrize(
    ("own", "opponents", "number"),
    [
        ("", [""], 5),
        ("", ["Speed 17"], 6),
        ("", ["Speed 3", "Speed 18"], 8),
        ("", ["Speed 90"], 10),
        ("Init 7", [""], 4),
        ("Init 8", [""], 3),
        ("Init 12", [""], 2),
        ("Init 12", ["", "Init 12"], 5),
        ("Init 0, Speed 0", ["Init 0, Speed 0"], 5),
        ("Size 4", [""], 4),
    ],
)
def test_what_the_sheets_add_to_a_target(own, opponents, number):
    assert ChaseGame([pc(KESS, own)], [npc("Vex", each) for each in opponents]).target("Kess") == number


def test_what_the_gm_adds_to_a_target():
    game = ChaseGame([pc(KESS), pc(BRAM, "Init 12")], danger=1)
    game.do(GM, SetCircumstances(game.seat("Vex"), None, Ground.KNOWN, 2, True, 4))
    game.do(GM, SetCircumstances(role=Role.QUARRY, ground=Ground.INTIMATE))
    assert [game.target(name) for name in ("Kess", "Bram", "Vex")] == [3, 1, 13]


def test_the_environment_costs_checks_its_danger_unless_the_gm_says_otherwise():
    game = ChaseGame(danger=2)
    assert [roll.pool.dice for _, roll in game.last(EdgeRolled).rolls] == [5, 5]
    game.terms().checks(1, pool=3)
    game.do(GM, SetSetting(Skill.ATHLETICS, 2, 0))
    assert game.checks(1, pool=5).target("Kess") == 7


def test_the_edge_lasts_for_the_lead_over_the_other_role_and_a_tie_is_rolled_again():
    game = ChaseGame([pc(KESS), pc(BRAM, "Speed 10")], opening=faces(2, 1, 2) + faces(3, 3, 1))
    assert (game.unused, game.last(EdgeRolled).ties) == (0, (2,))
    assert game.state.edge == Edge(game.seat("Bram"), 1), "between allies, the faster has it"
    game.terms().checks(1, 1, 1)
    assert (game.state.round.number, game.up, game.state.phase) == (2, "Bram", Phase.TERMS)
    game.terms().checks(1, 1).act(Check(), *faces(1), *faces(0, 0, 1))
    assert (game.state.round.number, game.state.edge) == (3, Edge(game.seat("Vex"), 0))


def test_the_edge_is_rolled_with_the_better_of_wits_and_dexterity():
    game = ChaseGame(
        [pc(KESS, "Wits 4, Drive 3")], [npc("Vex", "Dex 3, Init 4, Speed 9, Brawl 1")], edge_skill=Skill.DRIVE
    )
    assert [(roll.pool.traits[0].source, roll.pool.dice) for _, roll in game.last(EdgeRolled).rolls] == [
        ("Wits", 7),
        ("Dexterity", 2),
    ]


def test_checks_go_holder_first_then_by_speed_initiative_and_joining():
    pursuers = [npc("Late"), npc("Alert", "Init 9"), npc("Fast", "Speed 12"), npc("Later")]
    game = ChaseGame([pc(KESS, "Speed 1")], pursuers, opening=faces(0, 0, 0, 0, 3)).terms().checks(1, 1, 1, 1, 1)
    assert [each.name for each in game.events if isinstance(each, Checked)] == [
        "Kess",
        "Fast",
        "Alert",
        "Late",
        "Later",
    ]


def test_seizing_costs_willpower_once_a_turn_and_the_last_point_earns_nine_again():
    game = ChaseGame(pursuers=[npc("Vex"), npc("Hound"), npc("Crow")]).terms("lethal")
    assert not game.offers(Seize), "the holder can't"
    game.checks(1).act(Seize())
    assert (game.state.edge.rounds_left, game.sheet("Vex").willpower_left, game.offers(Seize)) == (1, 3, False)
    game.checks(1).act(Seize()).checks(1)
    assert (game.offers(Seize), game.state.terms.price.cost) == (False, Cost.LETHAL)
    game.act(Check(), *faces(1), *faces(1, 0), 9, 8, 2, 2, 2, 2, *faces(0))
    assert {name: roll.pool.again for name, roll in game.last(EdgeRolled).rolls if roll.pool.again != 10} == {
        "Hound": 9
    }
    assert (game.state.edge, game.state.edge_ended_by) == (Edge(game.seat("Hound"), 0), None)


def test_nobody_seizes_or_adds_dice_without_willpower():
    game = ChaseGame(pursuers=[npc("Vex", "Willpower 0/4")]).terms().checks(1)
    assert not game.offers(Seize)
    with pytest.raises(Refusal, match="no Willpower left"):
        game.act(Check(willpower=True))


def test_the_edge_runs_out_when_its_holder_leaves():
    game = ChaseGame([pc(KESS), pc(BRAM)]).terms("lethal").checks(1)
    game.do(GM, Remove(game.seat("Kess")))
    assert (game.state.edge, game.state.terms.price.cost) == (None, Cost.LETHAL)
    game.checks(1).act(Check(), *faces(1), *faces(0, 2))
    assert game.up == "Vex"
    game.do(GM, AddSeats(Role.PURSUER, (npc("Hound"),)))
    game.dice.faces += faces(1, 0)
    game.do(GM, Remove(game.seat("Vex")))
    assert (game.up, game.state.phase) == ("Bram", Phase.TERMS), "before any check, it is rolled for at once"


def test_the_gm_changes_the_terms_for_the_checks_to_come():
    game = ChaseGame().terms("bashing").checks(0)
    drawn = game.view().decision(Check).id
    game.do(GM, ChangeTerms(Skill.DRIVE, price="Blinded", tilt_dice=-3))
    with pytest.raises(Refusal, match="moment has passed"):
        game.do(GM, Check(), drawn)
    game.checks(0)
    assert (game.sheet("Kess").tilts, game.sheet("Vex").tilts) == ((), (Tilt("Blinded", -3),))
    game.act(KeepTerms()).checks(1).checks(1, pool=2)


def test_a_veto_sends_the_terms_back_to_the_holder_and_the_round_goes_on():
    game = ChaseGame().terms("lethal").checks(1)
    game.do(GM, Veto())
    assert (game.up, game.state.phase, game.offers(Veto)) == ("Kess", Phase.TERMS, False)
    game.act(KeepTerms())
    assert (game.up, game.state.round.number, game.state.terms.price.cost) == ("Vex", 1, Cost.SUCCESS)
    game.do(GM, SetEdge(None))
    game.do(GM, Veto())
    assert (game.up, game.state.phase) == ("Vex", Phase.CHECK)


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"price": "tilt"}, "the Tilt's name"),
        ({"price": "described", "detail": " "}, "what failing costs"),
        ({"price": "tilt", "detail": "Soaked -2"}, "Only a GM"),
        ({"price": "Blinded", "tilt_dice": -2}, "Only a GM"),
        ({"price": "tilt", "detail": "Cold, wet"}, "one name"),
        ({"price": "lethal", "tilt_dice": -2}, "goes with a Tilt"),
    ],
)
def test_terms_that_are_refused(terms, cause):
    with pytest.raises(Refusal, match=cause):
        ChaseGame().terms(**terms)
