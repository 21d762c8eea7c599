"""How the last backups went, and which groups have been told that the bot is not for them."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "backups",
        sa.Column("kind", sa.Text(), primary_key=True),
        sa.Column("at", sa.Double(), nullable=False),
        sa.Column("detail", sa.Text(), nullable=False),
    )
    op.add_column("chats", sa.Column("turned_away_at", sa.Double()))
