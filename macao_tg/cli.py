"""The `macao-tg` command line."""

import argparse
import os
import sys
from importlib import import_module
from importlib.metadata import version

from macao_tg.errors import OperatorError


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="macao-tg", description="Macao for Telegram groups.")
    parser.add_argument("--version", action="version", version=version("macao-tg"))
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    replay = commands.add_parser("replay", help="tell a recorded game, or print its position")
    replay.add_argument("file", metavar="FILE", help="one record a line; - is standard input")
    replay.add_argument("--json", action="store_true", help="print one JSON position a record")

    return parser


def main(argv: list[str] | None = None) -> int:
    arguments = build_parser().parse_args(argv)
    try:
        # Imported late, so that a light command does not load the whole bot.
        status: int = import_module(f"macao_tg.commands.{arguments.command}").main(arguments)
    except OperatorError as error:
        print(f"macao-tg: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has gone, as with `| head`. Keep the flush at exit from failing too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return status
