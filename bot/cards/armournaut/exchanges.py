"""Open exchanges, as everyone sees them."""

from bot.cards.armournaut import odds
from bot.cards.armournaut.dice import pool_text, roller_text
from bot.cards.controls import SceneView
from bot.cards.text import bold, lines
from engine.armournaut.contest import Contest
from engine.armournaut.dice import Roller
from engine.armournaut.exchange import Exchange
from engine.armournaut.sides import Pair, Side
from engine.campaign.house_rules import Answering

MARKS = ("🔵", "🔴")


def matchup(rollers: Pair[Roller | None]) -> str:
    return lines(*(f"{MARKS[side]} {roller_text(roller)}" for side, roller in enumerate(rollers) if roller))


def in_full(scene: SceneView[Contest], exchange: Exchange) -> str:
    if exchange.claims is None:
        return matchup(exchange.rolled)
    return lines(
        *(
            lines(
                f"{MARKS[side]} {bold(roller.name)} claims **{claim}** on {pool_text(roller)}",
                (chances := odds.of_claim(scene, roller.pool, claim)) and f"-# {chances}",
            )
            for side, roller, claim in zip(Side, exchange.rollers, exchange.claims, strict=True)
        ),
        first_say_text(exchange),
    )


def attacks_with(roller: Roller) -> str:
    return f"{bold(roller.name)} attacks with {pool_text(roller)}"


def in_brief(exchange: Exchange) -> str:
    if not all(exchange.rolled):
        return attacks_with(next(filter(None, exchange.rolled)))
    if exchange.claims is None:
        return " against ".join(map(roller_text, exchange.rollers))
    claims = zip(exchange.rollers, exchange.claims, strict=True)
    return ", ".join(f"{bold(roller.name)} claims **{claim}** on {roller.pool}" for roller, claim in claims) + " dice"


def first_say_text(exchange: Exchange) -> str:
    rule = "only they answer" if exchange.answering is Answering.FIRST_SAY else "if both call, only their call counts"
    return f"-# {bold(exchange.rollers[exchange.first_say].name)} has first say: {rule}."
