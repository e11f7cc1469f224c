"""Many characters at once, in a few statements."""

from collections.abc import Iterable, Sequence

from sqlalchemy import RowMapping, and_, select

from engine.store.tables import characters, members, seats, sheets
from engine.store.transaction import Transaction
from engine.text import name_key


def with_sheets(tx: Transaction, campaign_id: int, game: str) -> Sequence[RowMapping]:
    its_sheet = and_(sheets.c.character_id == characters.c.id, sheets.c.game == game)
    query = select(characters, sheets.c.data).select_from(characters.outerjoin(sheets, its_sheet))
    in_order = query.where(characters.c.campaign_id == campaign_id).order_by(characters.c.name_key)
    return tx.execute(in_order).mappings().all()


def seated(tx: Transaction, campaign_id: int) -> frozenset[int]:
    live = and_(characters.c.campaign_id == campaign_id, seats.c.in_play)
    query = select(seats.c.character_id).join_from(seats, characters).where(live)
    return frozenset(tx.scalars(query))


def create(tx: Transaction, campaign_id: int, owned: Iterable[tuple[str, int | None]]) -> dict[str, int]:
    """Returns their ids, by name."""
    rows = [
        {"campaign_id": campaign_id, "owner_id": owner_id, "name": name, "name_key": name_key(name)}
        for name, owner_id in owned
    ]
    insert = characters.insert().returning(characters.c.name, characters.c.id)
    return {row.name: row.id for row in tx.execute(insert, rows)} if rows else {}


def hand_over(tx: Transaction, character_id: int, owner_id: int | None) -> None:
    tx.execute(characters.update().where(characters.c.id == character_id), {"owner_id": owner_id})
    tx.execute(members.update().where(members.c.character_id == character_id), {"character_id": None})
