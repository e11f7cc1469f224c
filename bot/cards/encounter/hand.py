"""The card that shows someone their hand, with all that they need to take the turn."""

from discord import ButtonStyle

from bot.cards.card import VIOLET, Card, Text, card, row
from bot.cards.controls import Stage
from bot.cards.encounter import actions, maps, story
from bot.cards.encounter.faces import faces
from bot.cards.encounter.standing import actions_left
from bot.cards.scene import back_to
from bot.cards.text import bold, lines
from engine.encounter.deck import Hand
from engine.encounter.moves import EndTurn
from engine.encounter.sheet import sheet_at
from engine.encounter.state import Encounter


def hand_card(stage: Stage[Encounter], board_url: str) -> Card | None:
    state, table, turn = stage.state, stage.table, stage.state.turn
    hands = {seat: held.cards for seat, held in stage.view.secrets.items() if isinstance(held, Hand)}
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
    menus = [actions.check_menu(stage, each, place) for place, each in enumerate(held)] or [actions.check_menu(stage)]
    return card(
        lines(secret, f"### Your turn: {faces(held) or 'no cards left'}", actions_left(stage)),
        maps.picture(stage),
        story.tell(turn.last_check) if turn.last_check else None,
        *menus,
        *maps.move_controls(stage),
        row(*actions.check_buttons(stage)),
        row(stage.button(EndTurn, "End turn", ButtonStyle.success), back_to(board_url)),
        waiting,
        Text(
            lines(f"-# Discards: {faces(discards)}" if discards else None, "-# To stop these DMs, use /campaign dms.")
        ),
        colour=VIOLET,
    )
