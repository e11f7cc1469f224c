"""Add deadlines, requests to join and prepared scenes."""

import sqlalchemy as sa
from alembic import op

from migrations import stored

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "prepared",
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("name_key", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=True),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("set_up", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.id"], name=op.f("fk_prepared_campaign_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("campaign_id", "name_key", name=op.f("pk_prepared")),
    )
    op.add_column("scenes", sa.Column("deadline_step", sa.Integer(), server_default="0", nullable=False))
    for name in ("late", "join_requests", "set_up"):
        op.add_column("scenes", sa.Column(name, sa.JSON(none_as_null=True)))
    stored.redraw_live_scenes()
