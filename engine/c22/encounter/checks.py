"""Checks: as main actions, as reactions, to oppose another, and to push on."""

from collections.abc import Iterable
from dataclasses import replace

from engine.c22.cards import Cards, without
from engine.c22.encounter import deck, goals, movement
from engine.c22.encounter.events import Checked, Judged, Opposed, Purpose, Reacted
from engine.c22.encounter.moves import NOTHING, THE_GOAL, Attempt, Check, Judge, Oppose, React
from engine.c22.encounter.state import Encounter, PastCheck, Pending
from engine.c22.sheet import sheet_at
from engine.c22.skill_text import learn
from engine.c22.skills import MAX_BONUS, PUSHING_SKILLS, Skill
from engine.numbers import whole
from engine.refusal import Refusal, Remedy
from engine.scene.seating import require_seated
from engine.scene.secrets import SecretId
from engine.scene.table import Play, Table
from engine.text import name_key, quoted

MAX_UNJUDGED = 20


def cost(state: Encounter, skill: Skill) -> int:
    return skill.cost if state.rules.brief else 1


def obstacle(state: Encounter, table: Table, seat: int, skill: Skill, *, main: bool = True) -> str | None:
    """Why the skill can't be used now, if it can't."""
    turn, name, left = state.turn, table.name(seat), state.main_left(table)
    if turn and skill.weapon and (seat, name_key(skill.name)) in turn.weapons:
        return f"{name} has already used {skill.name} this turn, and a weapon is used only once."
    if not main or turn is None:
        return None
    if turn.seat is None and seat in turn.checkers:
        return f"{name} has made this round's check."
    if not left:
        return f"{'The crew' if turn.seat is None else name} has no main action left."
    return f"{skill.name} takes 2 main actions, and {name} has 1 left." if cost(state, skill) > left else None


def check(state: Encounter, move: Check, play: Play) -> Encounter:
    assert state.turn
    turn, seat = state.turn, checker(state, [each for each in play.seats if move.seat in (None, each)])
    if seat is None:
        raise Refusal("It isn't that character's turn.")
    skill = _skill(state, seat, move, play, main=True)
    actions = cost(state, skill)
    cards = _from_hand(seat, move.place, actions, play) or _fresh(seat, skill, actions, play)
    state = state.with_turn(
        main_used=turn.main_used + actions,
        checkers=(*turn.checkers, seat),
        # Crew members check side by side, so one's check leaves the others' controls good.
        checked_at=turn.checked_at if turn.seat is None else play.step,
    )
    if move.aim is None and state.board_is_open and not (skill.weapon or skill.movement):
        move = replace(move, aim=THE_GOAL)
    state, made = _make(state, seat, skill, cards, move, Purpose.ACTION, play)
    if skill.movement and made.passed is not False:
        state = state.with_turn(strides=turn.strides + movement.strides(state, sheet_at(play.table, seat), skill))
    return state.with_turn(last_check=made)


def react(state: Encounter, move: React, play: Play) -> Encounter:
    seat = reactor(state, play.table, play.seats if move.seat is None else tuple({move.seat} & set(play.seats)))[0]
    state = replace(state, reacted=(*state.reacted, seat))
    if move.skill is None and move.new_skill is None:
        if move.modifier or move.target or move.aim is not None:
            raise Refusal("A target or a modifier needs a check. Choose a skill for it.")
        play.tell(Reacted(play.table.name(seat)))
        return state
    skill = _skill(state, seat, move, play, main=False)
    return _make(state, seat, skill, _fresh(seat, skill, 1, play), move, Purpose.REACTION, play)[0]


def reactor(state: Encounter, table: Table, seats: tuple[int, ...]) -> tuple[int, ...]:
    """Those of the seats that can react, or a refusal that says why none can."""
    if ready := tuple(seat for seat in state.reactors(table) if seat in seats):
        return ready
    if len(seats) != 1:
        raise Refusal("None of your characters can react now.")
    name = table.name(seats[0])
    if seats[0] in state.acting(table):
        raise Refusal(f"{name} can't react on their own turn.")
    raise Refusal(f"{name} is down." if sheet_at(table, seats[0]).down else f"{name} has no reaction left this round.")


def oppose(state: Encounter, move: Oppose | None, play: Play) -> Encounter:
    """With no move, the check is let stand."""
    asked, answer = state.challenges[0], None
    state = replace(state, challenges=state.challenges[1:])
    if move:
        (seat,) = reactor(state, play.table, play.seats)
        skill = _skill(state, seat, move, play, main=False)
        cards = _fresh(seat, skill, 1, play)
        answer = Checked(play.table.name(seat), skill, cards[0], (), _modifier(move), purpose=Purpose.OPPOSING)
        play.tell(opposed := Opposed(asked.check, answer))
        to_meet = replace(asked.check, target=max(answer.total, asked.check.target or answer.total))
        state = state.with_past(PastCheck(to_meet, asked.step, passed=opposed.passed))
        state = state.with_past(PastCheck(answer, play.step))
        return _use(replace(state, reacted=(*state.reacted, seat)), seat, skill, cards, play)
    play.tell(Opposed(asked.check, answer))
    return state


