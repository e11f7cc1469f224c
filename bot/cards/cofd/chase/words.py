"""How a chase's terms, targets and setting are put, on the board and in its story."""

from bot.cards.cofd.dice import modifiers_text
from bot.cards.text import count, plain
from engine.cofd.afflictions import tilt_text
from engine.cofd.chase.prices import DAMAGE
from engine.cofd.chase.state import Ending, Role, Setting
from engine.cofd.chase.targets import BASE_TARGET, Target
from engine.cofd.chase.terms import Cost, Price, Terms

ROLES = {Role.QUARRY: "Quarry", Role.PURSUER: "Pursuers"}
ENDINGS = {
    Ending.ESCAPED: "The quarry gets away",
    Ending.CAUGHT: "The quarry is caught",
    Ending.CALLED_OFF: "The chase is called off",
}
COSTS = {
    Cost.SUCCESS: "1 success",
    **{cost: f"{points} {harm} damage" for cost, (harm, points) in DAMAGE.items()},
    Cost.NOTHING: "nothing",
}


def cost_text(price: Price) -> str:
    if price.cost is Cost.DESCRIBED:
        return f"“{plain(price.description)}”"
    return f"the {plain(tilt_text(price.tilt))} Tilt" if price.tilt else COSTS[price.cost]


def terms_text(terms: Terms) -> str:
    price = terms.price
    colour = f" (“{plain(price.description)}”)" if price.description and price.cost is not Cost.DESCRIBED else ""
    return f"**{terms.attribute} + {terms.skill}**. Failing costs {cost_text(price)}{colour}."


def target_text(target: Target) -> str:
    """`target 6 = 5 + 1 slower`"""
    return " = ".join(filter(None, (f"target {target.number}", target_sum(target))))


def target_sum(target: Target) -> str:
    """`5 + 1 slower`, or nothing for a target with no modifiers."""
    if not target.modifiers:
        return ""
    raised = BASE_TARGET + sum(term.dice for term in target.modifiers) < target.number
    return f"{BASE_TARGET}{modifiers_text(target.modifiers)}" + ", at least 1" * raised


def lasting_text(rounds_left: int) -> str:
    return f"for this round and {rounds_left} more" if rounds_left else "for this round only"


def setting_text(setting: Setting) -> str:
    danger = f"Danger +{setting.danger}. " if setting.danger else ""
    cost = f"The environment costs checks {count(setting.penalty, 'die', 'dice')}. " if setting.penalty else ""
    return f"{danger}{cost}The Edge is rolled with {setting.edge_skill}."
