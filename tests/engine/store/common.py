import pytest
from sqlalchemy import func, select

from engine.store import notes, tables

only_sqlite = pytest.mark.parametrize("url", ["sqlite"], indirect=True)
only_postgres = pytest.mark.parametrize("url", ["postgres"], indirect=True)

LONGEST = 1500


def write(tx, *keys, value="x"):
    for key in keys:
        notes.write(tx, key, value)
    return keys


def written(tx):
    return set(tx.scalars(select(tables.notes.c.key)))


def check_ledger(tx):
    ledger, purses = tables.ledger.c, tables.purses.c
    paid = select(ledger.campaign_id, ledger.purse, func.sum(ledger.amount)).group_by(ledger.campaign_id, ledger.purse)
    assert set(tx.execute(paid)) == set(tx.execute(select(purses["campaign_id", "purse", "points"])))


async def play_out(database, game):
    def step(tx):
        game.tx = tx
        game.step(meddle=len(game.made) < 30 and game.rng.random() < 0.3)

    while not game.scene.view().finished:
        assert len(game.made) < LONGEST, "it doesn't end"
        await database.run(step)
    assert "🏁" in game.board().blocks[0].content
    await database.run(check_ledger)


async def directly(database, work):
    """Run work on the bare connection."""
    return await database._backend.transact(work)
