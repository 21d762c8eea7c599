"""Who has left a group, how often admins have set its defaults, allowances, and second tables."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column(
        "chats", sa.Column("defaults_revision", sa.Integer(), nullable=False, server_default="0")
    )
    op.add_column("games", sa.Column("number", sa.Integer(), nullable=False, server_default="1"))
    op.drop_index("one_open_game", "games")
    is_open = sa.text("ended_at IS NULL")
    op.create_index(
        "one_open_game",
        "games",
        ["chat_id", "thread_id", "number"],
        unique=True,
        sqlite_where=is_open,
        postgresql_where=is_open,
    )
    op.create_table(
        "former_members",
        sa.Column("person_id", sa.BigInteger(), primary_key=True),
        sa.Column("chat_id", sa.BigInteger(), primary_key=True),
    )
    op.create_table(
        "allowances",
        sa.Column("chat_id", sa.BigInteger(), primary_key=True),
        sa.Column("person_hash", sa.Text(), primary_key=True),
        sa.Column("whole_at", sa.Double(), nullable=False),
    )
