import asyncio

import pytest

from macao_tg.commands import doctor
from macao_tg.errors import OperatorError
from tests.support.stored import sql


@pytest.fixture
def examine(harness, monkeypatch, capsys):
    for name, value in harness.options.items():
        monkeypatch.setenv(f"MACAO_{name.upper()}", str(value))

    async def examine(**changes):
        for name, value in changes.items():
            monkeypatch.setenv(name, value)
        status = await doctor.examine(harness.clock)
        faults = [line for line in capsys.readouterr().out.splitlines() if line.startswith("FAIL")]
        assert status == bool(faults)
        return "\n".join(faults)

    return examine


async def test_a_healthy_bot_has_no_fault(examine):
    assert await examine() == ""


@pytest.mark.parametrize(
    ("changes", "fix"),
    [
        ({"MACAO_HANDS": "both"}, "should be 'auto' or 'private'"),
        ({"MACAO_HAND": "private"}, "The nearest is MACAO_HANDS"),
        ({"MACAO_BOT_TOKEN": ""}, "get a token from @BotFather"),
        ({"MACAO_BOT_TOKEN": "1:wrong"}, "copy it again from @BotFather"),
        ({"MACAO_DATABASE_URL": "sqlite:///no/folder.db"}, "create its folder"),
        ({"MACAO_DATABASE_URL": "postgres://127.0.0.1:1/x"}, "Check MACAO_DATABASE_URL"),
        ({"MACAO_PUBLIC_URL": ""}, "--take-over"),
        ({"MACAO_PUBLIC_URL": "https://a.example"}, "registers https://a.example/webhook"),
        ({"MACAO_PUBLIC_URL": "https://a.example:8080"}, "only ports 443"),
    ],
)
async def test_each_fault_comes_with_its_fix(examine, changes, fix):
    assert fix in await examine(**changes)


async def test_it_reports_what_telegram_cannot_deliver(harness, examine):
    ana, _ = await harness.group()
    harness.telegram.updates.secret = "another"
    for _ in range(21):
        await ana.command("help")
    faults = await examine()
    assert "21 pending" in faults
    assert "403 Forbidden”: the secret differs" in faults


async def test_it_reports_a_newer_schema(harness, examine):
    sql(harness.url, "UPDATE alembic_version SET version_num = '9999'")
    assert "written by a newer release" in await examine()


@pytest.mark.usefixtures("examine")
@pytest.mark.parametrize(
    ("mode", "finding", "advice"),
    [
        ("separate", "spend the group's budget: no", "MACAO_EPHEMERAL_BUDGET=separate"),
        ("shared", "spend the group's budget: yes", "MACAO_EPHEMERAL_BUDGET=shared"),
        ("old server", "send works here: no", "MACAO_HANDS=private"),
        ("old app", "Your app shows it: no", "MACAO_HANDS=private"),
        ("short life", "after 20 s works: no", "MACAO_HANDS=private"),
    ],
)
async def test_the_live_check_tells_each_mode_apart(harness, capsys, mode, finding, advice):
    ana, mihai = await harness.group()
    telegram = harness.telegram
    telegram.limits.enforced, telegram.limits.counts_ephemeral = True, mode == "shared"
    telegram.messaging.is_old_server, ana.user.has_old_app = mode == "old server", mode == "old app"
    if mode == "short life":
        telegram.messaging.ephemeral_lifetime = 15

    check = asyncio.create_task(doctor.live(20, harness.clock), name="macao doctor")
    await harness.clock.settle()
    await mihai.command("new")
    await ana.command("doctor")
    for _ in range(2):
        await harness.clock.advance(2)
        if not check.done():
            ana.phone.tap(*ana.find("Tap me"))
    await harness.clock.advance(120)

    assert await check == 0
    printed = capsys.readouterr().out
    assert finding in printed
    assert printed.endswith(f"{advice}\n")
    assert len(harness.tables()) == 1, "a player's update waited for the webhook to come back"


@pytest.mark.usefixtures("examine")
async def test_the_live_check_leaves_another_deployments_webhook_alone(harness):
    harness.telegram.updates.url = "http://127.0.0.1:1/theirs"
    with pytest.raises(OperatorError, match="another deployment's webhook"):
        await doctor.live(20, harness.clock)
    assert harness.telegram.updates.url.endswith("/theirs")
