"""How the ready maps play between equal sides: python -m benchmarks.maps [battles]"""

import sys
from collections import Counter
from random import Random

from engine.battle import ground, victory
from engine.battle.maps import ENEMY, PLAYERS, BattleMap
from engine.battle.moves import Attack, ChooseOrder
from engine.battle.ready_maps import READY_MAPS
from engine.battle.rules import BATTLE
from engine.battle.state import Battle
from engine.chronicle import GM_PURSE
from engine.d6.contest import Roll
from engine.d6.dice import successes
from engine.d6.exchange import Answer, Claim, Hand
from engine.d6.skills import Skill
from engine.house_rules import Defending, HouseRules
from engine.scene.moves import AddSeats, Begin
from engine.scene.rules import Snapshot
from engine.scene.table import Actor, Persona, Table
from engine.scene.view import View

_GM = 100


def choose(view: View[Battle], seat: int, rng: Random) -> object:
    """A plain player: goes for a key, then for the enemy's ground; bluffs on poor dice; doubts high claims."""
    state, side, moves = view.state, view.state.side_of(seat), view.decisions[0].moves
    if Claim in moves:
        hand = view.secrets[seat]
        assert isinstance(hand, Hand)
        true, usual = successes(hand.dice), round(len(hand.dice) * 2 / 3)
        return Claim(usual + rng.randint(0, 2) if true < usual and rng.random() < 0.6 else true)
    if Answer in moves:
        assert state.exchange and state.exchange.claims
        own, theirs = state.exchange.claims[side], state.exchange.claims[side.other]
        return Answer(theirs > own and rng.random() < 0.35)
    if Attack in moves:
        keys = victory.keys_to_take(state, side)
        target = max(
            ground.open_targets(state, side),
            key=lambda each: 2 * (each in keys) + 0.3 * (state.holders[each] is side.other) + rng.random(),
        )
        return Attack(target, rng.choice((Skill.GUNNERY, Skill.STEALTH)), seat)
    return Roll() if Roll in moves else ChooseOrder(side)


def play(battle_map: BattleMap, team_size: int, rng: Random) -> Battle:
    snapshot = Snapshot(Battle(map=battle_map, holders=battle_map.holders, defending=Defending.BEST))
    users = range(1, team_size + 1)
    table = Table({}, dict.fromkeys((GM_PURSE, *users), 2), HouseRules(), _GM)
    for move in (AddSeats(None, tuple(Persona(f"Player {user}", user) for user in users)), Begin()):
        outcome = BATTLE.apply(snapshot, table, Actor(_GM, is_gm=True), move, rng)
        snapshot, table = outcome.snapshot, outcome.table
    while decisions := BATTLE.decisions(snapshot.state, table):
        seat = decisions[0].seats[0]
        user = table.cast[seat].user_id
        outcome = BATTLE.apply(snapshot, table, Actor(user), choose(BATTLE.view(snapshot, table, user), seat, rng), rng)
        snapshot, table = outcome.snapshot, outcome.table
    return snapshot.state


def measure(battle_map: BattleMap, team_size: int, battles: int) -> dict[str, float]:
    rng = Random(team_size)
    ends = [play(battle_map, team_size, rng) for _ in range(battles)]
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
