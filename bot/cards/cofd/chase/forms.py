"""The forms that a participant fills in: the terms, a check of their own, and a dramatic failure."""

from collections.abc import Mapping
from dataclasses import replace
from operator import itemgetter

from bot.cards.card import Option
from bot.cards.cofd.chase.words import COSTS
from bot.cards.cofd.dice import signed, size_text
from bot.cards.controls import SceneView
from bot.cards.form import Form, Tick, Typed, choose, labelled, one_of
from bot.cards.scene.cards import FormMaker
from bot.cards.scene.seating import seat_field
from bot.cards.text import count, percent, some
from engine.cofd.afflictions import CONDITIONS, MAX_TILT_DICE, TILTS, tilt_text
from engine.cofd.chase.checks import check_pool
from engine.cofd.chase.moves import AS_NOW, DROP_OUT, Boost, ChangeTerms, CustomCheck, Dramatise, SetTerms, Suffer
from engine.cofd.chase.state import MAX_DICE_CHANGE, Chase, sheet_in
from engine.cofd.chase.terms import Cost, Price, Terms, usual_terms
from engine.cofd.dice import WILLPOWER_DICE
from engine.cofd.odds import chance
from engine.cofd.traits import Attribute, Skill
from engine.scene.table import Actor
from engine.text import DESCRIPTION_LIMIT, NAME_LIMIT

DICE_CHANGES = labelled({dice: signed(dice) for dice in range(MAX_DICE_CHANGE, -MAX_DICE_CHANGE - 1, -1)})

_PRICES = labelled(
    {
        **{cost: text.capitalize() for cost, text in COSTS.items()},
        Cost.DESCRIBED: "Something else (type it below)",
        **{tilt: f"Tilt: {tilt}" for tilt in TILTS},
        Cost.TILT: "Another Tilt (name it below)",
    }
)
_TILT_DICE = labelled({dice: signed(dice) for dice in range(-MAX_TILT_DICE, MAX_TILT_DICE + 1)} | {0: "None"})
_CONDITIONS = [Option(name, name) for name in CONDITIONS]
_OWN_CONDITION = Typed("named", "Or a Condition of your own", required=False, limit=NAME_LIMIT, example="Winded")
_ATTRIBUTE = choose("attribute", "Attribute", (Option(each, each) for each in Attribute), empty="As above")


def _terms(move: type) -> FormMaker[Chase]:
    """Only the two main menus are filled in, so that nothing of the last terms rides along with another choice."""

    def form(scene: SceneView[Chase], actor: Actor, _: Mapping[str, str]) -> Form:
        terms, price = scene.state.terms, scene.state.terms.price
        usual = terms.attribute is terms.skill.usual_attribute
        plain_price = not (price.tilt or price.description)
        prices = _PRICES if plain_price else [Option(f"As now: {_price_label(price)}", AS_NOW), *_PRICES]
        return scene.form(
            move,
            "Set the terms",
            choose("skill", "What everyone rolls", _pool_options(scene), terms.skill if usual else AS_NOW),
            _ATTRIBUTE,
            choose("price", "What failing costs", prices, price.cost if plain_price else AS_NOW),
            Typed("detail", "Details", None, "A Tilt's name, or what happens.", False, DESCRIPTION_LIMIT),
            choose("tilt_dice", "The Tilt's dice modifier", _TILT_DICE, empty="As it is") if actor.is_gm else None,
        )

    return form


def _pool_options(scene: SceneView[Chase]) -> list[Option]:
    """Each with the dice that everyone would roll, the holder's best first."""
    state, table = scene.state, scene.table
    order, ranked = state.order(table), []
    for terms in dict.fromkeys([Terms(state.terms.attribute, state.terms.skill), *map(usual_terms, sorted(Skill))]):
        proposed = replace(state, chosen_terms=terms)
        dice = [check_pool(proposed, table, seat).dice for seat in order]
        pools = (
            f"{table.name(seat)}: {size if size > 0 else 'chance die'}" for seat, size in zip(order, dice, strict=True)
        )
        value = terms.skill if terms.attribute is terms.skill.usual_attribute else AS_NOW
        ranked.append((-dice[0], Option(f"{terms.attribute} + {terms.skill}", value, some(pools, 80))))
    return [option for _, option in sorted(ranked, key=itemgetter(0))]


def _price_label(price: Price) -> str:
    cost = tilt_text(price.tilt) if price.tilt else COSTS.get(price.cost)
    return ", ".join(filter(None, (cost, price.description)))


def _check(scene: SceneView[Chase], _: Actor, __: Mapping[str, str]) -> Form:
    state, table, seat = scene.state, scene.table, scene.state.turn
    assert seat is not None
    pools = {skill: check_pool(state, table, seat, CustomCheck(skill)) for skill in Skill}

    def option(skill: Skill) -> Option:
        on_terms, pool = skill is state.terms.skill, pools[skill]
        label = f"{state.terms.attribute if on_terms else skill.usual_attribute} + {skill}"
        odds = f"{size_text(pool).capitalize()} · {percent(chance(pool.dice))} to succeed"
        return Option(label + " (the terms)" * on_terms, skill, odds)

    skills = sorted(Skill, key=lambda skill: (skill is not state.terms.skill, -pools[skill].dice, skill))
    boosts = {Boost.ROTE: "Rote", Boost.NINE_AGAIN: "9-again", Boost.EIGHT_AGAIN: "8-again"}
    if left := sheet_in(table, seat).willpower_left:
        boosts = {Boost.WILLPOWER: f"Willpower: +{WILLPOWER_DICE} dice ({left} left)", **boosts}
    penalty = count(state.runner(seat).other_skills + 1, "die", "dice")
    return scene.form(
        CustomCheck,
        f"{table.name(seat)}'s check",
        choose("skill", "Roll", map(option, skills), state.terms.skill),
        _ATTRIBUTE,
        Tick("boosts", "Willpower and Merits", (), required=False, options=tuple(labelled(boosts))),
        choose("extra_dice", "Extra dice", DICE_CHANGES, hint="For equipment or a Specialty.", empty="None"),
        note=f"Any pool but the terms costs **{penalty}** and 10-again. Next time it costs a die more.",
    )


def _suffer(scene: SceneView[Chase], _: Actor, __: Mapping[str, str]) -> Form:
    return scene.form(
        Suffer, "Take a Condition", choose("choice", "Condition", _CONDITIONS, empty="Choose…"), _OWN_CONDITION
    )


def _dramatise(scene: SceneView[Chase], actor: Actor, _: Mapping[str, str]) -> Form:
    own = (seat for seat in scene.table.seats_of(actor.user_id) if scene.state.runner(seat).may_dramatise)
    who, known = one_of(seat_field(scene, "Whose failure", own))
    drop_out = Option("Drop out of the chase", DROP_OUT, "Quarry that drops out is caught")
    return scene.form(
        Dramatise,
        "Make your failure dramatic",
        who,
        choose("choice", "Take a Condition, or drop out", [*_CONDITIONS, drop_out], empty="Choose…"),
        _OWN_CONDITION,
        note="You gain a Beat. Any price that you paid stays paid.",
        **known,
    )


FORMS: Mapping[type, FormMaker[Chase]] = {
    SetTerms: _terms(SetTerms),
    ChangeTerms: _terms(ChangeTerms),
    CustomCheck: _check,
    Suffer: _suffer,
    Dramatise: _dramatise,
}
