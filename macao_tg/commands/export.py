"""`macao-tg export`: finished games' records, one a line, as `replay` reads them."""

import json
from argparse import Namespace

from engine.record import write_record
from macao_tg.settings import load_settings
from macao_tg.store.reports import reading_games


def main(arguments: Namespace) -> int:
    with reading_games(load_settings().database_url) as reports:
        records = [reports.record(reports.finished_game(game)) for game in arguments.games]
    for record in records:
        print(json.dumps(write_record(record)))
    return 0
