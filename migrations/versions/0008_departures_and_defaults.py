"""Who has left each group, how often its admins have set its defaults, and allowances."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column(
        "chats", sa.Column("defaults_revision", sa.Integer(), nullable=False, server_default="0")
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
