"""The cards of every kind of scene, and of every game's sheet."""

from typing import Any

from bot.cards.battle.cards import BattleCards
from bot.cards.chase.cards import ChaseCards
from bot.cards.contest.sheet import POOLS
from bot.cards.d10 import DOTS
from bot.cards.encounter.cards import EncounterCards
from bot.cards.encounter.sheet import DECK
from bot.cards.pursuit.cards import PursuitCards
from bot.cards.scene import SceneCards
from bot.cards.sheet import SheetCards
from engine.d6.sheet import ARMOURNAUT
from engine.d10.game import CHRONICLES
from engine.encounter.game import C22_GAME

CARDS: dict[str, SceneCards[Any]] = {
    cards.rules.kind: cards for cards in (PursuitCards(), BattleCards(), ChaseCards(), EncounterCards())
}
SHEETS: dict[str, SheetCards[Any]] = {ARMOURNAUT.key: POOLS, CHRONICLES.key: DOTS, C22_GAME.key: DECK}
