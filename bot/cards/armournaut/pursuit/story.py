"""A pursuit's own events, in words."""

from typing import assert_never

from bot.cards.armournaut.dice import roll_text
from bot.cards.text import bold, count, lines
from engine.armournaut.pursuit import state as pursuit
from engine.armournaut.pursuit.state import PURSUED, PURSUER, Ending
from engine.armournaut.sides import Pair, Side

ROLES = ("Pursued", "Pursuer")
ENDINGS = {
    Ending.ESCAPED: "The pursued gets away",
    Ending.CAUGHT: "The pursued is caught",
    Ending.DISABLED: "The pursuers are destroyed or disabled",
    Ending.VANISHED: "The pursued slips out of sight",
    Ending.PURSUED_SURRENDER: "The pursued surrenders",
    Ending.PURSUER_SURRENDER: "The pursuers surrender",
    Ending.CALLED_OFF: "The pursuit is called off",
}
AIMS = {
    Ending.DISABLED: "disable the pursuers",
    Ending.VANISHED: "hide",
    Ending.PURSUER_SURRENDER: "make the pursuers surrender",
    Ending.CAUGHT: "disable the pursued",
    Ending.PURSUED_SURRENDER: "make the pursued surrender",
}


def score_text(score: Pair[int]) -> str:
    return f"Score {score[PURSUED]}–{score[PURSUER]}"


def role(side: Side) -> str:
    return f"the {ROLES[side].lower()}"


def tell(event: pursuit.PursuitEvent) -> str:
    match event:
        case pursuit.RoundScored():
            if event.winner is None:
                return f"Round {event.round} is a tie, and scores for nobody. {score_text(event.score)}"
            worth = f", worth {event.won}" if event.won > 1 else ""
            owed = f", less {event.forfeited} owed" if event.forfeited else ""
            return f"Round {event.round} goes to {bold(event.winner)}{worth}{owed}. {score_text(event.score)}"
        case pursuit.RoundLost():
            cost = "their next round won, having none to lose" if event.owed else "a round"
            return f"That costs {bold(event.loser)} {cost}. {score_text(event.score)}"
        case pursuit.ScoreSet():
            in_debt = (side for side in Side if event.owed[side] or event.owed_before[side])
            owed = "".join(f", {count(event.owed[side], 'round')} owed by {role(side)}" for side in in_debt)
            return f"🛠️ The GM corrects it: {score_text(event.score)}{owed}."
        case pursuit.SkillsSet():
            when = ", from the next roll" * event.mid_exchange
            return (
                f"🛠️ The GM sets the test{when}: {event.skill} against {event.against or 'the skill that opposes it'}."
            )
        case pursuit.SkillPicked():
            test = " against ".join(event.test)
            if event.instead_of is None:
                return f"✏️ {bold(event.name)} goes back to the GM's test, {test}."
            set_aside = " against ".join(event.instead_of)
            return f"✏️ {bold(event.name)} picks {test} for this round, in place of the GM's {set_aside}."
        case pursuit.EndingAsked(attempt=attempt):
            return f"🙋 {bold(attempt.name)} asks to {AIMS[attempt.ending]}, with {attempt.skill}."
        case pursuit.EndingDenied(attempt=attempt):
            if event.withdrawn:
                return f"{bold(attempt.name)} no longer asks to {AIMS[attempt.ending]}."
            return f"🛠️ The GM refuses {bold(attempt.name)}'s try to {AIMS[attempt.ending]}."
        case pursuit.OpenTested(attempt=pursuit.Attempt() as attempt):
            won = event.winner is not None and event.rolls[event.winner].roller.seat == attempt.seat
            outcome = "succeeds" if won else "fails, as a tie isn't enough" if event.winner is None else "fails"
            return lines(
                f"🎯 {bold(attempt.name)} tries to {AIMS[attempt.ending]}, and {outcome}.", *map(roll_text, event.rolls)
            )
        case pursuit.OpenTested():
            result = (
                "It is a tie." if event.winner is None else f"{bold(event.rolls[event.winner].roller.name)} wins it."
            )
            return lines(f"🛠️ The GM calls an open test. {result}", *map(roll_text, event.rolls))
        case pursuit.PursuitEnded():
            return f"🛠️ The GM ends it. {ENDINGS[event.ending]}." if event.declared else ""
        case _:
            assert_never(event)
