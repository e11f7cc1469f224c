"""The cards of every kind of scene."""

from typing import Any

from bot.cards.battle.cards import BattleCards
from bot.cards.pursuit.cards import PursuitCards
from bot.cards.scene import SceneCards

CARDS: dict[str, SceneCards[Any]] = {cards.rules.kind: cards for cards in (PursuitCards(), BattleCards())}
