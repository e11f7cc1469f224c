import pytest

from engine.armournaut.battle import ground
from engine.armournaut.battle.events import BonusEarned, KillboxFired, RelayHeld
from engine.armournaut.battle.moves import NOWHERE, Pass
from engine.armournaut.battle.state import Choice
from engine.armournaut.contest import HazardTested, Spend
from engine.armournaut.skills import TACTICS, Skill
from engine.campaign.house_rules import Defending
from engine.campaign.points import GM_PURSE
from engine.refusal import Refusal
from tests.support.game import BRAM, GM, KESS, LEFT, RIGHT, BattleGame, npc, pc

FIELD = "A\nB\nC\nD\nE\nF"
OPPOSITION = """
    Aid: Resolve, Endurance | Athletics: Athletics, Piloting | Deceive: Insight | Demand: Resolve
    | Detect: Subterfuge, Stealth | Endurance: Endurance | Engineering: Engineering, Interfacing | Gunnery: Piloting
    | Insight: Deceive, Subterfuge | Interfacing: Insight, Interfacing | Knowledge: Knowledge, Cunning
    | Melee: Athletics, Melee | Organisation: Organisation | Persuasion: Resolve, Insight | Piloting: Gunnery, Piloting
    | Resolve: Demand, Resolve | Small Arms: Subterfuge | Stealth: Detect | Subterfuge: Detect, Insight
    | Survival: Endurance, Detect
"""


def defences(game):
    return [each.roller for each in ground.open_defences(game.state, game.table, game.state.assaults[0])]


@pytest.mark.parametrize("entry", [each.strip() for each in OPPOSITION.split("|")])
def test_each_tactic_is_met_by_its_skills_and_asks_only_if_their_pools_differ(entry):
    skill, opposing = entry.split(": ")
    usual = opposing.split(",")[0]
    game = BattleGame(FIELD, commanders=[npc(pools=f"{usual} 7")], defending=Defending.ASK).first(LEFT)
    assert ", ".join(each.skill for each in defences(game.attack(KESS, "A", skill))) == opposing
    assert ("choose a defence" in game.tasks) == ("," in opposing)
    assert len({tactic.name for tactic in TACTICS.values()}) == 20


def test_defenders_with_the_same_user_and_pool_are_one_choice():
    game = BattleGame(FIELD, [pc(KESS), pc(BRAM)], [npc(), npc("Nyx")], defending=Defending.ASK).first(LEFT)
    assert (game.attack(KESS, "A", "Melee").pools[RIGHT], "choose a defence" in game.tasks) == (("Athletics", 6), False)
    game.win(LEFT)
    game.do(BRAM, Pass())
    assert [each.name for each in defences(game.attack(GM, "B", "Melee"))] == ["Kess", "Bram"]


def test_the_best_defence_is_offered_first_and_defending_costs_no_action():
    commanders = [npc("Vex"), npc("Nyx", "Melee 9")]
    game = BattleGame(FIELD, commanders=commanders, defending=Defending.ASK).first(LEFT).attack(KESS, "A", "Melee")
    best = defences(game)[0]
    assert (best.name, best.skill, best.pool) == ("Nyx", Skill.MELEE, 9)
    with pytest.raises(Refusal, match="opposed by Athletics or Melee"):
        game.defend(GM, "Vex", "Aid")
    game.defend(GM, "Vex", "Athletics")
    game.win(LEFT)
    assert game.awaited == ["Vex", "Nyx"]


def test_a_gm_may_allow_any_skill():
    game = BattleGame(FIELD, commanders=[npc(pools="Melee 9")], defending=Defending.ANY_SKILL).first(LEFT)
    game.attack(KESS, "A", "Deceive").defend(GM, "Vex", "Aid")
    assert game.pools[RIGHT] == (Skill.AID, 6)


@pytest.mark.parametrize(("claims", "holder"), [((2, 1), LEFT), ((1, 2), RIGHT), ((2, 2), None)])
def test_the_higher_claim_has_an_unheld_segment_and_a_tie_changes_nothing(claims, holder):
    game = BattleGame(FIELD).first(LEFT).attack(KESS, "A")
    game.accept(*claims)
    assert (game.holder("A"), game.state.choice) == (holder, Choice.ACTION)


