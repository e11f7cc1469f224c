"""Chronicle Points and their ledger."""

from bot.cards.card import GOLD, Card, card
from bot.cards.text import bold, clip, lines, plain, some
from engine.campaign.points import LedgerEntry, Statement


def statement_card(statement: Statement) -> Card:
    balances = some((f"{bold(owner)} {points}" for owner, points in statement.balances), 1500, " · ")
    entries = (f"-# {_entry(each, 80)}" for each in statement.entries)
    return card(
        f"### ✨ Chronicle Points\n{balances}",
        lines("**Latest changes**", *entries) if statement.entries else None,
        colour=GOLD,
    )


def change_card(statement: Statement, heading: str) -> Card:
    return card(lines(f"### ✨ {heading}", *(_entry(each, 220) for each in statement.entries)), colour=GOLD)


def _entry(entry: LedgerEntry, longest: int) -> str:
    amount = f"{entry.amount:+}".replace("-", "−")
    reason = "*in another channel*" if entry.reason is None else plain(clip(entry.reason, longest))
    return f"{bold(entry.owner)} {amount}, now {entry.balance} · {reason}"
