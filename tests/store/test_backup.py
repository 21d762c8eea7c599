import asyncio
import shutil
import stat
from pathlib import Path

import pytest

from macao_tg.cli import main
from macao_tg.settings import exact_settings
from tests.support.stored import sql, stored_tables


@pytest.fixture
def run(monkeypatch, capsys):
    def run(command, file, url):
        monkeypatch.setenv("MACAO_DATABASE_URL", url)
        status = main([command, str(file)])
        return status, capsys.readouterr().err

    return run


@pytest.mark.parametrize("target", ["sqlite", "postgres"])
async def test_a_running_bots_backup_plays_on_in_either_database(
    harness, run, database_url, target, tmp_path, request
):
    ana, mihai = players = await harness.group()
    await harness.deal(players)
    await mihai.press("More", "Leave", "Yes, leave")
    await harness.deal(players, "2S 5S 6S 7S 8S")
    await ana.press("2♠")
    assert run("backup", "copy.db", database_url) == (0, "")
    assert stat.S_IMODE((tmp_path / "copy.db").stat().st_mode) == 0o600

    new_url = f"sqlite:///{tmp_path}/new.db"
    if target == "postgres":
        new_url = request.getfixturevalue("postgres").new_database()
    assert run("restore", "copy.db", new_url) == (0, "")
    restored = exact_settings(database_url=new_url).database_url
    assert stored_tables(restored) == stored_tables(harness.url)

    harness.url = restored
    await harness.restart(database_url=new_url)
    await mihai.press("Draw 2")
    await ana.command("scores")
    assert "Ana +10 · 1 game" in ana.last
    assert harness.moves() == ["2S", "draw"]


async def test_a_backup_taken_during_play_is_consistent(harness, run, database_url, tmp_path):
    players = await harness.group(3)
    await harness.deal(players)
    game = asyncio.create_task(harness.play_out(players))
    for number in range(3):
        assert await asyncio.to_thread(run, "backup", f"{number}.db", database_url) == (0, "")
        copy = exact_settings(database_url=f"sqlite:///{tmp_path}/{number}.db").database_url
        [(table, record)] = stored_tables(copy)
        assert len(record.moves) == table.position
    await game


async def test_nothing_is_ever_overwritten(harness, run, database_url):
    await harness.group()
    await harness.stop()
    run("backup", "copy.db", database_url)
    assert "already exists" in run("backup", "copy.db", database_url)[1]
    assert "already holds data" in run("restore", "copy.db", database_url)[1]
    assert len(sql(harness.url, "SELECT id FROM chats")) == 1


@pytest.mark.parametrize("damage", ["empty", "text", "cut short", "missing"])
def test_a_damaged_backup_is_refused_in_one_line(run, sqlite_url, damage, tmp_path):
    whole = shutil.copy(Path(__file__).parents[1] / "fixtures" / "0.1.0.db", tmp_path / "whole.db")
    contents = {"empty": b"", "text": b"hello" * 99, "cut short": whole.read_bytes()[:30_000]}
    if damage in contents:
        (tmp_path / "bad.db").write_bytes(contents[damage])
    status, error = run("restore", "bad.db", sqlite_url)
    assert (status, error.count("\n"), "bad.db" in error) == (1, 1, True)
    assert not (tmp_path / "macao.db").exists()
