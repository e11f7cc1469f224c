"""The Edge: rolling for it, setting terms with it, and seizing it."""

from dataclasses import replace

from engine.cofd.afflictions import TILTS, read_tilt, tilt_dice
from engine.cofd.chase.events import EdgeRolled, EdgeSeized, TermsSet, Vetoed
from engine.cofd.chase.moves import AS_NOW, SetTerms
from engine.cofd.chase.state import Chase, Edge, Phase, Role, sheet_in
from engine.cofd.chase.terms import Cost, Price, Terms
from engine.cofd.dice import Pool, roll
from engine.cofd.sheet import MAX_AFFLICTIONS, Tilt
from engine.cofd.traits import Attribute, Skill
from engine.refusal import Refusal
from engine.scene.table import Play, Table
from engine.text import DESCRIPTION_LIMIT, clean, name_key, tidy


def roll_for_edge(state: Chase, play: Play) -> Chase:
    order = replace(state, edge=None).order(play.table)
    ties: list[int] = []
    while True:
        rolls = {seat: roll(_edge_pool(state, play.table, seat), play.throw(seat)) for seat in order}
        quarry, pursuer = (max(rolls[seat].successes for seat in state.running(role)) for role in Role)
        if quarry != pursuer:
            break
        ties.append(quarry)
    holder, rounds = max(order, key=lambda seat: rolls[seat].successes), abs(quarry - pursuer)
    named = tuple((play.table.name(seat), each) for seat, each in rolls.items())
    play.tell(EdgeRolled(tuple(ties), named, play.table.name(holder), rounds))
    return replace(state, edge=Edge(holder, rounds - 1), edge_ended_by=None)


def _edge_pool(state: Chase, table: Table, seat: int) -> Pool:
    sheet = sheet_in(table, seat)
    attribute = max(Attribute.DEXTERITY, Attribute.WITS, key=lambda each: sheet[each])
    pool = sheet.pool(attribute, state.setting.edge_skill).plus("GM", state.runner(seat).extra_dice)
    return replace(pool, again=9) if seat == state.edge_ended_by else pool


def may_seize(state: Chase, table: Table) -> bool:
    seat, edge = state.turn, state.edge
    if state.phase is not Phase.CHECK or seat is None or edge is None:
        return False
    fresh = seat != edge.seat and seat not in state.round.seized
    return fresh and edge.rounds_left > 0 and sheet_in(table, seat).willpower_left > 0


def seize(state: Chase, seat: int, play: Play) -> Chase:
    assert state.edge
    spend_willpower(seat, play)
    edge = replace(state.edge, rounds_left=state.edge.rounds_left - 1)
    play.tell(EdgeSeized(play.table.name(seat), edge.rounds_left))
    state = replace(state, edge=edge, edge_ended_by=None if edge.rounds_left else seat)
    return state.with_round(seized=(*state.round.seized, seat))


def spend_willpower(seat: int, play: Play) -> None:
    play.write_sheet(seat, sheet_in(play.table, seat).spend_willpower(play.table.name(seat)))


def adopt(state: Chase, terms: Terms, by: int | None, play: Play) -> Chase:
    play.tell(TermsSet(None if by is None else play.table.name(by), terms))
    # A control that was drawn for other terms must not roll on these.
    asked = play.step if state.phase is Phase.CHECK else state.asked
    return replace(state, chosen_terms=terms, asked=asked).with_round(terms_step=play.step)


def veto(state: Chase, play: Play) -> Chase:
    play.tell(Vetoed())
    turn = None if state.phase is Phase.CHECK else state.turn  # so that it is asked afresh, on the new terms
    return replace(state, chosen_terms=None, turn=turn).with_round(terms_step=None)


def set_terms(state: Chase, move: SetTerms, by: int | None, play: Play) -> Chase:
    now, price = state.terms, _price(move, state.terms.price)
    if price.tilt:
        state, tilt = _modified(state, price.tilt, move.tilt_dice, by_gm=play.actor.is_gm)
        price = replace(price, tilt=tilt)
    elif move.tilt_dice:
        raise Refusal("A dice modifier goes with a Tilt. Choose a Tilt as the price, or leave the modifier out.")
    attribute, skill = (
        (move.skill.usual_attribute, move.skill) if isinstance(move.skill, Skill) else (now.attribute, now.skill)
    )
    return adopt(state, Terms(move.attribute or attribute, skill, price), by, play)


def _modified(state: Chase, tilt: Tilt, dice: int | None, *, by_gm: bool) -> tuple[Chase, Tilt]:
    """A modifier is the GM's to give, and stays with its Tilt for the rest of the chase."""
    ruled = {
        name_key(each.name): each for each in (*state.modified_tilts, state.terms.price.tilt) if each and each.dice
    }
    before = ruled.pop(name_key(tilt.name), Tilt(tilt.name)).dice
    tilt = replace(tilt, dice=tilt.dice or before if dice is None else tilt_dice(dice))
    if tilt.dice != before and not by_gm:
        raise Refusal("Only a GM can attach a dice modifier to a Tilt. Give just its name.")
    return replace(state, modified_tilts=(*ruled.values(), *[tilt] * bool(tilt.dice))[-MAX_AFFLICTIONS:]), tilt


def _price(move: SetTerms, now: Price) -> Price:
    detail = tidy(move.detail) and clean(move.detail, "The description", DESCRIPTION_LIMIT)
    if move.price == AS_NOW:
        return replace(now, description=detail or now.description)
    if move.price in TILTS:
        return Price(Cost.TILT, Tilt(move.price), detail)
    if move.price not in tuple(Cost):
        raise Refusal("That isn't a price of failure. Choose one from the list.")
    cost = Cost(move.price)
    if cost in (Cost.TILT, Cost.DESCRIBED) and not detail:
        wanted = "the Tilt's name" if cost is Cost.TILT else "what failing costs"
        raise Refusal(f"Type {wanted} as well, or choose another price.")
    return Price(cost, read_tilt(detail)) if cost is Cost.TILT else Price(cost, None, detail)
