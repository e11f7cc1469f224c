"""The events of any contest, in words."""

from collections.abc import Callable
from typing import assert_never

from bot.cards.armournaut.dice import pool_text, roll_text
from bot.cards.text import bold, lines, plain
from engine.armournaut import contest
from engine.armournaut.dice import OpenRoll, successes
from engine.armournaut.exchange import ClaimsShown, Verdict
from engine.armournaut.sides import Side
from engine.campaign.house_rules import Answering

ANSWERING = {Answering.BOTH: "Both sides answer", Answering.FIRST_SAY: "Only the side with first say answers"}


def tell(
    event: contest.ContestEvent, side_name: Callable[[Side], str], hazard_name: str, place: Callable[[int | None], str]
) -> str:
    match event:
        case contest.PoolChanged(before=before):
            who = f"🛠️ The GM changes {bold(before.name)}'s" if event.by_gm else f"✏️ {bold(before.name)} changes"
            return f"{who} {before.skill} from {before.pool} to {event.pool} dice."
        case contest.OptionsChanged():
            return _options(event)
        case contest.Voided():
            return f"The exchange{place(event.segment)} is void, and its dice stay unseen."
        case contest.Awarded():
            what = "it" if event.segment is None else f"the exchange{place(event.segment)}"
            return f"🛠️ The GM awards {what} to {'nobody' if event.side is None else side_name(event.side)}."
        case contest.Replayed():
            return f"🛠️ The GM has the exchange{place(event.segment)} played after all."
        case contest.HazardProposed():
            return f"-# {bold(event.hazard.by)} asks the GM to allow their {hazard_name}."
        case contest.HazardDeclined(withdrawn=True):
            return f"{bold(event.hazard.by)} withdraws their {hazard_name}. No point is spent."
        case contest.HazardDeclined():
            return f"🛠️ The GM refuses {bold(event.hazard.by)}'s {hazard_name}. No point is spent."
        case contest.HazardTested():
            return _hazard(event, hazard_name, place(event.hazard.segment))
        case ClaimsShown():
            return f"-# {_claims(event)}{place(event.segment)}"
        case Verdict():
            return _verdict(event)
        case _:
            assert_never(event)


def _options(event: contest.OptionsChanged) -> str:
    before = event.before
    tier = f"🛠️ The GM {f'changes the Tier: {before.tier} →' if before else 'sets Tier'} **{event.tier}**"
    when = ", from the next exchange" * event.mid_exchange
    return lines(
        None if before and before.tier == event.tier else tier,
        None
        if before and before.answering is event.answering
        else f"🛠️ The GM changes who answers{when}: {ANSWERING[event.answering].lower()}.",
    )


def _claims(event: ClaimsShown | Verdict) -> str:
    claims = zip(event.rollers, event.claims, strict=True)
    return ", ".join(f"{bold(roller.name)} claimed {claim} on {pool_text(roller)}" for roller, claim in claims)


def _verdict(verdict: Verdict) -> str:
    if verdict.caller is None or verdict.dice is None:
        return f"🤝 Accepted, dice unseen: {_claims(verdict)}."
    accused = verdict.caller.other
    claim, real = verdict.claims[accused], successes(verdict.dice[accused])
    finding = f"claimed {claim} but rolled {real}" if claim != real else f"really did roll {real}"
    return lines(
        f"🫵 {bold(verdict.rollers[verdict.caller].name)} calls **Liar!** and is "
        f"{'right' if verdict.winner is verdict.caller else 'wrong'}: {bold(verdict.rollers[accused].name)} {finding}.",
        *(
            roll_text(OpenRoll(verdict.rollers[side], verdict.dice[side]), f", claimed {verdict.claims[side]}")
            for side in Side
        ),
    )


def _hazard(event: contest.HazardTested, hazard_name: str, place: str) -> str:
    hazard = event.hazard
    trouble = f"{hazard_name.capitalize()}{place}: “{plain(hazard.description)}”"
    spent = f"⚠️ {bold(hazard.by)} spends a Chronicle Point. {trouble}"
    if event.instead_of:
        spent += f"\n🛠️ The GM changes its skill: {event.instead_of} → **{hazard.skill}**"
    if event.roll is None:
        return f"{spent}\n{hazard.skill} needs no roll in a Command Relay: **passed**."
    outcome = "passed" if event.passed else "failed"
    return f"{spent}\n{roll_text(event.roll, f', against Difficulty {event.difficulty}')}: **{outcome}**"
