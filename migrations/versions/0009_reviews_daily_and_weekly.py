"""Reviews, the daily deal and weekly games."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "reviews",
        sa.Column("game_id", sa.BigInteger(), primary_key=True),
        sa.Column("seat", sa.Integer(), primary_key=True),
        sa.Column("document", sa.Text(), nullable=False),
    )
    op.create_table(
        "daily_deals",
        sa.Column("day", sa.Text(), primary_key=True),
        sa.Column("deck", sa.Text(), nullable=False),
    )
    op.create_table(
        "daily_tries",
        sa.Column("day", sa.Text(), primary_key=True),
        sa.Column("person_hash", sa.Text(), primary_key=True),
        sa.Column("person_id", sa.BigInteger()),
        sa.Column("game_id", sa.BigInteger()),
        sa.Column("streak", sa.Integer(), nullable=False),
        sa.Column("place", sa.Integer()),
        sa.Column("turns", sa.Integer()),
    )
    op.create_table(
        "weekly_games",
        sa.Column("chat_id", sa.BigInteger(), primary_key=True),
        sa.Column("topic", sa.BigInteger(), nullable=False),
        sa.Column("local_time", sa.Text(), nullable=False),
        sa.Column("due_at", sa.Double(), nullable=False),
        sa.Column("empty_weeks", sa.Integer(), nullable=False),
    )
    op.create_table(
        "weekly_people",
        sa.Column("chat_id", sa.BigInteger(), primary_key=True),
        sa.Column("person_id", sa.BigInteger(), primary_key=True),
    )
