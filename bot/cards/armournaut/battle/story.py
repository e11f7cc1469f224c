"""A battle's own events, in words."""

from collections import Counter
from typing import assert_never

from bot.cards.armournaut.dice import roll_text
from bot.cards.text import bold, changes_text, lines, names, plain, some
from engine.armournaut.battle import events
from engine.armournaut.battle.maps import BattleMap
from engine.armournaut.battle.moves import SetTerms
from engine.armournaut.battle.state import MAX_BONUS_CHAIN, AttackPlan, Result, Victory
from engine.armournaut.sides import Side
from engine.armournaut.skills import TACTICS
from engine.campaign.house_rules import Defending
from engine.text import listed

DEFENDING = {
    Defending.ASK: "The defenders choose",
    Defending.BEST: "The best pool defends unasked",
    Defending.ANY_SKILL: "The defenders choose, from any skill",
}


def plan_text(battle_map: BattleMap, plan: AttackPlan) -> str:
    origin = "" if plan.origin is None else f" from {plain(battle_map.segments[plan.origin].name)}"
    return f"{bold(battle_map.segments[plan.target].name)}{origin} with {TACTICS[plan.skill].name} ({plan.skill})"


def result_text(battle_map: BattleMap, result: Result) -> str:
    if result.called_off:
        return "The battle is called off"
    if result.winner is None:
        return "The battle is a draw"
    how = f" by {listed(result.victories)}" if result.victories else ""
    return f"Victory to {plain(battle_map.side_name(result.winner))}{how}"


def _terms(terms: SetTerms) -> dict[str, str]:
    return {
        "Victory": listed((each for each in Victory if each in terms.victories), "or") or "none",
        "Turn limit": str(terms.turn_limit or "none"),
        "Defence": DEFENDING[terms.defending].lower(),
        "Key segments": "need a foothold" if terms.foothold else "open to attack",
    }


def tell(battle_map: BattleMap, event: events.BattleEvent) -> str:
    def side(which: Side) -> str:
        return bold(battle_map.side_name(which))

    def segment(index: int) -> str:
        return bold(battle_map.segments[index].name)

    match event:
        case events.InitiativeWon():
            return f"The initiative goes to {side(event.side)}."
        case events.OrderSet():
            if event.first is None:
                return "Neither side has the initiative, so this turn is simultaneous."
            lasting = " The call settles that for every turn left." if event.for_good else ""
            return f"First to act: {side(event.first)}.{lasting}"
        case events.AttackShown(assault=assault):
            verb = "makes a bonus attack on" if assault.chain else "attacks"
            return f"⚔️ {bold(assault.name)} {verb} {plan_text(battle_map, assault.plan)}."
        case events.AttackLapsed():
            return f"{bold(event.name)}'s attack on {segment(event.target)} can no longer be made."
        case events.SealsReturned():
            return "What was sealed for that seat is dropped unseen, to be sealed again."
        case events.Passed():
            return f"{names(event.names)} passed{' the bonus attack' * event.bonus}."
        case events.NothingToAttack():
            return f"Nothing is left for {side(event.side)} to attack."
        case events.KillboxFired():
            outcome = "stops the attack" if event.stopped else "fails to stop the attack"
            fire = f"🎯 The Killbox at {segment(event.killbox)} {outcome}."
            return lines(fire, roll_text(event.gunner), roll_text(event.pilot))
        case events.RelayHeld():
            return (
                f"📡 {bold(event.name)} holds {segment(event.segment)}: Interfacing needs no roll in a Command Relay."
            )
        case events.SegmentDecided():
            if event.winner is None:
                return f"A tie changes nothing at {segment(event.segment)}."
            return f"🚩 {segment(event.segment)} {'goes to' if event.changed else 'stays with'} {side(event.winner)}."
        case events.BonusEarned():
            if event.capped:
                return f"No further bonus attack: {MAX_BONUS_CHAIN} in a row is the limit."
            return f"Winning the call earns {bold(event.name)} a bonus attack."
        case events.SegmentLost():
            return f"🏳️ {segment(event.segment)} is lost, and now unheld."
        case events.DepotsPaid():
            paid = (f"+{points} to {plain(name)}" for name, points in Counter(event.names).items())
            return f"📦 Supply Depots pay Chronicle Points: {some(paid, 300)}."
        case events.TurnEnded():
            return f"-# Turn {event.turn} ends."
        case events.ControlSet():
            holder = "unheld" if event.holder is None else f"held by {side(event.holder)}"
            return f"🛠️ The GM corrects it: {segment(event.segment)} is {holder}."
        case events.TermsSet(terms=terms):
            was, now = _terms(event.before or terms), _terms(terms)
            in_full = " ".join(f"{what}: {value}." for what, value in now.items())
            return f"🛠️ The GM sets the terms. {changes_text(was, now) or in_full}"
        case events.BattleEnded():
            return "🛠️ The GM calls the end." if event.result.declared else ""
        case _:
            assert_never(event)
