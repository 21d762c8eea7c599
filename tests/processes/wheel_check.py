"""`make wheel-check`: install the built wheel outside the checkout, and play on it in Romanian."""

import asyncio
import subprocess
import sys
import tempfile
from pathlib import Path

import aiohttp

from macao_tg.clock import Clock
from macao_tg.playground.server import running_stand_in
from tests.support.live_player import live_game
from tests.support.process import BotProcess, deployment, until

ROOT = Path(__file__).parents[2]


def install(folder):
    def run(*command):
        subprocess.run(command, check=True, cwd=folder)

    run(sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", folder, ROOT)
    run(sys.executable, "-m", "venv", "venv")
    run("venv/bin/pip", "install", "-q", "--require-hashes", "-r", ROOT / "requirements/run.txt")
    run("venv/bin/pip", "install", "-q", "--no-deps", *folder.glob("*.whl"))
    run("venv/bin/pip", "check")
    return folder / "venv/bin/macao-tg"


async def play(program, folder):
    async with (
        running_stand_in(Clock()) as telegram,
        deployment(telegram, "sqlite:///macao.db", folder) as [bot],
    ):
        bot.command = (program, "run")
        await bot.start()
        ana, _ = await live_game(telegram, 2)
        ana.phone.say(ana.chat, "/settings@MacaoBot")
        await ana.press("Română")
        await until(lambda: "E rândul tău" in ana.panel_text)
        async with aiohttp.request("GET", f"{bot.settings['public_url']}/table/main.js") as module:
            assert module.status == 200
        assert await bot.terminate() == 0, bot.log


async def open_the_demo(program, folder):
    demo = BotProcess({}, folder, (program, "demo", "--port", "0"))
    await demo.launch()
    try:
        address = (await until(lambda: demo.log)).split()[1]
        async with aiohttp.request("GET", f"{address}chat.js") as response:
            assert response.status == 200
    finally:
        await demo.terminate()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        program = install(Path(name))
        asyncio.run(play(program, name))
        asyncio.run(open_the_demo(program, name))
    print("The wheel runs, with its migrations, translations and pages.")
