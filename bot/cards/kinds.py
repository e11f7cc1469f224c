"""The cards of every kind of scene, and of every game's sheet."""

from typing import Any

from bot.cards.armournaut.battle.cards import BattleCards
from bot.cards.armournaut.pursuit.cards import PursuitCards
from bot.cards.armournaut.sheet import POOLS
from bot.cards.c22.encounter.cards import EncounterCards
from bot.cards.c22.sheet import DECK
from bot.cards.cofd.chase.cards import ChaseCards
from bot.cards.cofd.dice import DOTS
from bot.cards.scene.cards import SceneCards
from bot.cards.sheet import SheetCards
from engine.armournaut.sheet import ARMOURNAUT
from engine.c22.game import C22_GAME
from engine.cofd.game import CHRONICLES

CARDS: dict[str, SceneCards[Any]] = {
    cards.rules.kind: cards for cards in (PursuitCards(), BattleCards(), ChaseCards(), EncounterCards())
}
SHEETS: dict[str, SheetCards[Any]] = {ARMOURNAUT.key: POOLS, CHRONICLES.key: DOTS, C22_GAME.key: DECK}
