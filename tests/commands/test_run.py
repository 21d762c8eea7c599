"""Settings, and the one line that a wrong one gets."""

import asyncio
import logging
import socket

import pytest

from macao_tg.app import running_bot
from macao_tg.cli import main
from macao_tg.errors import OperatorError
from macao_tg.logs import SafeFormatter
from macao_tg.playground.server import TOKEN
from macao_tg.settings import load_settings, misspelt_settings


@pytest.fixture(autouse=True)
def _keep_pytests_logging(monkeypatch):
    monkeypatch.setattr("macao_tg.commands.run.set_up_logging", lambda *_, **__: None)


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("MACAO_BOT_TOKEN", "", "MACAO_BOT_TOKEN is not set"),
        ("MACAO_BOT_TOKEN", "hunter2", "MACAO_BOT_TOKEN should look like"),
        ("MACAO_PUBLIC_URL", "example.com", "MACAO_PUBLIC_URL should be an address"),
        ("MACAO_PORT", "eighty", "MACAO_PORT should be a valid integer"),
        ("PORT", "99999", "PORT should be less than"),
        ("MACAO_WEBHOOK_SECRET", "hunter2!", "MACAO_WEBHOOK_SECRET should be 1 to 256"),
        ("DATABASE_URL", "mysql://me:hunter2@localhost/db", "DATABASE_URL should be sqlite"),
        ("MACAO_DATABASE_URL", "sqlite:////proc/nowhere/macao.db", "cannot write beside"),
        ("MACAO_DATABASE_URL", "postgres://me:hunter2@127.0.0.1:1/db", "cannot use the database"),
        ("MACAO_HANDS", "public", "MACAO_HANDS should be 'auto' or 'private'"),
        ("MACAO_GROUP_RATE", "-1", "MACAO_GROUP_RATE should be greater than"),
        ("MACAO_TIMEZONE", "Mars/Olympus", "MACAO_TIMEZONE should be a time zone"),
        ("MACAO_METRICS_PORT", "8080", "should differ from the public port"),
    ],
)
def test_a_wrong_setting_gets_one_line_without_secrets(monkeypatch, capsys, name, value, cause):
    monkeypatch.setenv("MACAO_API_URL", "http://127.0.0.1:1")
    monkeypatch.setenv("MACAO_BOT_TOKEN", TOKEN)
    monkeypatch.setenv(name, value)
    assert main(["run"]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line
    assert "hunter2" not in line


async def test_a_rejected_token_and_a_busy_port_get_one_line(harness):
    with pytest.raises(OperatorError, match="Telegram rejected MACAO_BOT_TOKEN"):
        await harness.restart(bot_token="1:wrong")
    taken = socket.create_server(("127.0.0.1", harness.settings.port))
    with taken, pytest.raises(OperatorError, match=r"address already in use.*MACAO_PORT"):
        await harness.start(bot_token=TOKEN)


async def test_an_unreachable_telegram_gets_one_line(harness):
    await harness.stop()
    bot = running_bot(
        harness.settings.model_copy(update={"api_url": "http://127.0.0.1:1"}), harness.clock
    )
    start = asyncio.create_task(bot.__aenter__(), name="macao starting")
    await harness.clock.advance(60)
    with pytest.raises(OperatorError, match=r"cannot reach Telegram.*MACAO_API_URL"):
        await start


def test_plain_http_is_only_for_a_loopback_api(monkeypatch):
    monkeypatch.setenv("MACAO_PUBLIC_URL", "http://macao.example.com")
    with pytest.raises(OperatorError, match="should begin with https://"):
        load_settings()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line", ["{}={}\r\n", 'export {} = "{}"  # mine\n', "\n {}='{} '"])
def test_env_files_are_read_as_people_write_them(tmp_path, line, encoding):
    (tmp_path / ".env").write_text(line.format("MACAO_BOT_TOKEN", TOKEN), encoding, newline="")
    assert load_settings().token == TOKEN


def test_a_platforms_names_work_and_ours_win(monkeypatch):
    monkeypatch.setenv("PORT", "5000")
    monkeypatch.setenv("DATABASE_URL", "postgres://me@db/macao?sslmode=require")
    settings = load_settings()
    assert (settings.listen_host, settings.port) == ("0.0.0.0", 5000)
    assert str(settings.database_url) == "postgresql+psycopg://me@db/macao?sslmode=require"
    monkeypatch.setenv("MACAO_PORT", "6000")
    assert load_settings().port == 6000


def test_a_misspelt_setting_is_pointed_out(monkeypatch):
    monkeypatch.setenv("MACAO_TOKEN", TOKEN)
    assert misspelt_settings() == ["MACAO_TOKEN is not a setting. The nearest is MACAO_BOT_TOKEN."]


@pytest.mark.parametrize("as_json", [False, True])
def test_logs_hold_neither_the_token_nor_an_exceptions_text(as_json):
    error = ValueError("7H 8H")
    record = logging.makeLogRecord({"msg": f"/bot{TOKEN}/x", "exc_info": (ValueError, error, None)})
    line = SafeFormatter(as_json=as_json).format(record)
    assert ("/bot<token>/x" in line, "ValueError" in line, "7H" in line) == (True, True, False)
