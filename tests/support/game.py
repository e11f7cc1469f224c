"""A scene played straight through its rules, with no database and no Discord."""

from engine.armournaut.battle.map_text import parse_map
from engine.armournaut.battle.moves import Attack, ChooseOrder, Defend, Pass
from engine.armournaut.battle.rules import BATTLE
from engine.armournaut.battle.state import Battle
from engine.armournaut.contest import Roll
from engine.armournaut.exchange import Answer, Claim
from engine.armournaut.pursuit.rules import PURSUIT
from engine.armournaut.pursuit.state import Pursuit
from engine.armournaut.sheet import parse_sheet
from engine.armournaut.sides import Side
from engine.armournaut.skills import SKILLS
from engine.campaign.house_rules import Defending, HouseRules
from engine.campaign.points import GM_PURSE
from engine.scene.moves import AddSeats, Begin
from engine.scene.names import Name
from engine.scene.rules import Snapshot
from engine.scene.table import Actor, Persona, Table
from tests.support.dice import ScriptedDice

GM, KESS, BRAM, ODA, STRANGER = 100, 101, 102, 103, 199
NAMES = {KESS: "Kess", BRAM: "Bram", ODA: "Oda"}
LEFT, RIGHT = Side


def pc(user, pools=""):
    return Persona(Name(NAMES[user]), user, sheet=parse_sheet(pools))


def npc(name="Vex", pools=""):
    return Persona(Name(name), GM, npc=True, sheet=parse_sheet(pools))


class Game:
    def __init__(self, rules, state, left, right, house=None):
        self.rules = rules
        self.snapshot = Snapshot(state)
        self.table = Table({}, dict.fromkeys((GM_PURSE, *NAMES), 2), house or HouseRules(), GM)
        self.dice = ScriptedDice()
        self.events = []
        self._at = None
        self.do(GM, AddSeats(LEFT, tuple(left)))
        self.do(GM, AddSeats(RIGHT, tuple(right)))
        self.do(GM, Begin())

    @property
    def state(self):
        return self.snapshot.state

    @property
    def points(self):
        return self.table.points

    def view(self, user=None):
        return self.snapshot.seen_from(self.table.seats_of(user), self.rules.view(self.snapshot, self.table))

    def do(self, user, move, step=None):
        outcome = self.rules.apply(self.snapshot, self.table, Actor(user, user == GM), move, self.dice, step)
        self.snapshot, self.table = outcome.snapshot, outcome.table
        self.events += outcome.events

    def give(self, name, to):
        seats, gm = (self.seat(name),), Actor(GM, is_gm=True)
        outcome = self.rules.give_seats(self.snapshot, self.table, gm, seats, to, Name(NAMES[to], to), self.dice)
        self.snapshot, self.table = outcome.snapshot, outcome.table

    def seat(self, name):
        return next(seat for seat, persona in self.table.cast.items() if persona.name == name)

    def last(self, event_type):
        return [event for event in self.events if isinstance(event, event_type)][-1]

    @property
    def exchange(self):
        """The one that `at` has named, or else the oldest."""
        return next((each for each in self.state.exchanges if each.segment == self._at), self.state.exchanges[0])

    def roller(self, side):
        return self.table.cast[self.exchange.seats[side]].user_id

    def bluff(self, side, move):
        self.do(self.roller(side), move, self.view().decision(type(move), self.exchange.subject).id)

    @property
    def pools(self):
        return tuple((roller.skill, roller.pool) for roller in self.exchange.rollers)

    @property
    def awaited(self):
        seats = (seat for each in self.view().decisions if each.awaited for seat in each.seats)
        return [*map(self.table.name, dict.fromkeys(seats))]

    @property
    def tasks(self):
        return [each.task for each in self.view().decisions if each.awaited]

    def claim(self, left, right):
        for side, count in zip(Side, (left, right), strict=True):
            self.bluff(side, Claim(count))

    def accept(self, left, right):
        self.claim(left, right)
        for side in self.exchange.waiting:
            self.bluff(side, Answer(False))

    def win(self, side):
        """By the higher claim, accepted."""
        self.accept(*((2, 1) if side is LEFT else (1, 2)))

    def win_by_call(self, side):
        """The other side lies with the higher claim, and is called."""
        hand = self.snapshot.secrets[self.exchange.hands[side.other]]
        self.bluff(side.other, Claim(1 if sum(face // 4 + face // 6 for face in hand.dice) != 1 else 2))
        self.bluff(side, Claim(0))
        self.bluff(side, Answer(True))


class PursuitGame(Game):
    def __init__(self, pursued=None, pursuers=None, house=None, **options):
        super().__init__(PURSUIT, Pursuit(**options), pursued or [pc(KESS)], pursuers or [npc()], house)

    def roll(self, *counts):
        self.dice.will_throw(*counts)
        self.do(self.table.cast[self.state.teams[LEFT][0]].user_id, Roll())
        return self


class BattleGame(Game):
    def __init__(self, segments, players=None, commanders=None, foothold=False, defending=Defending.BEST, **options):
        battle_map = parse_map("Test", segments, foothold=foothold) if isinstance(segments, str) else segments
        state = Battle(map=battle_map, holders=battle_map.holders, defending=defending, **options)
        super().__init__(BATTLE, state, players or [pc(KESS)], commanders or [npc()])

    def segment(self, name):
        return next(index for index, each in enumerate(self.state.map.segments) if each.name == name)

    def holder(self, name):
        return self.state.holders[self.segment(name)]

    def at(self, name):
        self._at = self.segment(name)
        return self

    def roll(self):
        """After turn 1, initiative has been thrown already."""
        if not self.state.exchanges:
            self.do(GM, Roll())
        return self

    def first(self, side):
        """Play initiative, so that `side` acts first or, given None, both act at once."""
        self.roll()
        if side is None:
            self.accept(1, 1)
        else:
            self.win(RIGHT)
            self.do(GM, ChooseOrder(side))
        return self

    def attack(self, user, target, skill="Deceive", origin=None, seat=None):
        origin = self.segment(origin) if isinstance(origin, str) else origin
        self.do(user, Attack(self.segment(target), SKILLS[skill], seat and self.seat(seat), origin))
        return self

    def defend(self, user, name, skill):
        self.do(user, Defend(self.seat(name), SKILLS[skill]))

    def take(self, user, target, **how):
        self.attack(user, target, **how).at(target).win(RIGHT if user == GM else LEFT)

    def pass_turn(self):
        turn = self.state.period
        while self.state.period == turn and not self.view().finished:
            if self.state.choice is None:
                self.first(LEFT)
            self.do(self.table.cast[self.view().decisions[0].seats[0]].user_id, Pass())
