"""Who must have a secret card by DM, and what becomes of cards that are out of play. Nothing here does I/O."""

from dataclasses import replace

from bot.cards.card import Card, card
from bot.cards.scene.cards import closed_secret
from bot.delivery.posted import Call, Leftover, Posted, SecretCard
from bot.delivery.views import board_url, secret_card
from engine.service.scenes import Scene


def plan_secrets(scene: Scene, posted: Posted) -> Posted:
    """Give everyone who is awaited in private a card, with no message if it is new. Played cards become leftovers."""
    view, due = scene.view(), dict[int, tuple[Call, ...]]()
    for decision in view.decisions:
        for user_id in view.awaited_users(decision) if decision.private else ():
            due[user_id] = (*due.get(user_id, ()), decision.call)
    # A new call takes a new message, since an edit notifies nobody.
    kept = {
        each.user_id: each
        for each in posted.secret_cards
        if each.user_id in due and {*due[each.user_id]} <= {*each.calls}
    }
    played = (
        Leftover(each.channel_id, each.message.id, user_id=each.user_id, classic=each.message.classic)
        for each in posted.secret_cards
        if each.user_id not in kept and each.channel_id and each.message
    )
    cards = (
        kept.get(user) or SecretCard(user, calls, failed=not scene.contacts[user].may_dm) for user, calls in due.items()
    )
    return replace(posted, secret_cards=tuple(cards), leftovers=(*posted.leftovers, *played))


def adopt_secret(posted: Posted, clicked: Leftover) -> Posted:
    """Close a DM that was played from and isn't on record, such as one that a crash doubled."""
    known = [each.message.id for each in posted.secret_cards if each.message]
    known += (each.message_id for each in posted.leftovers)
    return posted if clicked.message_id in known else replace(posted, leftovers=(*posted.leftovers, clicked))


def live_card(scene: Scene, user_id: int) -> Card:
    is_gm = scene.contacts[user_id].membership.is_gm or user_id == scene.table.gm_user_id
    return secret_card(scene, user_id, is_gm=is_gm) or closed_secret(board_url(scene))


def closing_card(scene: Scene, leftover: Leftover) -> Card:
    """What a card that is out of play is left showing. A secret that is still held stays in sight."""
    if leftover.user_id is None:
        return card(leftover.story)
    held = secret_card(scene, leftover.user_id)
    return held if held and not held.has_controls else closed_secret(board_url(scene))