@pytest.mark.parametrize(("attacker", "defender"), [(KESS, RIGHT), (GM, LEFT)])
def test_on_equal_claims_the_defender_has_first_say(attacker, defender):
    game = BattleGame(FIELD).first(defender.other).attack(attacker, "A")
    game.claim(3, 3)
    assert game.exchange.first_say is defender


def test_a_defender_who_wins_a_call_gets_a_bonus_attack_on_another_segment():
    game = BattleGame(FIELD, [pc(KESS), pc(BRAM)]).first(LEFT).attack(KESS, "A")
    game.win_by_call(RIGHT)
    assert (game.holder("A"), game.awaited) == (RIGHT, ["Bram", "Vex"])
    game.take(GM, "B")
    game.do(BRAM, Pass())
    assert game.awaited == ["Vex"]


def test_three_bonus_attacks_in_a_row_at_most():
    game = BattleGame(FIELD).first(LEFT)
    for target in "ABCD":
        game.attack(KESS, target).win_by_call(LEFT)
    assert (game.last(BonusEarned).capped, game.state.choice, game.awaited) == (True, Choice.ACTION, ["Vex"])


def test_an_attack_needs_a_target_not_held_and_an_origin_that_is():
    game = BattleGame("Camp, players\nB, enemy\nC").first(LEFT)
    with pytest.raises(Refusal, match="already holds Camp"):
        game.attack(KESS, "Camp")
    with pytest.raises(Refusal, match="segment that your side holds"):
        game.attack(KESS, "C", origin="B")
    with pytest.raises(Refusal, match="no tactic"):
        game.attack(KESS, "C", "Cunning")


def test_a_foothold_must_have_been_held_since_the_turn_began():
    game = BattleGame("Keep, key, enemy\nB\nC", [pc(KESS), pc(BRAM)], foothold=True).first(LEFT)
    game.take(KESS, "B")
    for origin in (None, "B", NOWHERE):
        with pytest.raises(Refusal, match="since the turn began"):
            game.attack(BRAM, "Keep", origin=origin)
    game.pass_turn()
    assert game.first(LEFT).attack(BRAM, "Keep").state.assaults[0].plan.origin == game.segment("B")


@pytest.mark.parametrize(
    ("terrain", "skill", "pool"),
    [
        ("High Ground", "Gunnery", 7),
        ("High Ground", "Detect", 7),
        ("High Ground", "Small Arms", 7),
        ("High Ground", "Stealth", 6),
        ("Sensor Blind Zone", "Stealth", 8),
        ("Sensor Blind Zone", "Detect", 6),
    ],
)
def test_dice_from_the_ground_help_its_holder_in_it_and_from_it(terrain, skill, pool):
    segments = f"Ours, {terrain}, players\nTheirs, {terrain}, enemy\nOpen, {terrain}"
    assert BattleGame(segments).first(LEFT).attack(KESS, "Open", skill).pools[LEFT] == (skill, pool)
    assert BattleGame(segments).first(LEFT).attack(KESS, "Open", skill, NOWHERE).pools[LEFT] == (skill, 6)
    for target, defence in (("Theirs", pool), ("Open", 6)):
        game = BattleGame(segments, commanders=[npc(pools="Aid 2")], defending=Defending.ANY_SKILL).first(LEFT)
        game.attack(KESS, target).defend(GM, "Vex", skill)
        assert game.pools[RIGHT] == (skill, defence)


@pytest.mark.parametrize(("detect", "halved"), [(6, 4), (7, 4), (1, 1), (30, 15)])
def test_flanking_halves_the_defence_after_bonuses_rounded_up(detect, halved):
    segments = "Side, Flanking Position, players\nHill, High Ground, enemy\nC"
    game = BattleGame(segments, commanders=[npc(pools=f"Detect {detect}")]).first(LEFT).attack(KESS, "Hill", "Stealth")
    assert game.pools[RIGHT] == (Skill.DETECT, halved)