def push(state: Encounter, seat: int, skill_name: str, play: Play) -> Encounter:
    usual = next(each for each in PUSHING_SKILLS if each.name == skill_name)
    skill = sheet_at(play.table, seat).skill(skill_name) or usual
    return _make(state, seat, skill, _fresh(seat, skill, 1, play), Attempt(), Purpose.PUSHING, play)[0]


def judge(state: Encounter, move: Judge, play: Play) -> Encounter:
    made = state.unjudged[0].check
    play.tell(Judged(made, move.passed))
    state = state.with_past(PastCheck(made, state.unjudged[0].step, passed=move.passed))
    return _follow(replace(state, unjudged=state.unjudged[1:]), made, play, passed=move.passed)


def checker(state: Encounter, seats: Iterable[int]) -> int | None:
    """Someone with two characters in a crew checks with each in turn."""
    return min(seats, key=lambda seat: bool(state.turn and seat in state.turn.checkers), default=None)


def _skill(state: Encounter, seat: int, move: Attempt, play: Play, *, main: bool) -> Skill:
    sheet = sheet_at(play.table, seat)
    if move.new_skill:
        sheet, learned = learn(sheet, move.new_skill)
        play.write_sheet(seat, sheet)
    elif move.skill is None:
        raise Refusal("Choose a skill, or describe a new one.")
    skill = learned if move.new_skill else sheet.skill(move.skill or "")
    if skill is None:
        raise Refusal(f"{play.table.name(seat)} has no skill called {quoted(move.skill or '')}. Describe it as new.")
    if why := obstacle(state, play.table, seat, skill, main=main):
        raise Refusal(why)
    return skill


def _modifier(move: Attempt) -> int:
    return whole(move.modifier, -MAX_BONUS, MAX_BONUS, "A modifier") if move.modifier else 0


def _from_hand(seat: int, place: int, actions: int, play: Play) -> Cards:
    """The card to use, and then any other that is spent."""
    held = deck.hand(play, seat)
    if not held:
        return ()
    if not 0 <= place < len(held):
        raise Refusal("That card has been played.", Remedy.SHOW_HAND)
    spent = (held[place], *without(held, [held[place]]))[:actions]
    play.secrets[SecretId(seat)] = deck.Hand(without(held, spent))
    return spent


def _fresh(seat: int, skill: Skill, count: int, play: Play) -> Cards:
    """The better card first."""
    if cards := deck.draw(play, seat, count):
        return tuple(sorted(cards, key=skill.total, reverse=True))
    raise Refusal(f"{play.table.name(seat)} has no card to draw: the whole deck is in hand, here or in another scene.")


def _make(
    state: Encounter, seat: int, skill: Skill, cards: Cards, move: Attempt, purpose: Purpose, play: Play
) -> tuple[Encounter, Checked]:
    target = goals.target_number(move.target, state.target) if move.target else state.target
    made = Checked(play.table.name(seat), skill, cards[0], cards[1:], _modifier(move), target, purpose)
    if move.aim == THE_GOAL:
        if not state.board_is_open:
            raise Refusal("There is no open progress board to aim at.")
        made = replace(made, at_goal=True)
    elif move.aim is not None and move.aim != NOTHING:
        require_seated(play.table, move.aim)
        made = replace(made, against=play.table.name(move.aim), distance=movement.distance(state, seat, move.aim))
        if made.passed is not False and move.aim != seat:
            state = replace(state, challenges=(*state.challenges, Pending(made, play.step, move.aim)))
    play.tell(made)
    past = PastCheck(made, play.step, None if move.aim in (THE_GOAL, NOTHING, seat) else move.aim, made.passed)
    state = _use(state.with_past(past), seat, skill, cards, play)
    if not made.at_goal and purpose is not Purpose.PUSHING:
        return state, made
    if made.passed is not None:
        return _follow(state, made, play, passed=made.passed), made
    if len(state.unjudged) >= MAX_UNJUDGED:
        raise Refusal(f"The Dealer has {MAX_UNJUDGED} checks to judge already. Wait for that, or give a target number.")
    return replace(state, unjudged=(*state.unjudged, Pending(made, play.step))), made


def _use(state: Encounter, seat: int, skill: Skill, cards: Cards, play: Play) -> Encounter:
    deck.discard(play, seat, cards)
    if skill.weapon and state.turn:
        return state.with_turn(weapons=(*state.turn.weapons, (seat, name_key(skill.name))))
    return state


def _follow(state: Encounter, made: Checked, play: Play, *, passed: bool) -> Encounter:
    if made.at_goal:
        return goals.mark(state, play, passed=passed)
    assert state.turn
    return state.with_turn(movements_used=state.turn.movements_used - passed)
