"""Every kind of scene and every game, by the name that it is stored under."""

from typing import Any

from engine.armournaut.autopilot import player as contests
from engine.armournaut.battle.rules import BATTLE
from engine.armournaut.pursuit.rules import PURSUIT
from engine.c22.encounter.rules import ENCOUNTER
from engine.cofd.chase.rules import CHASE
from engine.scene.autopilot import Player
from engine.scene.game import Game
from engine.scene.rules import Rules

KINDS: dict[str, Rules[Any]] = {rules.kind: rules for rules in (PURSUIT, BATTLE, CHASE, ENCOUNTER)}
GAMES: dict[str, Game[Any]] = {rules.game.key: rules.game for rules in KINDS.values()}

# The kinds that the autopilot can play.
PLAYERS: dict[str, Player[Any]] = {PURSUIT.kind: contests.choose, BATTLE.kind: contests.choose}
