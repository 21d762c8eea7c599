"""The JSON document in which a table is stored.

Any change to a table's fields needs a higher `FORMAT` and a step in `upgrades.py`. What the
leader's queries need or change, such as the venue and the clock, is in columns beside the document.
"""

import json

from pydantic import TypeAdapter, ValidationError

from macao_tg.model.table import Table
from macao_tg.store.errors import DamagedError, NewerFormatError
from macao_tg.store.upgrades import UPGRADES

FORMAT = 3
DOCUMENT = TypeAdapter(Table)

_SIGNS_OF_A_NEWER_RELEASE = {
    "enum",
    "extra_forbidden",
    "literal_error",
    "unexpected_keyword_argument",
    "union_tag_invalid",
}


def write_table(table: Table) -> str:
    return DOCUMENT.dump_json(table, warnings=False).decode()  # A warning could quote a hand.


def read_table(text: str, format_number: int) -> Table:
    """Raises `NewerFormatError` or `DamagedError`."""
    if format_number > FORMAT:
        raise NewerFormatError
    try:
        for number in range(format_number, FORMAT):
            text = json.dumps(UPGRADES[number](json.loads(text)))
        return DOCUMENT.validate_json(text)
    except ValidationError as error:
        if any(fault["type"] in _SIGNS_OF_A_NEWER_RELEASE for fault in error.errors()):
            raise NewerFormatError from None
        raise DamagedError from None
    except (ValueError, LookupError, TypeError, AttributeError):
        raise DamagedError from None
