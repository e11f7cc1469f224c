"""What must be true of the database, and of the cards beside it, whatever has gone wrong."""

from collections import Counter

from sqlalchemy import func, select

from bot.cards import components
from bot.cards.kinds import CARDS
from bot.delivery.views import view_of
from engine.service import scenes
from engine.store import deliveries, tables
from tests.loopback.program import eventually
from tests.support.messages import controls_of


def moves_made(tx, scene_id):
    return tx.scalar(select(func.count()).where(tables.journal.c.scene_id == scene_id))


def check_ledger(tx):
    """Returns the number of entries."""
    balances, entries = Counter(), tx.execute(select(tables.ledger).order_by(tables.ledger.c.id)).all()
    for entry in entries:
        balances[entry.campaign_id, entry.purse] += entry.amount
        assert balances[entry.campaign_id, entry.purse] == entry.balance >= 0
    assert balances == Counter({(row.campaign_id, row.purse): row.points for row in tx.execute(select(tables.purses))})
    return len(entries)


async def is_owed(database, table):
    return table.game.scene_id in await database.run(deliveries.owed)


async def delivered(database, table):
    """Waits until the scene is owed nothing, and checks that its board is the one for the last commit."""

    async def paid():
        return not await is_owed(database, table)

    await eventually(paid)
    scene = await database.run(scenes.fetch, table.game.scene_id)
    due = components.layout(CARDS[scene.rules.kind].live_board(view_of(scene), [], ())).to_components()
    shown, due = ([each["custom_id"] for each in controls] for controls in (table.board.controls, controls_of(due)))
    assert shown == due, f"card {table.board.message['id']} has {shown}, not {due}: {scene.delivery}"
    assert table.finished == scene.view().finished
