"""A GM and a player who play whole games, knowing only the cards that the stand-in has received.

They never use /scene show, so a game ends only if the bot sends all that it owes.
"""

import re
from collections import Counter
from dataclasses import dataclass, field
from random import Random

from engine.ref import Ref
from tests.loopback.channels import MODAL
from tests.loopback.person import Person
from tests.support.messages import as_answer, controls_of, form_answers, text_in

# For each kind, the moves that take a game forward.
_EXCHANGE = {"Roll", "PickSkill", "Claim", "Answer", "Allow", "Decline", "Award", "Replay"}
FORWARD = {
    "pursuit": _EXCHANGE,
    "battle": _EXCHANGE | {"ChooseOrder", "Attack", "Defend", "Pass"},
    "chase": {"SetTerms", "KeepTerms", "Check", "MakePay", "Suffer", "Catch"},
    "encounter": {"Check", "Move", "EndTurn", "Oppose", "LetStand", "Judge", "GoOn"},
}
KINDS = tuple(FORWARD)
_STARTS = {
    "battle": lambda rng: {"turns": rng.randint(1, 3)},
    "encounter": lambda rng: {"scale": rng.choice(["standard", "combat"]), "npcs": "Guard x2: 3"},
}
_ENCOUNTER_MOVES = 20  # it never ends by itself, so its GM ends it after these
_TRIES = 20  # of one control on one board
_TEXT_INPUT = 4


@dataclass
class Game:
    kind: str
    channel_id: int
    scene_id: int | None = None
    confirmed: int = 0  # moves whose card changed in answer
    unsure: int = 0  # moves with no answer, or only a deferral
    refused: int = 0
    made: Counter = field(default_factory=Counter)


@dataclass
class Card:
    message: dict
    components: list  # an edit replaces these
    text: str
    controls: list

    @classmethod
    def of(cls, message):
        return cls(message, message["components"], text_in(message), controls_of(message["components"]))


class Table:
    def __init__(self, discord, seed=0, *, shard=0, spending=0.0, channel_id=None):
        """`spending` is the chance, at each move, of trying to spend a Chronicle Point instead."""
        self.discord = discord
        self.rng = Random(seed)
        self.games = []
        self._shard = shard
        self._spending = spending
        self._read = {}
        self.channel_id = channel_id or discord.new_channel(shard=shard)
        self.gm, self.player = (Person(discord, name, self.channel_id) for name in ("Morgan", "Kess"))

    @property
    def game(self):
        return self.games[-1]

    @property
    def board(self):
        """The newest card in the channel that has controls or the flag."""
        for message in reversed(self.discord.channels[self.channel_id].messages.values()):
            card = self._card(self.channel_id, message)
            if card.controls or "🏁" in card.text:
                return card
        return None

    @property
    def finished(self):
        return "🏁" in self.board.text

    async def shows(self, text):
        await self.discord.until(lambda: self.board and text in self.board.text, self.channel_id)

    async def play(self, kind, **options):
        await self.start(kind, **options)
        return await self.finish()

    async def start(self, kind, **options):
        """Every game after the first has a new thread, in the same campaign."""
        if self.games:
            self.channel_id = self.discord.new_channel(shard=self._shard, parent_id=self.games[0].channel_id)
            self.gm.channel_id = self.player.channel_id = self.channel_id
        self.games.append(Game(kind, self.channel_id))
        options = {"player": self.player, **(_STARTS[kind](self.rng) if kind in _STARTS else {}), **options}
        options = {name: value for name, value in options.items() if value is not None}
        while not (await self.gm.slash(f"{kind} start", **options)).answer:
            pass
        board = await self.discord.until(lambda: self.board, self.channel_id, seconds=None)
        self.game.scene_id = Ref.parse(board.controls[0]["custom_id"].split(":")[1]).id

    async def finish(self):
        while await self.move():
            pass
        return self.game

    async def move(self):
        """Make one move, and wait for the board to show it. False once the game is over."""
        tried, game = Counter(), self.game
        places = (self.channel_id, self.gm.id, self.player.id)
        while True:
            board, offers = await self.discord.until(lambda: self._offers(tried), *places, seconds=None)
            if not offers:
                return False
            if game.kind == "encounter" and game.made.total() >= _ENCOUNTER_MOVES:
                name, made = "End", await self.gm.slash("scene end")
            else:
                person, message, control, name = self.rng.choice(offers)
                tried[person.id, control["custom_id"]] += 1
                if (made := await self._use(person, message, control)) is None:
                    continue

            def shown(board=board):
                return self.board.components is not board.components

            if made.answer:
                await self.discord.until(
                    lambda made=made: made.refused or shown() or (made.session.ended and not made.redrew),
                    *places,
                    seconds=None,
                )
            if made.refused:
                game.refused += 1
                continue
            game.confirmed += made.redrew
            game.unsure += not made.redrew
            if made.answer and shown():
                game.made[name] += 1
                return True

    def _offers(self, tried):
        """None until someone can move."""
        board = self.board
        if board is None or "🏁" in board.text:
            return board and (board, [])
        awaited = "".join(re.findall(r"Waiting for .*", board.text))
        forward, offers, spends = FORWARD[self.game.kind], [], []
        for person in (self.gm, self.player):
            if str(person.id) not in awaited:
                continue
            dm = next(reversed(self.discord.channels[person.id].messages.values()), None)
            for card in (board, self._card(person.id, dm)) if dm else (board,):
                for control in card.controls:
                    _, which, *rest = control["custom_id"].split(":", 4)
                    if (
                        rest
                        and Ref.parse(which).id == self.game.scene_id
                        and tried[person.id, control["custom_id"]] < _TRIES
                    ):
                        if rest[1] in forward:
                            offers.append((person, card.message, control, rest[1]))
                        elif rest[1] == "Spend":
                            spends.append((person, card.message, control, rest[1]))
            if re.search(f"No DM reached .*{person.id}", board.text):
                button = next(each for each in board.controls if each["custom_id"].startswith("secret:"))
                offers.append((person, board.message, button, "Secret"))
        return (board, spends if spends and self.rng.random() < self._spending else offers) if offers else None

    async def _use(self, person, message, control):
        """The interaction that asks for the move, or None if the way to it was cut short."""
        options = control.get("options")
        made = await person.use(message, control, self.rng.choice(options)["value"] if options else None)
        route = control["custom_id"].partition(":")[0]
        if route == "form":
            return await person.submit_values(made, self.fill(made.answer["data"])) if made.type == MODAL else None
        if route == "secret":
            controls = [each for card in made.replies for each in controls_of(card["components"])]
            moves = [each for each in controls if each["custom_id"].split(":")[3] in FORWARD[self.game.kind]]
            return await self._use(person, made.replies[-1], self.rng.choice(moves)) if moves else None
        return made

    def fill(self, form):
        values = form_answers(form, {})
        for each in controls_of(form["components"]):
            if each.get("required") and not values.get(each["custom_id"]):
                if each["type"] == _TEXT_INPUT:
                    values[each["custom_id"]] = each.get("placeholder") or str(self.rng.randint(1, 9))
                elif "options" in each:
                    values[each["custom_id"]] = as_answer(each, [self.rng.choice(each["options"])])
        return values

    def _card(self, place, message):
        """Each version of a card is read once."""
        card = self._read.get(place == self.channel_id or place)
        if card is None or card.components is not message["components"]:
            card = self._read[place == self.channel_id or place] = Card.of(message)
        return card
