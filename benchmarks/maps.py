"""How the ready maps play with the autopilot on both sides: python -m benchmarks.maps [battles]"""

import sys
from collections import Counter
from random import Random

from benchmarks.arena import play
from engine.armournaut.autopilot.simulation import autopilot
from engine.armournaut.battle.maps import ENEMY, PLAYERS, BattleMap
from engine.armournaut.battle.ready_maps import READY_MAPS
from engine.armournaut.battle.rules import BATTLE
from engine.armournaut.battle.state import Battle
from engine.armournaut.sides import Pair


def measure(battle_map: BattleMap, sizes: Pair[int], battles: int) -> dict[str, float]:
    rng = Random(sizes[0])
    state = Battle(map=battle_map, holders=battle_map.holders)
    ends = [play(BATTLE, state, sizes, (autopilot, autopilot), rng) for _ in range(battles)]
    winners = Counter(end.result.winner for end in ends if end.result)
    return {
        "players": winners[PLAYERS] / battles,
        "enemy": winners[ENEMY] / battles,
        "draw": winners[None] / battles,
        "turn 1": sum(end.period == 1 for end in ends) / battles,
        "turns 2 to 4": sum(2 <= end.period <= 4 for end in ends) / battles,
        "mean turns": sum(end.period for end in ends) / battles,
    }


def main(battles: int = 1000) -> None:
    print("| Map | Sides | Players win | Enemy wins | Draw | Ends in turn 1 | In turns 2–4 | Mean turns |")
    print("|---" * 8 + "|")
    for battle_map in READY_MAPS:
        for sizes in ((1, 1), (3, 3), (5, 5), (4, 2)):
            *shares, turns = measure(battle_map, sizes, battles).values()
            cells = (battle_map.name, f"{sizes[0]} v {sizes[1]}", *(f"{each:.0%}" for each in shares), f"{turns:.1f}")
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
