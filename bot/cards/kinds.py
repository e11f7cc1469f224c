"""The cards of every kind of scene, and of every game's sheet."""

from typing import Any

from bot.cards.battle.cards import BattleCards
from bot.cards.contest.sheet import POOLS
from bot.cards.encounter.cards import EncounterCards
from bot.cards.encounter.sheet import DECK
from bot.cards.pursuit.cards import PursuitCards
from bot.cards.scene import SceneCards
from bot.cards.sheet import SheetCards
from engine.d6.sheet import ARMOURNAUT
from engine.encounter.game import C22_GAME

CARDS: dict[str, SceneCards[Any]] = {
    cards.rules.kind: cards for cards in (PursuitCards(), BattleCards(), EncounterCards())
}
SHEETS: dict[str, SheetCards[Any]] = {ARMOURNAUT.key: POOLS, C22_GAME.key: DECK}
