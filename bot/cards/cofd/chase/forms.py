"""The forms that a participant fills in: the terms, a check of their own, and a dramatic failure."""

from collections.abc import Mapping

from bot.cards.card import Option
from bot.cards.cofd.chase.words import COSTS
from bot.cards.cofd.dice import signed, size_text
from bot.cards.controls import SceneView
from bot.cards.form import Choose, Form, Tick, Typed, choose, labelled, one_of
from bot.cards.scene.cards import FormMaker
from bot.cards.scene.seating import seat_field
from bot.cards.text import count, percent, some
from engine.cofd.afflictions import CONDITIONS, MAX_TILT_DICE, TILTS
from engine.cofd.chase.checks import check_pool
from engine.cofd.chase.moves import DROP_OUT, Boost, ChangeTerms, CustomCheck, Dramatise, SetTerms, Suffer
from engine.cofd.chase.state import MAX_DICE_CHANGE, Chase, sheet_in
from engine.cofd.chase.terms import Cost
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
_TILT_DICE = labelled({dice: signed(dice) for dice in range(-MAX_TILT_DICE, MAX_TILT_DICE + 1) if dice})
_CONDITIONS = [Option(name, name) for name in CONDITIONS]
_OWN_CONDITION = Typed("named", "Or a Condition of your own", required=False, limit=NAME_LIMIT, example="Winded")


def _attribute(value: Attribute | None = None) -> Choose:
    return choose("attribute", "Attribute", (Option(each, each) for each in Attribute), value, empty="As above")


def _terms(move: type) -> FormMaker[Chase]:
    def form(scene: SceneView[Chase], actor: Actor, _: Mapping[str, str]) -> Form:
        state, table = scene.state, scene.table
        terms, price, tilt = state.terms, state.terms.price, state.terms.price.tilt
        order = state.order(table)

        def dice(seat: int, skill: Skill) -> int:
            return sheet_in(table, seat).pool(skill.usual_attribute, skill).dice

        def option(skill: Skill) -> Option:
            pools = some((f"{table.name(seat)}: {dice(seat, skill)}" for seat in order), 80)
            return Option(f"{skill.usual_attribute} + {skill}", skill, pools)

        skills = sorted(Skill, key=lambda skill: (-dice(order[0], skill), skill is not terms.skill, skill))
        suggested = tilt.name if tilt and tilt.name in TILTS else None
        detail = tilt.name if tilt and not suggested else price.description
        return scene.form(
            move,
            "Set the terms",
            choose("skill", "What everyone rolls", map(option, skills), terms.skill),
            _attribute(None if terms.attribute is terms.skill.usual_attribute else terms.attribute),
            choose("price", "What failing costs", _PRICES, suggested or price.cost),
            Typed("detail", "Details", detail or None, "A Tilt's name, or what happens.", False, DESCRIPTION_LIMIT),
            choose("tilt_dice", "The Tilt's dice modifier", _TILT_DICE, (tilt and tilt.dice) or None, empty="None")
            if actor.is_gm
            else None,
        )

    return form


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
        _attribute(),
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
