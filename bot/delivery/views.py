"""A loaded scene as its cards see it."""

from typing import Any

from bot.cards.card import Card
from bot.cards.controls import SceneView
from bot.cards.kinds import CARDS
from bot.cards.scene.cards import SceneCards
from engine.service.scenes import Scene


def cards_of(scene: Scene) -> SceneCards[Any]:
    return CARDS[scene.rules.kind]


def view_of(scene: Scene, user_id: int | None = None, *, is_gm: bool = False) -> SceneView[Any]:
    """What a user may know or, with no user, what everyone may."""
    return SceneView(scene.id, scene.view(user_id, is_gm=is_gm), scene.ref.key)


def secret_card(scene: Scene, user_id: int, *, is_gm: bool = False) -> Card | None:
    return cards_of(scene).secret(view_of(scene, user_id, is_gm=is_gm), board_url(scene))


def board_url(scene: Scene) -> str:
    """Link to the channel, since the board will have moved to its bottom by the time the link is followed."""
    return f"https://discord.com/channels/{scene.campaign.guild_id}/{scene.channel_id}"
