"""The card that shows someone their hand, with all that they need to take the turn."""

from discord import ButtonStyle

from bot.cards.c22.encounter import actions, maps, story
from bot.cards.c22.encounter.faces import faces
from bot.cards.c22.encounter.standing import actions_left
from bot.cards.card import VIOLET, Card, Text, card, row
from bot.cards.controls import SceneView
from bot.cards.scene.cards import back_to
from bot.cards.text import bold, lines
from engine.c22.encounter.deck import Hand
from engine.c22.encounter.moves import EndTurn
from engine.c22.encounter.state import Encounter
from engine.c22.sheet import sheet_at


def hand_card(scene: SceneView[Encounter], board_url: str) -> Card | None:
    state, table, turn = scene.state, scene.table, scene.state.turn
    hands = {seat: held.cards for (seat, _), held in scene.view.secrets.items() if isinstance(held, Hand)}
    if not hands:
        return None
    secret = f"-# 🤫 For your eyes only · Round {state.round}"
    seat = turn.seat if turn and not turn.ending else None
    waiting = lines(
        *(f"{bold(table.name(each))}: {faces(held) or 'no cards'}" for each, held in hands.items() if each != seat)
    )
    if turn is None or seat is None or seat not in hands:
        return card(secret, waiting, row(back_to(board_url)), colour=VIOLET)
    held, discards = hands[seat], sheet_at(table, seat).discards
    menus = [actions.check_menu(scene, each, place) for place, each in enumerate(held)] or [actions.check_menu(scene)]
    return card(
        lines(secret, f"### Your turn: {faces(held) or 'no cards left'}", actions_left(scene)),
        maps.picture(scene),
        story.tell(turn.last_check) if turn.last_check else None,
        *menus,
        *maps.move_controls(scene),
        row(*actions.check_buttons(scene), scene.button(EndTurn, "End turn", ButtonStyle.success), back_to(board_url)),
        waiting,
        Text(
            lines(f"-# Discards: {faces(discards)}" if discards else None, "-# To stop these DMs, use /campaign dms.")
        ),
        colour=VIOLET,
    )
