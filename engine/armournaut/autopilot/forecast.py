"""How a battle that is being set up is likely to go, from games that the autopilot plays on both sides."""

import time
import zlib
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from random import Random

from pydantic_core import to_json

from engine.armournaut.autopilot.book import Book
from engine.armournaut.autopilot.simulation import autopilot, play_out
from engine.armournaut.battle.maps import ENEMY, PLAYERS
from engine.armournaut.battle.rules import BATTLE
from engine.armournaut.battle.state import Battle, Forecast
from engine.armournaut.contest import Phase
from engine.campaign.house_rules import HouseRules
from engine.scene.table import Table

GAMES = 40
_MOST_MOVES = 6000  # no further game is begun after these, so a long battle is forecast from fewer


def basis(state: Battle, table: Table) -> int | None:
    """A digest of all that a forecast depends on. None if there is nothing to forecast."""
    if state.phase is not Phase.SETUP or not state.teams[PLAYERS]:
        return None
    sheets = [[table.cast[seat].sheet for seat in team] for team in state.teams]
    terms = (state.map, state.chosen_victories, state.turn_limit, state.defending, state.answering)
    return zlib.crc32(to_json((sheets, state.pool_changes, terms)))


def simulate(state: Battle, table: Table, book: Book, given_up: Callable[[], bool]) -> Forecast | None:
    """Takes a second or more. The same set-up always gets the same forecast, and nobody spends a point in it."""
    seed, ends, moves = basis(state, table), list[Battle](), 0
    assert seed is not None
    rng, table = Random(seed), replace(table, house=HouseRules(), practice=False, paused=False)
    while len(ends) < GAMES and moves < _MOST_MOVES:
        for moment in play_out(BATTLE, state, table, (autopilot, autopilot), book, rng):
            moves += 1
            ends += [moment] if moment.result else []
            time.sleep(0)  # hands the interpreter to any thread that is waiting for it
            if given_up():
                return None
    winners, turns = Counter(end.leader for end in ends), sorted(end.period for end in ends)
    return Forecast(seed, len(ends), (winners[PLAYERS], winners[ENEMY]), turns.count(1), turns[len(turns) // 2])
