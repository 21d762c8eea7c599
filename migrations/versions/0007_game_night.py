"""Seats that the computer finished, and who wants to hear of a group's next lobby."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column(
        "results", sa.Column("by_computer", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.create_table(
        "lobby_requests",
        sa.Column("chat_id", sa.BigInteger(), primary_key=True),
        sa.Column("person_id", sa.BigInteger(), primary_key=True),
        sa.Column("asked_at", sa.Double(), nullable=False),
    )
