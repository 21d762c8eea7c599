"""`macao-tg demo`: the real bot in a browser, with no token."""

import asyncio
from argparse import Namespace

from macao_tg.playground.demo import running_demo
from macao_tg.runtime.logs import set_up_logging
from macao_tg.runtime.signals import run_until_stopped


def main(arguments: Namespace) -> int:
    set_up_logging("warning", as_json=False)
    run_until_stopped(_serve(arguments.port, arguments.lang))
    return 0


async def _serve(port: int | None, language: str) -> None:
    async with running_demo(port, language) as address:
        print(f"Open {address}")
        print("It is the real bot on a stand-in for Telegram. Ctrl-C stops it.", flush=True)
        await asyncio.Event().wait()
