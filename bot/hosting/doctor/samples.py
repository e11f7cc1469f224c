"""A real opening board of each kind, from scenes in a throw-away database."""

from collections.abc import Callable
from random import Random
from typing import Any

from bot.cards.card import Card
from bot.delivery.views import cards_of, view_of
from engine.service.access import Caller, Person
from engine.service.chases import ChaseOptions, start_chase
from engine.service.contests import BattleOptions, PursuitOptions, start_battle, start_pursuit
from engine.service.encounters import EncounterOptions, start_encounter
from engine.service.scenes import Scene
from engine.store.database import Database

_STARTS: list[tuple[Callable[..., Scene], Any]] = [
    (start_pursuit, PursuitOptions),
    (start_battle, BattleOptions),
    (start_chase, ChaseOptions),
    (start_encounter, EncounterOptions),
]


async def sample_boards(scratch: Database, gm_id: int, player_id: int) -> dict[str, Card]:
    boards = {}
    async with scratch:
        for channel_id, (start, options) in enumerate(_STARTS, 1):
            caller = Caller(Person(gm_id, "The GM"), 1, channel_id, channel_id)
            scene = await scratch.run(start, caller, options(Person(player_id, "A player")), Random(0))
            boards[scene.rules.kind] = cards_of(scene).live_board(view_of(scene), [], ())
    return boards
