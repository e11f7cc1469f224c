"""An encounter's events, in words."""

from typing import assert_never

from bot.cards.c22.encounter.faces import brief, face, faces, sum_text, verdict
from bot.cards.sheet import CHANGES_LIMIT
from bot.cards.text import bold, clip, count, names, plain, some
from engine.c22.encounter import events
from engine.c22.encounter.events import Milestone, Purpose

MILESTONES = {
    Milestone.WON: "🏆 **The progress board is won.**",
    Milestone.LOST: "💥 **The progress board is lost:** too few slots are left.",
    Milestone.OUT_OF_TIME: "⏰ **The countdown has run out.**",
    Milestone.RUNNING_LONG: "🕰️ This has run longer than is usual at its scale.",
    Milestone.ARRIVED: "📍 **The crew arrives at the journey's end.**",
}
_VERBS = {Purpose.ACTION: "plays", Purpose.REACTION: "reacts with", Purpose.PUSHING: "pushes on with"}


def tell(event: events.EncounterEvent) -> str:
    if isinstance(event, events.CheckEvent):
        return _check(event)
    if isinstance(event, events.CardEvent):
        return _card(event)
    if isinstance(event, events.CrewEvent):
        return _crew(event)
    if isinstance(event, events.TurnEvent):
        return _turn(event)
    return _change(event) if isinstance(event, events.ChangeEvent) else _goal(event)


def _who(name: str | None) -> str:
    return "**The crew**" if name is None else bold(name)


def _check(event: events.CheckEvent) -> str:
    match event:
        case events.Checked():
            result = f" against {event.target} · {verdict(bool(event.passed))}" if event.target is not None else ""
            aim = f" at {bold(event.against)}" if event.against else " for the goal" * event.at_goal
            distance = f", {event.distance}" if event.distance else ""
            judged = " · the Dealer judges" * (not result and not event.against)
            return f"🎴 {bold(event.name)} {_VERBS[event.purpose]} {sum_text(event, aim + distance)}{result}{judged}"
        case events.Opposed():
            if event.answer is None:
                return f"-# {plain(event.check.against or '')} lets it stand."
            outcome = f"{brief(event.check)} against {event.answer.total} · {verdict(event.passed)}"
            return f"🛡️ {bold(event.answer.name)} opposes with {sum_text(event.answer)}\n{outcome}"
        case events.Judged():
            return f"⚖️ The Dealer judges {brief(event.check)} · {verdict(event.passed)}"
        case events.CheckCorrected():
            total = f" to **{event.total}**" * (event.total != event.check.total)
            result = "" if event.passed is None else f" · {verdict(event.passed)}"
            return f"🛠️ The GM corrects {brief(event.check)}{total}{result}"
        case events.Reacted():
            return f"⚡ {bold(event.name)} reacts."
        case _:
            assert_never(event)


def _card(event: events.CardEvent) -> str:
    match event:
        case events.FaceKept():
            return f"👑 {bold(event.name)} turns up {face(event.card)}, and keeps it."
        case events.FaceSpent():
            return f"👑 {bold(event.name)} spends {face(event.card)}: “{plain(event.effect)}”"
        case events.Shuffled():
            return f"-# {plain(event.name)}'s discards are shuffled back in."
        case events.DealtAgain():
            return f"-# {plain(event.name)}'s hand goes back unseen, and is dealt again."
        case _:
            assert_never(event)


def _crew(event: events.CrewEvent) -> str:
    if isinstance(event, events.PushProposed):
        return f"🥾 {bold(event.name)} proposes to push on with {event.skill}."
    who, one = names(event.names), len(event.names) == 1 or event.by_dealer
    answer = ("agree" if event.agreed else "decline") + "s" * one
    return f"🥾 {f'For {who}, the Dealer' if event.by_dealer else who} {answer} to push on."


def _turn(event: events.TurnEvent) -> str:
    match event:
        case events.InitiativeDrawn():
            draws = (f"{plain(name)} {face(card) if card else 'no card'}" for name, card in event.draws)
            return f"-# Initiative: {some(draws, 240)}"
        case events.Reordered():
            return f"🛠️ The GM puts {bold(event.name)} {f'before {bold(event.before)}' if event.before else 'last'}."
        case events.SwapAsked():
            return f"🔀 {bold(event.name)} {'swaps' if event.agreed else 'offers to swap'} with {bold(event.other)}."
        case events.RoundBegan():
            return f"**Round {event.number}**" * (event.number > 1)
        case events.TurnEnded():
            what = " is down, and is passed over" if event.down else "'s turn ends"
            discarded = f", discarding {faces(event.discarded)}" if event.discarded else ""
            return f"-# {plain(event.name or 'The crew')}{what}{discarded}."
        case events.NpcsPassed():
            return f"⏭️ The Dealer passes {names(event.names)}."
        case _:
            assert_never(event)


def _change(event: events.ChangeEvent) -> str:
    match event:
        case events.Moved():
            place = bold(event.place or "")
            if event.placed:
                return f"🛠️ The GM moves {_who(event.name)} to {place}."
            if event.still_to_go:
                return f"👣 {_who(event.name)} heads for {place}: {count(event.still_to_go, 'movement')} to go."
            return f"👣 {_who(event.name)} moves{f' to {place}' if event.place else ''}."
        case events.MapChanged():
            return f"🛠️ The GM {f'changes the map to {bold(event.name)}' if event.name else 'puts the map away'}."
        case events.HealthChanged():
            if event.after is None:
                return f"❤️ {bold(event.name)} has no health counter now."
            before = f"{event.before.now} → " if event.before else ""
            return f"❤️ {bold(event.name)}: {before}**{event.after}**" + " · **down**" * (not event.after.now)
        case events.EffectChanged():
            bearer, effect = bold(event.name), bold(event.effect)
            if not event.rounds:
                return f"-# {plain(event.effect)} ends on {plain(event.name)}."
            if not event.tier:
                return f"✨ {bearer} resists {effect}, and it has no effect."
            resisted = " after resistance" * event.resisted
            return f"✨ {bearer} has {effect}: tier {event.tier}{resisted}, for {count(event.rounds, 'round')}."
        case events.SheetEdited():
            return f"📝 {bold(event.name)}'s sheet changes: {plain(clip(event.typed, CHANGES_LIMIT))}"
        case _:
            assert_never(event)


def _goal(event: events.GoalEvent) -> str:
    match event:
        case events.GoalChanged():
            return f"🛠️ The GM sets the goal: {bold(event.text)}"
        case events.GoalPartChanged():
            return f"🛠️ The GM changes {event.what}: {event.before or 'none'} → **{event.after or 'none'}**"
        case events.Corrected():
            return f"🛠️ The GM corrects {event.what.lower()}: {event.before} → **{event.after}**"
        case events.Reached():
            return MILESTONES[event.milestone]
        case events.Ended():
            return "🛠️ The GM ends the encounter."
        case events.WentOn():
            return "-# The Dealer plays on."
        case _:
            assert_never(event)
