import re
import sys

from macao_tg.clock import Clock
from macao_tg.playground.server import running_stand_in
from tests.support.process import deployment


async def test_a_bot_on_sqlite_loads_no_large_module_that_it_does_not_use(sqlite_url, tmp_path):
    async with (
        running_stand_in(Clock()) as telegram,
        deployment(telegram, sqlite_url, tmp_path) as [bot],
    ):
        bot.command = (sys.executable, "-X", "importtime", "-m", "macao_tg", "run")
        await bot.start()
        await bot.terminate()
    loaded = set(re.findall(r"\| +([\w.]+)\n", bot.log))
    unused = {"alembic", "httpx", "psycopg", "sqlalchemy.dialects.postgresql.base"}
    assert "sqlalchemy.dialects.sqlite.base" in loaded
    assert loaded & {*unused, "macao_tg.playground", "tqdm"} == set()
