"""The rules of the bluff, of pursuits and of battles."""

from collections.abc import Iterator

from bot.cards.armournaut.battle.field import BENEFITS, FOOTHOLD_HINT
from bot.cards.armournaut.battle.forms import VICTORY_RULES
from bot.cards.armournaut.battle.story import DEFENDING
from bot.cards.armournaut.pursuit.story import ENDINGS
from bot.cards.armournaut.story import ANSWERING
from bot.cards.campaign.settings import SPENT_POINTS
from bot.cards.help.topic import Topic
from bot.cards.text import lines
from engine.armournaut.battle.ground import EXTRA_DICE
from engine.armournaut.battle.maps import MAX_SEGMENTS, MIN_SEGMENTS, Terrain
from engine.armournaut.battle.state import MAX_BONUS_CHAIN, Battle, Victory
from engine.armournaut.contest import MAX_TEAM, Contest
from engine.armournaut.dice import MAX_POOL, successes
from engine.armournaut.pursuit.state import CALL_WORTH, CLAIM_WORTH, ROUNDS_TO_WIN
from engine.armournaut.sheet import Sheet
from engine.armournaut.skills import SKILL_WORDS, TACTICS, Skill
from engine.campaign.house_rules import MAX_TIER, HouseRules
from engine.campaign.points import STARTING_POINTS
from engine.text import listed

_TEST = f"Difficulty {Contest(tier=0).difficulty} + Tier"
SCORING = (
    f"An accepted higher claim scores {CLAIM_WORTH}, a call scores {CALL_WORTH} for whoever wins it, and a tie scores "
    "nothing."
)
FACES = listed(f"a {face} counts {successes((face,))}" for face in range(1, 7) if successes((face,)))

_TERRAIN_NOTES = {
    Terrain.FLANKING: "The pool is halved after its bonuses, rounding up.",
    Terrain.DEPOT: "It pays as the turn ends, to the holder's poorest purse.",
    Terrain.RELAY: "That holds for its own defence and for a crisis there, and never for an attack launched from it.",
    Terrain.KILLBOX: "Before an attack on it or a segment behind it, the holder's best Gunnery rolls openly against "
    "the attacker's Piloting. With more successes it stops the attack, and the action is spent.",
}
_VICTORY_NOTES = {
    Victory.MAJORITY: "It is checked at the turn limit, and when a GM ends the battle.",
    Victory.KEY: "It wins at once.",
    Victory.MORALE: "It wins at once. Only segments that they held when the turn or the battle began count.",
    Victory.HOLDING: "It is off by default if a side starts with that many.",
}

BLUFF = (
    Topic(
        "Six-sided dice",
        f"A pool is 1 to {MAX_POOL} dice, or {Sheet().base} without a sheet, and is public. For successes, {FACES}.",
        ("d6", "Successes", "Pool"),
    ),
    Topic(
        "Claim",
        "Each roller sees only their own dice and names a number of successes, true or not. Claims are final, and "
        "are shown together. If both **Accept**, the higher claim wins or equal ones tie, and the dice stay unseen.",
        ("Bluff", "Exchange", "Accept", "Tie"),
    ),
    Topic(
        "Liar!",
        "A call shows both rolls. If the accused's claim was false, too high or too low, the caller wins. If it was "
        "true, the accused wins. Who rolled more, and whether the caller lied, make no difference.",
        ("Call", "Liar"),
    ),
    Topic(
        "Sealed answer",
        "Before the claims are shown, your secret card can seal your answer: accept anything, or call at a number or "
        "more. It is then given as if you had pressed it, and nobody sees the number.",
        ("Seal",),
    ),
    Topic(
        "First say",
        "If both sides call, only the call of the lower claim counts. With equal claims it is the pursuer's, the "
        f"defender's, or else the GM's side's.\nSetting: {listed(ANSWERING.values(), 'or').lower()}.",
    ),
    Topic(
        "Tier",
        f"A scene's threat level, from 1 to {MAX_TIER}, and {HouseRules().tier} unless the GM changes it. "
        f"Obstacles and crises are tested against {_TEST}.",
        ("Difficulty",),
    ),
    Topic(
        "Chronicle Points",
        f"Each player has a purse and the GMs share one. All start at {STARTING_POINTS}. A point buys an obstacle in a "
        f"pursuit or a crisis in a battle.\nSetting: {'. Or: '.join(SPENT_POINTS.values())}.",
    ),
    Topic(
        "Voided exchange",
        "An exchange is voided, with its dice unseen, when a roller is skipped or leaves. The GM then awards it to "
        "either side or to nobody, or has it played again.",
        ("Award",),
    ),
    Topic(
        Skill.CUNNING,
        "It is rolled like a skill, and has no tactic of its own. It opposes "
        f"{listed(each.name for each in TACTICS.values() if Skill.CUNNING in each.opposed_by)}.",
    ),
)

