"""Plays any kind of scene by pressing whatever its cards offer, through the service and a real database."""

import math
from random import Random

from bot.cards import components
from bot.cards.card import Menu, Row
from bot.cards.controls import Route, SceneView, decision_id, unpack
from bot.cards.form import Choose, People, Tick
from bot.cards.kinds import CARDS
from engine.c22.encounter.moves import SetGoal
from engine.c22.encounter.scales import Dealing, Scale
from engine.refusal import Refusal
from engine.scene.moves import End
from engine.scene.table import Actor
from engine.service import moves, scenes
from engine.service.access import Caller, Person
from engine.service.chases import ChaseOptions, start_chase
from engine.service.contests import BattleOptions, PursuitOptions, start_battle, start_pursuit
from engine.service.encounters import EncounterOptions, start_encounter
from tests.support.messages import check_limits

GM, *PLAYERS = USERS = [Person(10**18 + number, name) for number, name in enumerate(["Morgan", "Kess", "Bram", "Oda"])]
MAPS = ["Cinder Crossing", "Glasswater Station", "Siege of Harrow Gate", "Raid on the Iron Talon"]

# For each kind of scene, a way to start it.
STARTS = {
    "pursuit": lambda rng: (start_pursuit, PursuitOptions(rng.choice([None, *PLAYERS]))),
    "battle": lambda rng: (
        start_battle,
        BattleOptions(rng.choice([None, *PLAYERS]), rng.choice(MAPS), rng.randint(1, 3)),
    ),
    "chase": lambda rng: (
        start_chase,
        ChaseOptions(rng.choice([None, *PLAYERS]), npcs=rng.choice(["", "Guard x3: 2"]), danger=rng.randint(0, 3)),
    ),
    "encounter": lambda rng: (
        start_encounter,
        EncounterOptions(
            rng.choice([None, *PLAYERS]),
            rng.choice(list(Scale)),
            SetGoal(progress=rng.choice([None, "2 of 3"]), countdown="4"),
            rng.choice([None, None, "none"]),
            "Guard x2: 3",
            dealing=rng.choice(list(Dealing)),
        ),
    ),
}
# These kinds never end by themselves, so their GM ends them after this many moves.
ENDED_BY_GM = {"encounter": 70}


def caller(person):
    return Caller(person, guild_id=1, channel_id=2, home_id=2)


def offers(card):
    """Each control's id, with a menu's options."""
    for block in card.blocks:
        if isinstance(block, Row):
            yield from ((button.id, ()) for button in block.buttons if button.id)
        elif isinstance(block, Menu):
            yield block.id, block.options


class RandomPlay:
    def __init__(self, conn, kind, seed, dice_seed=None):
        self.conn = conn
        self.rng = Random(seed)
        self.dice = Random(seed if dice_seed is None else dice_seed)
        self.cards = CARDS[kind]
        start, options = STARTS[kind](self.rng)
        self.scene = start(conn, caller(GM), options, self.dice)
        self.made = []

    def stage(self, person=None):
        return SceneView(self.scene.id, self.scene.view(person and person.id))

    def board(self):
        return self.cards.board(self.stage(), [event for news in self.scene.news[-3:] for event in news.events], ())

    def secret(self, person):
        return self.cards.secret(self.stage(person), "https://discord.com/channels/1/2")

    def step(self, meddle):
        """Make one move. Unless told to `meddle`, it is one that the scene is waiting for."""
        view = self.scene.view()
        waited = {move.__name__ for decision in view.decisions if decision.awaited for move in decision.moves}
        shown = [self.board(), self.cards.gm_tools(self.stage(), Actor(GM.id, is_gm=True))]
        options = []
        for person in USERS:
            for card in filter(None, [*shown, self.secret(person)]):
                options += [(person, *offer) for offer in offers(card) if offer[0].startswith((Route.MOVE, Route.FORM))]
        self.rng.shuffle(options)
        # Changing the seats is how set-up and an empty side move on.
        wanted = (
            [waited, {"Join", "AddSeats"}, {"Remove"}] if not meddle else [set(self.scene.rules.moves) - {End.__name__}]
        )
        if not meddle and len(self.made) >= ENDED_BY_GM.get(self.scene.rules.kind, math.inf):
            wanted = [{End.__name__}]
        for names in wanted:
            for person, control, choices in options * 3:
                if control.split(":")[3] in names and self._try(person, control, choices):
                    return
        raise AssertionError(f"nobody can move: {view.decisions[0]}")

    def _try(self, person, control, choices):
        route, scene_id, step, name, packed = control.split(":", 4)
        fields = unpack(packed) | (unpack(self.rng.choice(choices).value) if choices else {})
        try:
            with self.conn.begin_nested():
                if route == Route.FORM:
                    fields = self._fill(person, name, decision_id(step), fields)
                played = moves.play(
                    self.conn, caller(person), int(scene_id), decision_id(step), name, fields, self.dice
                )
        except Refusal:
            return False
        self.scene = played.scene
        self.made.append(name)
        return True

    def _fill(self, person, name, step, picked):
        scene, member = scenes.visit(self.conn, caller(person), self.scene.id)
        move = moves.named(scene, name)
        scene.view().permit(member.actor, move, step)
        form = self.cards.forms()[move](self.stage(person), member.actor, picked)
        check_limits(components.modal(form).to_dict()["components"])
        fields = unpack(form.id.split(":", 4)[4])
        for field in form.fields:
            if not field.required and self.rng.random() < 0.5:
                continue
            fields[field.name] = self._answer(field)
        return fields

    def _answer(self, field):
        if isinstance(field, Choose):
            return self.rng.choice(field.options).value
        if isinstance(field, Tick):
            ticked = [each.value for each in field.options if self.rng.random() < 0.7]
            return ticked if field.options else self.rng.random() < 0.5
        if isinstance(field, People):
            return [self.rng.choice(PLAYERS)]
        return field.example or str(self.rng.randint(1, 9))
