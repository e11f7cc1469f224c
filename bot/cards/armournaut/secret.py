"""The card that shows a roller their dice."""

from discord import ButtonStyle

from bot.cards.armournaut import odds
from bot.cards.armournaut.dice import dice_text, roller_text
from bot.cards.card import MENU_LIMIT, VIOLET, Card, Option, card, row, rows
from bot.cards.controls import SceneView, pack
from bot.cards.scene.cards import back_to
from bot.cards.text import lines
from engine.armournaut.contest import Contest
from engine.armournaut.dice import successes
from engine.armournaut.exchange import Claim, Hand


def hand_card(scene: SceneView[Contest], seat: int, hand: Hand, occasion: str, board_url: str) -> Card:
    assert scene.state.exchange
    side = scene.state.side_of(seat)
    own, other = scene.state.exchange.rollers[side], scene.state.exchange.rollers[side.other]
    heading = lines(
        f"-# 🤫 For your eyes only · {occasion}",
        f"{roller_text(own)} against {roller_text(other)}",
        f"### {dice_text(hand.dice)}",
    )
    if hand.claim is not None:
        sealed = f"🔒 You claimed **{hand.claim}**. Once both claims are shown, answer on the board."
        return card(heading, sealed, row(back_to(board_url)), colour=VIOLET)
    true, near = successes(hand.dice), hand.near_claims
    buttons = (
        scene.button(Claim, f"Claim {claim} (true)", ButtonStyle.success, near=place)
        if claim == true
        else scene.button(Claim, f"Claim {claim}", near=place)
        for place, claim in enumerate(near)
    )
    others = [
        Option(f"Claim {each}", pack(count=each), odds.of_claim(scene, own.pool, each))
        for each in hand.legal_claims
        if each not in near
    ]
    pages = [others[start : start + MENU_LIMIT] for start in range(0, len(others), MENU_LIMIT)]
    return card(
        heading,
        "Claim any number, true or not.",
        *rows(buttons),
        odds.of_counts(scene, own.pool, near),
        *(
            scene.menu(Claim, "Another claim…" if len(pages) == 1 else f"{page[0].label} or more…", page, page=number)
            for number, page in enumerate(pages)
        ),
        row(back_to(board_url)),
        "-# To stop these DMs, use /campaign dms.",
        colour=VIOLET,
    )
