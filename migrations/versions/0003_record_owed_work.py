"""Give a scene's step, revision and wait a column each, key scenes and characters, and record work that is owed."""

import secrets
from typing import Any

import sqlalchemy as sa
from alembic import op

from migrations import stored

revision = "0003"
down_revision = "0002"

_STEPS_AN_UNDO = 100_000  # a decision's step used to count the scene's undos too
_LAST_MOVE = (
    "SELECT max(step) FROM journal WHERE scene_id = scenes.id AND CAST(events AS TEXT) NOT LIKE '%\"SheetsChanged\",%'"
)


def upgrade() -> None:
    _change_tables()
    _fill_columns()
    _name_the_application()
    conn = op.get_bind()
    for name in ("scenes", "characters"):
        table = sa.table(name, sa.column("id"), sa.column("key"))
        if keys := [{"row": each, "key": secrets.token_urlsafe(6)} for each in conn.scalars(sa.select(table.c.id))]:
            conn.execute(table.update().where(table.c.id == sa.bindparam("row")), keys)
    news_after = {row.id: row.news_after for row in conn.execute(sa.text("SELECT id, news_after FROM scenes"))}
    for scene in stored.each_scene():
        posted = _posted(scene.delivery, news_after[scene.id])
        conn.execute(stored.scenes.update().where(stored.scenes.c.id == scene.id), {"delivery": posted})
    stored.redraw_live_scenes()


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())


def _partial_index(name: str, table: str, columns: list[str], sqlite: str, postgresql: str) -> None:
    op.create_index(name, table, columns, sqlite_where=sa.text(sqlite), postgresql_where=sa.text(postgresql))


def _change_tables() -> None:
    op.drop_index("ix_scenes_undelivered", "scenes")
    op.alter_column("scenes", "delivered_step", new_column_name="delivered_revision")
    added: dict[str, list[sa.Column[Any]]] = {
        "campaigns": [sa.Column("application_id", sa.BigInteger()), _flag("deleting")],
        "characters": [sa.Column("key", sa.Text())],
        "ledger": [sa.Column("channel_id", sa.BigInteger())],
        "seats": [_flag("in_play")],
        "scenes": [
            *(sa.Column(name, sa.Text()) for name in ("key", "game")),
            *(
                sa.Column(name, sa.Integer(), nullable=False, server_default="0")
                for name in ("revision", "waiting_step")
            ),
            *(sa.Column(name, sa.DateTime(timezone=True)) for name in ("waiting_since", "reminding_until")),
            sa.Column("home_id", sa.BigInteger()),
            _flag("paused"),
        ],
    }
    for table, columns in added.items():
        for column in columns:
            op.add_column(table, column)
    _partial_index("ix_scenes_undelivered", "scenes", ["campaign_id"], *["delivered_revision < revision"] * 2)
    _partial_index("ix_campaigns_deleting", "campaigns", ["id"], "deleting = 1", "deleting")
    _partial_index("ix_seats_in_play", "seats", ["character_id", "scene_id"], "in_play = 1", "in_play")
    op.create_index("ix_members_user_id", "members", ["user_id"])
    op.create_table(
        "erasures",
        sa.Column("user_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("after_scene_id", sa.Integer(), nullable=False),
        sa.Column("names", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("user_id", name=op.f("pk_erasures")),
    )
    op.create_table(
        "requests",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_requests")),
        sqlite_with_rowid=False,
    )


def _fill_columns() -> None:
    op.execute(
        f"""UPDATE scenes SET revision = step, waiting_step = coalesce(({_LAST_MOVE}), 1),
            game = CASE kind WHEN 'chase' THEN 'cofd' WHEN 'encounter' THEN 'c22' ELSE 'armournaut' END,
            home_id = (SELECT id FROM channels WHERE id = scenes.channel_id)"""
    )
    op.execute(
        """UPDATE scenes SET waiting_since = coalesce(
            (SELECT created_at FROM journal WHERE scene_id = scenes.id AND step = scenes.waiting_step), created_at)"""
    )
    op.execute("UPDATE seats SET in_play = true WHERE scene_id IN (SELECT id FROM scenes WHERE live_channel_id > 0)")
    # Nothing says where a reason was typed outside a scene, so it is taken to be private.
    op.execute(
        """UPDATE ledger SET channel_id = coalesce((SELECT channel_id FROM scenes WHERE id = ledger.scene_id), 0)
            WHERE reason NOT IN ('Starting points', 'Refresh', 'Set by a GM', 'Awarded by a GM', 'Imported')"""
    )


def _name_the_application() -> None:
    """If several bots have run on the database, a campaign goes to the next that is in its server."""
    synced = op.get_bind().scalars(sa.text("SELECT key FROM notes WHERE key LIKE 'commands:%'")).all()
    if len(synced) == 1:
        op.execute(f"UPDATE campaigns SET application_id = {int(synced[0].partition(':')[2])}")


def _call(step: int) -> list[int]:
    undos, own = divmod(step, _STEPS_AN_UNDO)
    return [own, undos, 0]


def _posted(old: Any, news_after: int) -> Any:
    told = [[user, _call(step), task] for user, step, task in old.get("told", ())]
    message = old.get("board_id") and {"id": old["board_id"]}
    cards = [
        {
            "user_id": each["user_id"],
            "calls": [_call(each["step"])],
            "channel_id": each["channel_id"],
            "message": each["message_id"] and {"id": each["message_id"]},
            "failed": each["message_id"] is None,
        }
        for each in old.get("secret_cards", ())
    ]
    leftovers = [
        each | {"story": each["story"] or "-# This card has been played."} for each in old.get("leftovers", ())
    ]
    board = {"message": message, "step": old.get("board_step", 0), "news_after": news_after, "told": told}
    return {"board": board, "secret_cards": cards, "leftovers": leftovers}
