"""Whole scenes between players that are functions, straight through the rules."""

from dataclasses import replace
from random import Random
from typing import TypeVar

from engine.armournaut.autopilot.book import Book
from engine.armournaut.autopilot.simulation import play_out
from engine.armournaut.contest import Contest
from engine.armournaut.rules import ContestRules
from engine.armournaut.sides import Pair
from engine.campaign.house_rules import HouseRules
from engine.campaign.points import GM_PURSE, STARTING_POINTS
from engine.scene.autopilot import Player
from engine.scene.names import Name
from engine.scene.table import Persona, Table

C = TypeVar("C", bound=Contest)

_GM = 100
BOOK = Book()


def play(rules: ContestRules[C], state: C, sizes: Pair[int], players: Pair[Player[Contest]], rng: Random) -> C:
    """Every pool is 6, and nobody spends a point."""
    users, npcs = tuple(range(1, sizes[0] + 1)), tuple(range(sizes[0] + 1, sum(sizes) + 1))
    cast = {seat: Persona(Name(f"Player {seat}"), seat) for seat in users}
    cast |= {seat: Persona(Name(f"NPC {seat}"), _GM, npc=True) for seat in npcs}
    table = Table(cast, dict.fromkeys((GM_PURSE, *users), STARTING_POINTS), HouseRules(), _GM, len(cast) + 1)
    *_, end = play_out(rules, replace(state, teams=(users, npcs)), table, players, BOOK, rng)
    return end