def test_depots_pay_the_gm_and_the_player_with_the_fewest_points():
    segments = "A, Depot, players\nB, Depot, players\nC, Depot, players\nD, Depot, enemy\nE, Depot"
    game = BattleGame(segments, [pc(KESS), pc(BRAM)])
    game.points[BRAM] = 0
    game.pass_turn()
    assert (game.points[KESS], game.points[BRAM], game.points[GM_PURSE]) == (3, 2, 3)


def test_interfacing_holds_a_relay_without_a_roll_but_wins_nothing_from_it():
    segments = "Mast, Command Relay, enemy\nB\nOpen, Command Relay"
    game = BattleGame(segments).first(LEFT).attack(KESS, "Mast", "Engineering")
    assert (game.last(RelayHeld).name, game.holder("Mast"), game.awaited) == ("Vex", RIGHT, ["Vex"])
    assert game.attack(GM, "B", "Interfacing", origin="Mast").pools[RIGHT] == (Skill.INTERFACING, 6)
    assert BattleGame(segments).first(LEFT).attack(KESS, "Open", "Engineering").exchange


@pytest.mark.parametrize("target", ["Gate", "Vault"])
@pytest.mark.parametrize(("gunnery", "stopped"), [(4, True), (3, False)])
def test_a_killbox_stops_an_attack_on_it_or_behind_it_with_more_successes(target, gunnery, stopped):
    commanders = [npc("Vex"), npc("Nyx", "Gunnery 8")]
    game = BattleGame("Gate, Killbox, enemy\nVault, behind Gate\nC", commanders=commanders).first(LEFT)
    game.dice.will_throw(gunnery, 3, pools=(8, 6))
    game.attack(KESS, target)
    fire = game.last(KillboxFired)
    assert (fire.gunner.roller.name, fire.pilot.roller.skill, fire.stopped) == ("Nyx", Skill.PILOTING, stopped)
    assert (not game.state.exchanges, game.state.ready(LEFT)) == (stopped, ())


@pytest.mark.parametrize(("holder", "target"), [("enemy", "C"), ("players", "Vault"), ("unheld", "Gate")])
def test_a_killbox_is_silent_elsewhere_and_for_anyone_but_its_holder(holder, target):
    game = BattleGame(f"Gate, Killbox, {holder}\nVault, behind Gate\nC").first(LEFT).attack(KESS, target)
    assert not any(isinstance(event, KillboxFired) for event in game.events)


@pytest.mark.parametrize(("successes", "holder"), [(4, None), (5, LEFT)])
def test_the_best_pool_faces_a_crisis_and_failing_leaves_the_segment_unheld(successes, holder):
    game = BattleGame("Hill, High Ground, players\nB, enemy\nC", [pc(KESS), pc(BRAM, "Gunnery 8")])
    game.dice.will_throw(successes, pools=[9])
    game.do(GM, Spend("Counter-battery", Skill.GUNNERY, 0))
    roller = game.last(HazardTested).roll.roller
    assert (roller.name, roller.pool, game.holder("Hill")) == ("Bram", 9, holder)
    with pytest.raises(Refusal, match="has had its crisis"):
        game.do(KESS, Spend("Fire", Skill.AID, 1))
    game.pass_turn()
    game.do(KESS, Spend("Fire", Skill.AID, 1))


def test_a_crisis_needs_a_segment_of_theirs_that_is_not_under_attack():
    game = BattleGame("Ours, players\nTheirs, enemy\nOpen").first(LEFT)
    for segment in (0, 2):
        with pytest.raises(Refusal, match="other side holds"):
            game.do(KESS, Spend("Fire", Skill.AID, segment))
    game.attack(KESS, "Theirs")
    with pytest.raises(Refusal, match="under attack"):
        game.do(KESS, Spend("Fire", Skill.AID, 1))
    assert game.points[KESS] == 2


def test_interfacing_passes_a_crisis_in_a_relay_without_a_roll():
    game = BattleGame("Mast, Command Relay, players\nB\nC")
    game.do(GM, Spend("Jamming", Skill.INTERFACING, 0))
    assert (game.last(HazardTested).roll, game.holder("Mast"), game.points[GM_PURSE]) == (None, LEFT, 1)
