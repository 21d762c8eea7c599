"""The state of a turn's clock, a deadline for every table but a played one, and erasures."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

# Format 1 wrote no spaces, and a quote inside a name is escaped, so these match only the keys.
_PAUSED = """document LIKE '%"unreachable"\\:true},"mentions"%'"""
_REMINDED = """document LIKE '%"reminded"\\:true%'"""
_NEVER_DEALT = """document LIKE '%"game"\\:null%'"""


def upgrade() -> None:
    op.add_column("games", sa.Column("clock", sa.Text()))
    op.execute(
        f"UPDATE games SET clock = CASE WHEN {_PAUSED} THEN 'paused'"
        f" WHEN clock_from IS NULL THEN 'awaiting' WHEN {_REMINDED} THEN 'reminded'"
        " ELSE 'ticking' END WHERE ended_at IS NULL AND phase = 'playing'"
    )
    # A deadline that comes too early is set right when it is found due.
    op.execute(
        "UPDATE games SET clock_from = coalesce(stale_since, 0), due_at = coalesce(stale_since, 0)"
        " WHERE ended_at IS NULL AND clock_from IS NULL"
    )
    # Closed lobbies are deleted in the course of a day, not all at once.
    op.execute(
        "UPDATE games SET due_at = (SELECT max(ended_at) FROM games) + id - id / 86400 * 86400"
        f" WHERE phase = 'cancelled' AND {_NEVER_DEALT}"
    )
    op.create_table(
        "erasures",
        sa.Column(
            "alias",
            sa.BigInteger().with_variant(sa.Integer(), "sqlite"),
            primary_key=True,
            autoincrement=False,
        ),
        sa.Column("person_id", sa.BigInteger(), nullable=False),
    )
