"""A place for polled updates that wait to be handled."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "inbox",
        sa.Column("bot_id", sa.BigInteger(), primary_key=True),
        sa.Column("update_id", sa.BigInteger(), primary_key=True),
        sa.Column("received_at", sa.Double(), nullable=False),
        sa.Column("document", sa.Text(), nullable=False),
    )