PURSUITS = (
    Topic(
        "Pursuit score",
        f"Each round is one bluff. {SCORING} The first side to {ROUNDS_TO_WIN} gets away, or makes the catch.",
        ("Score",),
    ),
    Topic(
        "Pursuit skills",
        "The pursued picks the round's skill, and the pursuer meets it with their best pool that opposes its tactic. "
        f"Piloting meets Piloting. A side has up to {MAX_TEAM} characters, who roll in turn.",
    ),
    Topic(
        "Obstacle",
        f"For a Chronicle Point, the other side's roller tests a skill openly against {_TEST}. If they fail, they lose "
        "a round that they had won, or owe their next. A round has one at most, and a player's waits for a GM's word.",
    ),
    Topic(
        "Owed rounds",
        "A side that fails an obstacle with no round won owes one, which comes out of its next win: a call then "
        f"scores {CALL_WORTH - 1}. Debts from different rounds add up.",
        ("Owed", "Debt"),
    ),
    Topic(
        "Pursuit endings",
        lines(
            "A GM can declare any of these under **GM tools**, after an **Open test** of two skills if they like. "
            "A player can ask for such a test with **End it another way**.",
            *(f"- {ending}" for ending in ENDINGS.values()),
        ),
        ("Endings", "Surrender", "Open test", "Disabled", "Out of sight", "Called off"),
    ),
)


def _tactics() -> Iterator[Topic]:
    for skill, tactic in TACTICS.items():
        helped = [f"{terrain} (+{dice})" for terrain in Terrain if (dice := EXTRA_DICE.get((terrain, skill)))]
        defends = listed(each.name for each in TACTICS.values() if skill in each.opposed_by)
        text = lines(
            f"A tactic. The attacker rolls **{skill}**, and the defender {listed(tactic.opposed_by, 'or')}.",
            f"It gains dice from your own {listed(helped)}." if helped else None,
            defends and f"{skill} also defends against {defends}.",
        )
        yield Topic(tactic.name, text, tuple(word for word, meant in SKILL_WORDS.items() if meant is skill))


BATTLES = (
    Topic(
        "Battle initiative",
        "Each turn starts with a bluff between each side's best Organisation. The higher claim chooses who goes "
        "first, and equal claims make the turn simultaneous. The winner of a call goes first in every turn left.",
    ),
    Topic(
        "Attack",
        "Each character has one action a turn: attack a segment that your side doesn't hold with a tactic, or pass. "
        "Attacks on different segments run side by side. The winner of the bluff has the segment, and a tie changes "
        "nothing.",
    ),
    Topic(
        "Defence",
        "Defending costs no action, and an unheld segment is defended too.\n"
        f"Setting: {'. Or: '.join(DEFENDING.values())}.",
        ("Defense",),
    ),
    Topic(
        "Bonus attack",
        f"Winning an attack's bluff by a call earns one, on another segment. They stop at {MAX_BONUS_CHAIN} in a row.",
    ),
    Topic(
        "Simultaneous turn",
        "Every character seals its action, allies on different segments, and all are shown together. Opposing attacks "
        "on one segment become one bluff of the two tactics. Victory is checked once all are settled.",
    ),
    Topic(
        "Crisis",
        f"For a Chronicle Point, the other side's best pool tests a skill openly against {_TEST} in one of their "
        "segments. If they fail, it becomes unheld. A turn has one at most, and a player's waits for a GM's word.",
    ),
    Topic(
        "Segments",
        f"A map has {MIN_SEGMENTS} to {MAX_SEGMENTS}. One with a type helps whoever holds it: {listed(Terrain, 'or')}. "
        "A GM can also give one dice, as in `Reactor, +2 Engineering`, or a sentence for the table to apply.",
        ("Terrain",),
    ),
    Topic("Tactics", lines(*(f"- **{skill}:** {each.name}" for skill, each in TACTICS.items()))),
    Topic("Foothold", f"A map can say that its key segments need a foothold. {FOOTHOLD_HINT}"),
    Topic(
        "Turn limit",
        f"A battle lasts {Battle.turn_limit} turns unless the GM changes that. With no winner by then, it is a draw.",
    ),
    Topic(
        "Battle endings",
        "`/scene end` calls time: a victory that has been earned stands, or else a majority wins, or it is a draw. "
        "Under **GM tools** a GM can also declare either side the winner, or call it off. If both sides win at once, "
        "the one with more segments does.",
        ("Victory", "Draw"),
    ),
    *(Topic(way, f"A way to win. {rule}. {_VICTORY_NOTES[way]}") for way, rule in VICTORY_RULES.items()),
    *(
        Topic(terrain, lines(f"A type of segment. For its holder: {benefit}.", _TERRAIN_NOTES.get(terrain)))
        for terrain, benefit in BENEFITS.items()
    ),
    *_tactics(),
)
