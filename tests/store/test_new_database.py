import re

from macao_tg.settings import exact_settings
from macao_tg.store.connect import opened, writing
from macao_tg.store.migrate import migrate, upgrade
from tests.support.stored import sql


def contents(url):
    """Each table's and index's definition, in any order of its parts, and each table's rows."""
    return {
        name: (
            sorted(re.findall(r"[^,()]+", re.sub(r'\s|"|CONSTRAINT \w+', "", definition))),
            kind == "table" and sql(url, f"SELECT * FROM {name}"),
        )
        for kind, name, definition in sql(url, "SELECT type, name, sql FROM sqlite_master")
        if definition
    }


def test_a_new_sqlite_database_is_what_the_migrations_would_make():
    new, migrated = (exact_settings(database_url=f"sqlite:///{n}.db").database_url for n in "ab")
    migrate(new)
    with opened(migrated) as connection, writing(connection):
        upgrade(connection)
    assert contents(new) == contents(migrated)
