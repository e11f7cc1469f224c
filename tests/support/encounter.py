"""An encounter played straight through its rules, with stacked decks."""

from collections import deque

from engine.c22.card_text import parse_cards
from engine.c22.encounter.maps import parse_map
from engine.c22.encounter.moves import ChangeMap, EndTurn, Place
from engine.c22.encounter.rules import ENCOUNTER
from engine.c22.encounter.scales import Scale
from engine.c22.encounter.state import Encounter
from engine.c22.game import C22_GAME
from engine.c22.sheet import Sheet, sheet_at
from engine.campaign.house_rules import HouseRules
from engine.campaign.points import GM_PURSE
from engine.scene.moves import AddSeats, Begin
from engine.scene.names import Name
from engine.scene.rules import Snapshot
from engine.scene.secrets import SecretId
from engine.scene.table import Persona, Table
from tests.support.dice import ScriptedDice
from tests.support.game import GM, Game

USERS = {"Kess": 101, "Bram": 102, "Oda": 103, "Pike": 104}


def stack(dice, cards):
    """The next cards drawn, from whichever deck. After those, the draws are seeded ones."""
    coming = deque(parse_cards(cards))

    def choice(pile):
        if not coming:
            return pile[dice.randrange(len(pile))]
        assert coming[0] in pile, f"{coming[0]} isn't in the pile"
        return coming.popleft()

    dice.choice = choice


def sheet(text):
    return C22_GAME.parse(text, Sheet(), whole=True)


def persona(name, text=""):
    return Persona(Name(name), USERS.get(name, GM), npc=name not in USERS, sheet=sheet(text))


class EncounterGame(Game):
    """`cast` gives each name's sheet. Unless `draws` says otherwise, they act in that order."""

    def __init__(self, cast, scale=Scale.STANDARD, draws=None, then="", layout=None, seed=0, **state):
        self.rules, self.snapshot = ENCOUNTER, Snapshot(Encounter(scale, **state))
        self.table = Table({}, {GM_PURSE: 0}, HouseRules(), GM)
        self.dice, self.events = ScriptedDice(seed), []
        self.do(GM, ChangeMap(layout and parse_map("Test", layout)))
        self.do(GM, AddSeats(None, tuple(persona(*each) for each in cast.items())))
        if draws is None:
            draws = "" if scale is Scale.TRAVEL else " ".join(["8S", "6S", "5S", "4S", "2S"][: len(cast)])
        self.stack(f"{draws} {then}")
        self.do(GM, Begin())

    def stack(self, cards):
        stack(self.dice, cards)

    def act(self, name, move):
        self.do(USERS.get(name, GM), move)

    def sheet(self, name):
        return sheet_at(self.table, self.seat(name))

    def hand(self, name):
        held = self.snapshot.secrets.get(SecretId(self.seat(name)))
        return held.cards if held else ()

    def at(self, name):
        return self.state.layout.name(self.state.spots[self.seat(name)].place)

    def put(self, **places):
        for name, place in places.items():
            self.do(GM, Place(self.seat(name), place))

    @property
    def up(self):
        return self.table.name(self.state.acting(self.table)[0])

    @property
    def order(self):
        return [self.table.name(seat) for seat in self.state.order]

    def end_turns(self, count=1):
        """Returns whose they were."""
        ended = []
        for _ in range(count):
            ended.append(self.up)
            self.act(self.up, EndTurn())
        return ended
