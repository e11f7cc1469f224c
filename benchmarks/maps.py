"""How the ready maps play with the autopilot on both sides: python -m benchmarks.maps [battles]"""

import sys
from collections import Counter
from random import Random

from benchmarks.arena import autopilot, play
from engine.armournaut.battle.maps import ENEMY, PLAYERS, BattleMap
from engine.armournaut.battle.ready_maps import READY_MAPS
from engine.armournaut.battle.rules import BATTLE
from engine.armournaut.battle.state import Battle


def measure(battle_map: BattleMap, team_size: int, battles: int) -> dict[str, float]:
    rng = Random(team_size)
    state = Battle(map=battle_map, holders=battle_map.holders)
    ends = [play(BATTLE, state, team_size, (autopilot, autopilot), rng) for _ in range(battles)]
    winners = Counter(end.result.winner for end in ends if end.result)
    return {
        "players": winners[PLAYERS] / battles,
        "enemy": winners[ENEMY] / battles,
        "draw": winners[None] / battles,
        "turns 2 to 4": sum(2 <= end.period <= 4 for end in ends) / battles,
        "mean turns": sum(end.period for end in ends) / battles,
    }


def main(battles: int = 1000) -> None:
    print("| Map | A side | Players win | Enemy wins | Draw | Ends in turns 2–4 | Mean turns |\n" + "|---" * 7 + "|")
    for battle_map in READY_MAPS:
        for team_size in (1, 3, 5):
            *shares, turns = measure(battle_map, team_size, battles).values()
            print(f"| {battle_map.name} | {team_size} | {' | '.join(f'{each:.0%}' for each in shares)} | {turns:.1f} |")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
