"""A check: its pool, its roll and its four results."""

from dataclasses import replace
from itertools import takewhile

from engine.cofd.chase import prices
from engine.cofd.chase.edge import spend_willpower
from engine.cofd.chase.events import Checked
from engine.cofd.chase.flow import answered, ask, carry_on
from engine.cofd.chase.moves import Boost, CustomCheck
from engine.cofd.chase.state import MAX_DICE_CHANGE, Chase, Phase, Role, sheet_in
from engine.cofd.chase.targets import has_reached, target
from engine.cofd.chase.terms import Cost
from engine.cofd.dice import WILLPOWER_DICE, Pool, Result, roll
from engine.cofd.traits import Attribute, Skill
from engine.refusal import within
from engine.scene.table import Play, Table

ON_THE_TERMS = CustomCheck()


def check_pool(state: Chase, table: Table, seat: int, how: CustomCheck = ON_THE_TERMS) -> Pool:
    runner = state.runner(seat)
    pool = sheet_in(table, seat).pool(*_traits(state, how))
    pool = pool.plus("environment", -state.setting.penalty).plus("GM", runner.extra_dice).plus("extra", how.extra_dice)
    pool = pool.plus("Willpower", WILLPOWER_DICE * (Boost.WILLPOWER in how.boosts))
    again = 8 if Boost.EIGHT_AGAIN in how.boosts else 9 if Boost.NINE_AGAIN in how.boosts else 10
    pool = replace(pool, again=again, rote=Boost.ROTE in how.boosts)
    if _off_the_terms(state, how):
        return replace(pool.plus("off the terms", -runner.other_skills - 1), again=None)
    return pool


def check(state: Chase, seat: int, how: CustomCheck, play: Play) -> Chase:
    within(how.extra_dice, -MAX_DICE_CHANGE, MAX_DICE_CHANGE, "Extra dice")
    if Boost.WILLPOWER in how.boosts:
        spend_willpower(seat, play)
    thrown = roll(check_pool(state, play.table, seat, how), play.throw(seat))
    runner, price, off = state.runner(seat), state.terms.price, _off_the_terms(state, how)
    total, goal = runner.total + thrown.successes, target(state, play.table, seat).number
    play.tell(Checked(play.table.name(seat), thrown, total, goal, _traits(state, how)[1] if off else None))
    state = end_turn(state.with_runner(seat, total=total, other_skills=runner.other_skills + off), seat)
    match thrown.result:
        case Result.FAILURE:
            state = prices.pay(state, seat, price, play).with_runner(seat, may_dramatise=not play.table.cast[seat].npc)
        case Result.DRAMATIC:
            prices.gain_beat(seat, play, by_choice=False)
            state = ask(replace(state, at_stake=price), Phase.DRAMATIC, seat, play)
        case Result.EXCEPTIONAL if _price_would_matter(state, play.table, seat):
            state = ask(replace(state, at_stake=price), Phase.EXCEPTIONAL, seat, play)
    return state


def end_turn(state: Chase, seat: int) -> Chase:
    return answered(state).with_round(acted=(*state.round.acted, seat))


def npc_run(state: Chase, table: Table) -> list[int]:
    """The NPCs who check next, before any player does."""
    waiting = state.yet_to_check(table) if state.phase is Phase.CHECK else []
    return list(takewhile(lambda seat: table.cast[seat].npc, waiting))


def roll_npcs(state: Chase, play: Play) -> Chase:
    """Stops for a player's turn, for a choice, and at the end of the round."""
    while run := npc_run(state, play.table):
        state = carry_on(check(state, run[0], ON_THE_TERMS, play), play)
    return state


def _traits(state: Chase, how: CustomCheck) -> tuple[Attribute, Skill]:
    terms = state.terms
    skill = how.skill or terms.skill
    return how.attribute or (terms.attribute if skill is terms.skill else skill.usual_attribute), skill


def _off_the_terms(state: Chase, how: CustomCheck) -> bool:
    return _traits(state, how) != (state.terms.attribute, state.terms.skill)


def _price_would_matter(state: Chase, table: Table, seat: int) -> bool:
    """Nobody is asked who loses a success in a chase that their roll has just ended."""
    last = 1 in (len(state.running(state.runner(seat).role)), len(state.running(Role.QUARRY)))
    cost = state.terms.price.cost
    return cost is not Cost.NOTHING and not (cost is Cost.SUCCESS and last and has_reached(state, table, seat))
