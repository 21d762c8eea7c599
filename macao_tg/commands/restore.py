"""`macao-tg restore`."""

from argparse import Namespace

from macao_tg.runtime.errors import OperatorError
from macao_tg.settings import load_settings
from macao_tg.store.backup.restoring import restore
from macao_tg.store.db.connect import describe
from macao_tg.volumes import require_volumes


def main(arguments: Namespace) -> int:
    settings = load_settings()
    require_volumes(settings)
    url = settings.database_url
    try:
        rows = restore(arguments.file, url)
    except OSError as error:
        raise OperatorError(f"cannot read {arguments.file}: {error.strerror}.") from None
    print(f"Restored into {describe(url)} (games: {rows['games']}, chats: {rows['chats']}).")
    return 0
