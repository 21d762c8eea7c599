"""One review, in a process that ends with it. It writes its progress, and then the review."""

import json
import os
import sys

from engine.record import parse_record
from macao_tg.computer.review import review


def _main() -> None:
    if sys.platform != "win32":
        os.nice(10)  # On a single core, the games still come first.
    record, seat = parse_record(json.load(sys.stdin)), int(sys.argv[1])
    print(json.dumps(review(record, seat, lambda done: print(done, flush=True))))


if __name__ == "__main__":
    _main()
