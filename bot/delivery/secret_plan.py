"""Who must have a secret card by DM, and what becomes of cards that are out of play. Nothing here does I/O."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from bot.cards.card import Card, card
from bot.cards.scene.cards import closed_secret
from bot.delivery.posted import Call, Leftover, Posted, SecretCard
from bot.delivery.views import board_url, cards_of, played_card, secret_card, view_of
from engine.scene.view import Decision, View
from engine.service.scenes import Scene


def plan_secrets(scene: Scene, posted: Posted, looking: Mapping[int, int] | None = None) -> Posted:
    """Give everyone who is awaited in private a card, with no message if it is new. Played cards become leftovers.

    `looking` holds the users who have just used their secret card, each with the subject that it is to show.
    """
    view, due, looking = scene.view(), dict[int, list[Decision]](), looking or {}
    for decision in view.decisions:
        for user_id in view.awaited_users(decision) if decision.private else ():
            due.setdefault(user_id, []).append(decision)
    watching, kept = _watching(view), {}
    for each in posted.secret_cards:
        calls = _calls(due.get(each.user_id, ()))
        # An edit notifies nobody. It does for someone who is at the card, or who has yet to answer its last call.
        told = each.user_id in looking or not {*calls}.isdisjoint(each.calls)
        if told if calls else each.user_id in watching:
            kept[each.user_id] = replace(each, calls=calls, subject=looking.get(each.user_id, each.subject))
    played = (
        Leftover(each.channel_id, each.message.id, user_id=each.user_id, classic=each.message.classic, since=each.since)
        for each in posted.secret_cards
        if each.user_id not in kept and each.channel_id and each.message
    )
    new = (
        SecretCard(user, _calls(asked), failed=not scene.contacts[user].may_dm, since=min(each.step for each in asked))
        for user, asked in due.items()
        if user not in kept
    )
    return replace(posted, secret_cards=(*kept.values(), *new), leftovers=(*posted.leftovers, *played))


def adopt_secret(posted: Posted, clicked: Leftover) -> Posted:
    """Close a DM that was played from and isn't on record, such as one that a crash doubled."""
    known = [each.message.id for each in posted.secret_cards if each.message]
    known += (each.message_id for each in posted.leftovers)
    return posted if clicked.message_id in known else replace(posted, leftovers=(*posted.leftovers, clicked))


def live_card(scene: Scene, held: SecretCard) -> Card:
    user_id = held.user_id
    # Nothing stored says who has the GM role, but whoever started the scene had to.
    by_role = scene.campaign.gm_role_id is not None and user_id == scene.table.gm_user_id
    is_gm = scene.contacts[user_id].membership.is_gm or by_role
    shown = secret_card(scene, user_id, is_gm=is_gm, subject=held.subject or None)
    return shown or played_card(scene, user_id, held.since)


def closing_card(scene: Scene, leftover: Leftover) -> Card:
    """What a card that is out of play is left showing: how it ended, or else a secret that is still held."""
    if leftover.user_id is None:
        return card(leftover.story)
    if scene.table.paused:
        return closed_secret(board_url(scene), "-# ⏸️ The scene is paused. This card comes again when it resumes.")
    if story := cards_of(scene).played(view_of(scene, leftover.user_id), leftover.since or scene.step):
        return closed_secret(board_url(scene), story)
    held = secret_card(scene, leftover.user_id)
    return held if held and not held.has_controls else closed_secret(board_url(scene))


def _calls(decisions: Iterable[Decision]) -> tuple[Call, ...]:
    return tuple(each.call for each in decisions)


def _watching(view: View[Any]) -> set[int]:
    seated = (view.table.cast[seat] for each in view.decisions for seat in each.watching)
    return set() if view.table.paused else {each.user_id for each in seated if not each.autopilot}
