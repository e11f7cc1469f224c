"""A chase played straight through its rules, with scripted ten-sided dice."""

from engine.cofd.chase.moves import Check, SetTerms
from engine.cofd.chase.rules import CHASE
from engine.cofd.chase.state import Chase, Setting, sheet_in
from engine.cofd.chase.targets import target
from engine.cofd.game import CHRONICLES, parse_sheet
from engine.cofd.traits import Skill
from engine.scene.moves import Begin
from engine.scene.names import Name
from engine.scene.table import Persona
from tests.support.game import GM, KESS, NAMES, Game


def faces(*counts, pool=5):
    """The faces for each number of successes, in pools of one size."""
    return [face for count in counts for face in [8] * count + [2] * (pool - count)]


def pc(user, sheet=""):
    return Persona(Name(NAMES[user]), user, sheet=parse_sheet(sheet))


def npc(name="Vex", stats=""):
    return Persona(Name(name), GM, npc=True, sheet=CHRONICLES.quick(stats))


class ChaseGame(Game):
    """Unless `opening` gives other faces, the first in check order wins the Edge for three rounds."""

    def __init__(self, quarry=None, pursuers=None, opening=None, **setting):
        self._opening = opening or faces(3) + [2] * 400
        super().__init__(CHASE, Chase(Setting(**setting)), quarry or [pc(KESS)], pursuers or [npc()])
        self.unused = len(self.dice.faces)
        self.dice.faces.clear()

    def do(self, user, move, step=None):
        if isinstance(move, Begin):
            self.dice.faces += self._opening
        super().do(user, move, step)

    @property
    def up(self):
        return self.table.name(self.state.turn)

    def act(self, move, *thrown):
        """Make a move for whoever is waited for. Every face given must be thrown."""
        self.dice.faces += thrown
        self.do(self.table.cast[self.state.turn].user_id, move)
        assert not self.dice.faces
        return self

    def terms(self, price="success", skill=Skill.ATHLETICS, **more):
        return self.act(SetTerms(skill, price=price, **more))

    def checks(self, *counts, pool=5):
        for count in counts:
            self.act(Check(), *faces(count, pool=pool))
        return self

    def sheet(self, name):
        return sheet_in(self.table, self.seat(name))

    def runner(self, name):
        return self.state.runner(self.seat(name))

    def target(self, name):
        return target(self.state, self.table, self.seat(name)).number

    def offers(self, move):
        return self.view().decision(move) is not None
