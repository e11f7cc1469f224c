"""Plays any kind of scene by pressing whatever its cards offer, through the service and a real database."""

import math
from dataclasses import replace
from random import Random

from bot.cards import components
from bot.cards.card import Menu, Row
from bot.cards.controls import Route, decision_id, unpack
from bot.cards.form import Choose, People, Tick
from bot.cards.kinds import CARDS
from bot.delivery.views import view_of
from engine.c22.encounter.moves import SetGoal
from engine.c22.encounter.scales import Dealing, Scale
from engine.ref import Ref
from engine.refusal import Refusal
from engine.scene.moves import End
from engine.scene.table import Actor
from engine.service import moves, scenes
from engine.service.access import Caller, Person
from engine.service.chases import ChaseOptions, start_chase
from engine.service.consent import ConsentNeeded
from engine.service.contests import BattleOptions, PursuitOptions, start_battle, start_pursuit
from engine.service.encounters import EncounterOptions, start_encounter
from tests.support.databases import attempt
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
    other_gms = ()

    def __init__(self, tx, kind, seed, dice_seed=None):
        self.tx = tx
        self.rng = Random(seed)
        self.dice = Random(seed if dice_seed is None else dice_seed)
        self.cards = CARDS[kind]
        start, options = STARTS[kind](self.rng)
        self.scene = start(tx, caller(GM), options, self.dice)
        self.made = []

    def view(self, person=None):
        return view_of(self.scene, person and person.id)

    def board(self):
        return self.cards.board(self.view(), [event for news in self.scene.news[-3:] for event in news.events], ())

    def secret(self, person):
        return self.cards.secret(self.view(person), "https://discord.com/channels/1/2")

    def step(self, meddle):
        """Make one move. Unless told to `meddle`, it is one that the scene is waiting for."""
        decisions = self.scene.view().decisions
        waited = {move.__name__ for decision in decisions if decision.awaited for move in decision.moves}
        if meddle:
            wanted = [set(self.scene.rules.moves) - {End.__name__}]
        elif len(self.made) >= self._ended_by_gm_after():
            wanted = [{End.__name__}]
        else:
            # Changing the seats is how set-up and an empty side move on.
            wanted = [waited, {"Join", "AddSeats"}, {"Remove"}]
        assert any(map(self.press, wanted)), f"nobody can move: {decisions[0]}"

    def _ended_by_gm_after(self):
        """An encounter never ends by itself, and nor need a battle with no turn limit."""
        kind = self.scene.rules.kind
        if kind == "battle" and self.scene.snapshot.state.turn_limit is None:
            return 200
        return 70 if kind == "encounter" else math.inf

    def press(self, names):
        """Make one of the named moves, by a control that someone is shown. False if they are all refused."""
        board, options = self.board(), []
        for person in USERS:
            actor = self._actor(person)
            if not (open_to_them := self._open_to(actor, names)):
                continue
            tools = self.cards.gm_tools(self.view(), actor) if actor.is_gm else None
            for card in filter(None, [board, tools, self.secret(person)]):
                moving = (offer for offer in offers(card) if offer[0].startswith((Route.MOVE, Route.FORM)))
                options += [(person, *offer) for offer in moving if offer[0].split(":")[3] in open_to_them]
        self.rng.shuffle(options)
        return any(self._try(*option) for option in options * 3)

    def _actor(self, person):
        return Actor(
            person.id,
            person in (GM, *self.other_gms) or (self.scene.table.practice and person.id == self.scene.table.gm_user_id),
        )

    def _open_to(self, actor, names):
        own = set(self.scene.table.seats_for(actor))
        theirs = (
            each
            for each in self.scene.view().decisions
            if own & set(each.seats) or each.anyone or (each.gm and actor.is_gm)
        )
        return {move.__name__ for each in theirs for move in each.moves} & names

    def _try(self, person, control, choices):
        route, which, step, name, packed = control.split(":", 4)
        fields = unpack(packed) | (unpack(self.rng.choice(choices).value) if choices else {})
        try:
            if route == Route.FORM:
                fields = self._fill(person, name, decision_id(step), fields)
            played = self.run(moves.play, caller(person), Ref.parse(which), decision_id(step), name, fields, self.dice)
        except Refusal:
            return False
        self.scene = played.scene
        self.made.append(name)
        return True

    def run(self, service, who, *arguments):
        """Call a service, agreeing to whatever it would remove."""
        try:
            return attempt(self.tx, service, who, *arguments)
        except ConsentNeeded as needed:
            return attempt(self.tx, service, replace(who, consent=needed.token), *arguments)

    def _fill(self, person, name, step, picked):
        move, actor = moves.named(self.scene, name), self._actor(person)
        self.scene.view().permit(actor, move, step)
        form = self.cards.forms()[move](self.view(person).about(step.subject), actor, picked)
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


class Resumed(RandomPlay):
    """Plays on from a scene that is already stored."""

    def __init__(self, tx, scene_id, seed=0):
        self.tx, self.rng, self.dice, self.made = tx, Random(seed), Random(seed), []
        self.scene = scenes.fetch(tx, scene_id)
        self.cards = CARDS[self.scene.rules.kind]
