"""The cards of every kind of scene, and of every game's sheet."""

from typing import Any

from bot.cards.battle.cards import BattleCards
from bot.cards.contest.sheet import POOLS
from bot.cards.pursuit.cards import PursuitCards
from bot.cards.scene import SceneCards
from bot.cards.sheet import SheetCards
from engine.d6.sheet import ARMOURNAUT

CARDS: dict[str, SceneCards[Any]] = {cards.rules.kind: cards for cards in (PursuitCards(), BattleCards())}
SHEETS: dict[str, SheetCards[Any]] = {ARMOURNAUT.key: POOLS}
