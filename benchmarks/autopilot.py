"""How often the autopilot wins with equal pools: python -m benchmarks.autopilot [games]"""

import sys
from random import Random
from typing import TypeVar

from benchmarks.arena import play
from benchmarks.opponents import at_random, truthful
from engine.armournaut.autopilot.simulation import autopilot
from engine.armournaut.battle.ready_maps import IRON_TALON, READY_MAPS
from engine.armournaut.battle.rules import BATTLE
from engine.armournaut.battle.state import Battle
from engine.armournaut.contest import Contest
from engine.armournaut.pursuit.rules import PURSUIT
from engine.armournaut.pursuit.state import Pursuit
from engine.armournaut.rules import ContestRules
from engine.armournaut.sides import Side, pair
from engine.scene.autopilot import Player

C = TypeVar("C", bound=Contest)

OPPONENTS = {"Honest: never lies or calls": truthful(0), "Never lies, always calls": truthful(1), "Random": at_random}


def win_rate(rules: ContestRules[C], state: C, team_size: int, opponent: Player[Contest], games: int) -> float:
    """It takes each side in turn. A draw is not a win."""
    rng = Random(team_size)
    sides = (Side(game % 2) for game in range(games))
    return (
        sum(
            play(rules, state, (team_size, team_size), pair(side, autopilot, opponent), rng).leader is side
            for side in sides
        )
        / games
    )


def main(games: int = 1000) -> None:
    print("| Pursuit against | Won |\n|---|---|")
    for name, opponent in OPPONENTS.items():
        print(f"| {name} | {win_rate(PURSUIT, Pursuit(), 1, opponent, 4 * games):.1%} |")
    print("\n| Battle against random play | 1 a side | 3 a side | 5 a side |\n" + "|---" * 4 + "|")
    for battle_map in (each for each in READY_MAPS if each is not IRON_TALON):  # where one side holds everything
        state = Battle(map=battle_map, holders=battle_map.holders)
        rates = (f"{win_rate(BATTLE, state, team_size, at_random, games):.1%}" for team_size in (1, 3, 5))
        print(f"| {battle_map.name} | {' | '.join(rates)} |", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
