"""Every kind of scene and every game, by the name that it is stored under."""

from typing import Any

from engine.battle.rules import BATTLE
from engine.chase.rules import CHASE
from engine.encounter.rules import ENCOUNTER
from engine.pursuit.rules import PURSUIT
from engine.scene.game import Game
from engine.scene.rules import Rules

KINDS: dict[str, Rules[Any]] = {rules.kind: rules for rules in (PURSUIT, BATTLE, CHASE, ENCOUNTER)}
GAMES: dict[str, Game[Any]] = {rules.game.key: rules.game for rules in KINDS.values()}
