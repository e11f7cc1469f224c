"""Who may attack, pass or defend while attacks run side by side, and what those moves do."""

from dataclasses import replace

from engine.armournaut import open_exchanges
from engine.armournaut.battle import attacks, ground, sealing, turns
from engine.armournaut.battle.events import Passed
from engine.armournaut.battle.moves import Attack, Defend, Pass
from engine.armournaut.battle.state import Assault, Battle, Bonus, Choice, Order
from engine.armournaut.exchange import subject_of
from engine.armournaut.rules import without_user
from engine.refusal import Refusal
from engine.scene.secrets import Secrets
from engine.scene.table import Play, Table
from engine.scene.view import Decision
from engine.text import listed


def decisions(state: Battle, table: Table) -> list[Decision]:
    """Nobody is waited for to attack while every target is taken."""
    asked = []
    if ready := _ready(state):
        done = tuple(seat for seat in state.teams[state.chooser] if seat in state.spent)
        awaited = bool(ground.targets(state, state.chooser))
        asked.append(Decision("attack or pass", (Attack, Pass), state.asked, ready, awaited=awaited, done=done))
    asked += (_bonus_decision(state, bonus) for bonus in _open_bonuses(state))
    return [*asked, *(_defence_decision(state, table, assault) for assault in attacks.undefended(state))]


def attack(state: Battle, move: Attack, play: Play) -> Battle:
    bonus, orders = state.bonus(play.subject), sealing.orders_of(play.secrets, play.seats)
    ground.require_target(state, state.side_of(play.seats[0]), move.target, bonus, orders.targets)
    seat, plan = ground.plan_attack(state, play.table, free_seats(play.secrets, play.seats), move)
    if state.choice is Choice.SEAL:
        return turns.advance(sealing.seal(state, [Order(seat, plan)], play), play)
    state = replace(state, bonuses=tuple(each for each in state.bonuses if each is not bonus))
    return turns.advance(attacks.show(state, seat, plan, play, bonus.chain if bonus else 0), play)


def pass_own(state: Battle, move: Pass, play: Play) -> Battle:
    seats = free_seats(play.secrets, play.seats)
    if move.seat is not None:
        if move.seat not in seats:
            raise Refusal("That character isn't yours, or has no action left.")
        seats = (move.seat,)
    elif len(seats) > 1 and not (play.table.cast[seats[0]].npc or play.actor.autopilot):
        raise Refusal(f"You play {listed(map(play.table.name, seats))}. Choose from the menu which of them passes.")
    if bonus := state.bonus(play.subject):
        return turns.advance(_forfeit(state, bonus, play), play)
    return turns.advance(_pass(state, seats, play), play)


def defend(state: Battle, move: Defend, play: Play) -> Battle:
    assault = assault_for(state, play.subject)
    side, opposing = assault.side.other, ground.opposing_skills(state, assault.plan.skill)
    if move.seat not in state.teams[side]:
        raise Refusal("That character isn't on the defending side.")
    if move.seat not in state.present(side):
        raise Refusal(f"{play.table.name(move.seat)} has been skipped. Choose another defender.")
    if move.skill not in opposing:
        raise Refusal(f"{assault.plan.skill} is opposed by {listed(opposing, 'or')}, unless a GM allows any skill.")
    defence = ground.defence(state, play.table, assault.holders, assault.plan, move.seat, move.skill)
    return turns.advance(attacks.defend(state, assault, defence, play), play)


def free_seats(secrets: Secrets, seats: tuple[int, ...]) -> tuple[int, ...]:
    """Those of someone's seats that have sealed nothing."""
    if free := sealing.unsealed(secrets, seats):
        return free
    raise Refusal("That's already done, and it is final.")


def assault_for(state: Battle, subject: int | None) -> Assault:
    """The attack that a decision to defend is about."""
    return next(each for each in state.assaults if subject_of(each.plan.target) == subject)


def skip(state: Battle, seats: tuple[int, ...], play: Play) -> Battle:
    """Pass one user's actions and bonus attacks, and leave their defences to the rest of the side."""
    side = state.side_of(seats[0])
    if undefended := [each for each in attacks.undefended(state) if each.side is not side]:
        state = without_user(state, seats[0], play.table)
    for assault in undefended if state.all_skipped(side) else ():
        state = open_exchanges.void(state, assault.plan.target, play)
    for bonus in (each for each in _open_bonuses(state) if each.seat in seats):
        state = _forfeit(state, bonus, play)
    acting = sealing.unsealed(play.secrets, seats) if state.choice is Choice.SEAL else _ready(state)
    if passing := tuple(seat for seat in acting if seat in seats):
        state = _pass(state, passing, play)
    return turns.advance(state, play)


def _ready(state: Battle) -> tuple[int, ...]:
    return state.ready(state.chooser) if state.order and not state.simultaneous else ()


def _open_bonuses(state: Battle) -> tuple[Bonus, ...]:
    return () if state.simultaneous else state.bonuses


def _bonus_decision(state: Battle, bonus: Bonus) -> Decision:
    awaited = bool(ground.targets(state, state.side_of(bonus.seat), bonus))
    task, seats = "make a bonus attack or pass", (bonus.seat,)
    return Decision(task, (Attack, Pass), bonus.earned, seats, awaited=awaited, private=True, subject=bonus.subject)


def _defence_decision(state: Battle, table: Table, assault: Assault) -> Decision:
    """A side of several people chooses in the open, and is called once for all the attacks that it faces."""
    seats, opened = state.present(assault.side.other), state.exchange_for(assault.plan.target)
    return Decision(
        "choose a defence",
        (Defend,),
        opened.opened if opened else state.asked,
        seats,
        awaited=True,
        either=True,
        private=len({table.cast[seat].user_id for seat in seats}) == 1,
        subject=subject_of(assault.plan.target),
        called=state.asked,
    )


def _pass(state: Battle, seats: tuple[int, ...], play: Play) -> Battle:
    if state.choice is Choice.SEAL:
        return sealing.seal(state, [Order(seat, None) for seat in seats], play)
    return attacks.give_up(state, seats, play)


def _forfeit(state: Battle, bonus: Bonus, play: Play) -> Battle:
    play.tell(Passed((play.table.name(bonus.seat),), bonus=True))
    return replace(state, bonuses=tuple(each for each in state.bonuses if each is not bonus))
