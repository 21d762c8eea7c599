"""Hosts' own choices, admins' say, tips and notices, and the guards against slips and spoilers."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def _switch(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())


def _key(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger(), primary_key=True)


def upgrade() -> None:
    op.add_column("chats", _switch("admin_set_language"))
    # Romanian in a private chat may have been chosen, so an app in English must not replace it.
    op.execute("UPDATE chats SET admin_set_language = true WHERE id > 0 AND language = 'ro'")
    op.add_column("chats", _switch("allows_slow_clocks"))
    op.add_column("people", _switch("wants_notice"))
    op.add_column("people", sa.Column("known_tips", sa.Text(), nullable=False, server_default=""))
    op.add_column("letters", sa.Column("asker_id", sa.BigInteger()))
    op.add_column("letters", sa.Column("round", sa.Integer(), nullable=False, server_default="0"))
    op.create_table(
        "recent_taps",
        _key("person_id"),
        _key("chat_id"),
        sa.Column("at", sa.Double(), nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "host_choices",
        _key("person_id"),
        _key("chat_id"),
        sa.Column("choices", sa.Text(), nullable=False),
    )
    op.create_table(
        "keys",
        sa.Column("name", sa.Text(), primary_key=True),
        sa.Column("value", sa.Text(), nullable=False),
    )
    op.create_table(
        "kept_out",
        _key("chat_id"),
        sa.Column("person_hash", sa.Text(), primary_key=True),
        sa.Column("person_id", sa.BigInteger()),
        sa.Column("name", sa.Text(), nullable=False),
    )
    op.create_table(
        "walkovers",
        sa.Column("day", sa.Text(), primary_key=True),
        _key("chat_id"),
        sa.Column("person_hash", sa.Text(), primary_key=True),
    )
