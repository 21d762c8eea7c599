"""`macao-tg backup`."""

from argparse import Namespace

from macao_tg.errors import OperatorError
from macao_tg.settings import load_settings
from macao_tg.store.backup import back_up


def main(arguments: Namespace) -> int:
    try:
        rows = back_up(load_settings().database_url, arguments.file)
    except OSError as error:
        raise OperatorError(f"cannot write {arguments.file}: {error.strerror}.") from None
    print(f"Wrote {arguments.file} (games: {rows['games']}, chats: {rows['chats']}).")
    return 0
