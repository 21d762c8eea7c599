"""A keyed hash that knows a person again after their id has been erased."""

import hmac
import secrets

from sqlalchemy import Connection, select

from macao_tg.store.schema import keys

# It must fit in a button.
HEX_DIGITS = 20


def person_hash(connection: Connection, person_id: int) -> str:
    # The key is stored, and not made from the token, so that it outlives a change of token.
    key = connection.scalar(select(keys.c.value).where(keys.c.name == "people"))
    if key is None:
        key = secrets.token_hex()
        connection.execute(keys.insert(), {"name": "people", "value": key})
    return hmac.new(key.encode(), str(person_id).encode(), "sha256").hexdigest()[:HEX_DIGITS]
