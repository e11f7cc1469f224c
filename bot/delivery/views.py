"""A loaded scene as its cards see it."""

from dataclasses import replace
from typing import Any

from bot.cards.card import Card
from bot.cards.controls import SceneView
from bot.cards.kinds import CARDS
from bot.cards.scene.cards import SceneCards, closed_secret, your_move
from engine.service.scenes import Scene


def cards_of(scene: Scene) -> SceneCards[Any]:
    return CARDS[scene.rules.kind]


def view_of(scene: Scene, user_id: int | None = None, *, is_gm: bool = False) -> SceneView[Any]:
    """What a user may know or, with no user, what everyone may."""
    return SceneView(scene.id, scene.view(user_id, is_gm=is_gm), scene.ref.key)


def secret_card(scene: Scene, user_id: int, *, is_gm: bool = False, subject: int | None = None) -> Card | None:
    """`subject` says which of the user's several decisions should have the controls."""
    return cards_of(scene).secret(replace(view_of(scene, user_id, is_gm=is_gm), subject=subject), board_url(scene))


def played_card(scene: Scene, user_id: int, since: int) -> Card:
    return closed_secret(board_url(scene), cards_of(scene).played(view_of(scene, user_id), since))


def next_subject(scene: Scene, user_id: int, moved_in: int | None) -> int | None:
    """After a move, a secret card stays on its subject for as long as that awaits its user."""
    view = scene.view()
    awaited = (each.subject for each in view.decisions if each.private and user_id in view.awaited_users(each))
    return moved_in if moved_in and moved_in in awaited else None


def with_alert(shown: Card, scene: Scene, user_id: int) -> Card:
    """Head a DM with whose move it is and in what. It is made from what everyone may know."""
    view = scene.view()
    theirs = [each for each in view.decisions if each.private and user_id in view.awaited_users(each)]
    names = [
        view.table.name(seat) for each in theirs for seat in each.seats if view.table.cast[seat].user_id == user_id
    ]
    return replace(shown, alert=your_move(names, [each.task for each in theirs], scene.rules.kind, scene.channel_id))


def board_url(scene: Scene) -> str:
    """Link to the channel, since the board will have moved to its bottom by the time the link is followed."""
    return f"https://discord.com/channels/{scene.campaign.guild_id}/{scene.channel_id}"
