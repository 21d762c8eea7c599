"""Each person's record against each level of computer."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "practice_records",
        sa.Column("person_id", sa.BigInteger(), primary_key=True),
        sa.Column("level", sa.Text(), primary_key=True),
        sa.Column("games", sa.Integer(), nullable=False),
        sa.Column("wins", sa.Integer(), nullable=False),
    )
