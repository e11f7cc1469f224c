"""A chase's own events, in words."""

from typing import assert_never

from bot.cards.cofd.chase.words import ENDINGS, cost_text, lasting_text, setting_text, target_text, terms_text
from bot.cards.cofd.dice import dice_text, pool_text, roll_text, signed
from bot.cards.sheet import CHANGES_LIMIT
from bot.cards.text import bold, changes_text, clip, count, lines, names, plain
from engine.cofd.chase import events
from engine.cofd.chase.state import Fate, Role
from engine.cofd.chase.terms import Cost
from engine.cofd.dice import Result

_RESULTS = {
    Result.EXCEPTIONAL: "🌟 {} has an **exceptional success**",
    Result.SUCCESS: "✅ {} succeeds",
    Result.FAILURE: "❌ {} fails",
    Result.DRAMATIC: "💥 {} has a **dramatic failure**",
}


def tell(event: events.ChaseEvent) -> str:
    match event:
        case events.RoundBegan():
            return f"**Round {event.number}**"
        case events.EdgeRolled():
            return _edge(event)
        case events.EdgeSeized():
            left = f"it has {count(event.rounds_left, 'round')} left after this one"
            ended = "it is rolled for again next round, and they have 9-again"
            return (
                f"⚡ {bold(event.name)} spends 1 Willpower to seize the Edge: {left if event.rounds_left else ended}."
            )
        case events.EdgeSet():
            if event.holder is None:
                return "🛠️ The GM rules that the Edge has run out."
            return f"🛠️ The GM gives {bold(event.holder)} the Edge {lasting_text(event.rounds_left)}."
        case events.TermsSet():
            who = "🛠️ The GM" if event.by is None else f"📜 {bold(event.by)}"
            return f"{who} sets the terms: {terms_text(event.terms)}"
        case events.Vetoed():
            return "🛠️ The GM vetoes the terms."
        case events.Checked():
            instead = f" with {event.instead}" if event.instead else ""
            progress = f": now {event.total}/{event.target}" if event.roll.successes else ""
            return (
                f"{_RESULTS[event.roll.result].format(bold(event.name))}{instead}{progress}.\n{roll_text(event.roll)}"
            )
        case events.Paid():
            return _paid(event)
        case events.AlreadyPaid():
            return f"{bold(event.name)} has already paid this round."
        case events.Spared():
            return f"{bold(event.by)} makes nobody pay."
        case events.BeatGained():
            chosen = "💥 {} makes their failure dramatic, and gains a Beat" if event.by_choice else "{} gains a Beat"
            return chosen.format(bold(event.name)) + (", which completes an Experience." if event.experience else ".")
        case events.ConditionTaken():
            return f"{bold(event.name)} takes the {plain(event.condition)} Condition."
        case events.Escaped():
            away = f"{names(event.names)} {'gets' if len(event.names) == 1 else 'get'} away"
            return f"💨 With no pursuer left, {away}." if event.unpursued else f"💨 {away}!"
        case events.Caught():
            return f"🎯 {bold(event.pursuer)} catches {bold(event.quarry)}, and may take an instant action at once."
        case events.Fell():
            how = "collapses from their wounds" if event.how is Fate.COLLAPSED else "drops out"
            return f"🛑 {bold(event.name)} {how}{', and is caught' * (event.role is Role.QUARRY)}."
        case events.TargetsSet():
            targets = (f"> {bold(name)}: {target_text(target)}" for name, target in event.targets)
            return lines("🛠️ The GM changes the circumstances.", *targets)
        case events.SettingSet():
            return f"🛠️ The GM changes the environment. {_setting_changes(event) or setting_text(event.setting)}"
        case events.Corrected():
            total_was = "" if event.total_before is None else f"{event.total_before} → "
            dice_were = f"{signed(event.dice_before)} → " if event.dice_before else ""
            total = None if event.total is None else f"total {total_was}{event.total}"
            dice = None if event.extra_dice is None else f"{dice_were}{signed(event.extra_dice)} to every pool"
            changes = "; ".join(filter(None, [total, dice, plain(clip(event.sheet, CHANGES_LIMIT))]))
            return f"🛠️ The GM corrects {bold(event.name)}: {changes}."
        case events.Declared():
            return f"🛠️ The GM ends it. {ENDINGS[event.ending]}."
        case _:
            assert_never(event)


def _edge(event: events.EdgeRolled) -> str:
    return lines(
        f"⚡ {bold(event.holder)} wins the Edge by {count(event.rounds, 'success', 'successes')}.",
        *(f"> -# {bold(name)}, {pool_text(roll.pool)}\n> -# {dice_text(roll)}" for name, roll in event.rolls),
        f"> -# Rolled again after {count(len(event.ties), 'tie')}." if event.ties else None,
    )


def _setting_changes(event: events.SettingSet) -> str:
    was, now = (
        {"Danger": each.danger, "Dice that it costs": each.penalty, "The Edge's Skill": each.edge_skill}
        for each in (event.before or event.setting, event.setting)
    )
    return changes_text(was, now)


def _paid(event: events.Paid) -> str:
    name, cost = bold(event.name), cost_text(event.price)
    if event.price.cost is Cost.SUCCESS:
        cost = f"{cost}, down to {event.total}" if event.lost else "nothing, with no success to lose"
    return (
        f"{bold(event.picked_by)} makes {name} pay. It costs them {cost}."
        if event.picked_by
        else f"It costs {name} {cost}."
    )
