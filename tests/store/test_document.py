"""The stored format of a table."""

import json
from dataclasses import fields
from pathlib import Path

import pytest

from macao_tg.store import document
from macao_tg.store.upgrades import UPGRADES

SCHEMAS = Path(__file__).with_name("schemas")
IN_COLUMNS = {"id", "chat_id", "topic", "revision", "clock", "touched_at"}


def without_prose(schema):
    if isinstance(schema, dict):
        is_prose = {name for name in ("title", "description") if isinstance(schema.get(name), str)}
        return {name: without_prose(part) for name, part in schema.items() if name not in is_prose}
    return list(map(without_prose, schema)) if isinstance(schema, list) else schema


def test_the_schema_changes_only_with_the_format_number(tmp_path):
    schema = without_prose(document.Document.model_json_schema())
    snapshot, fresh = SCHEMAS / f"{document.FORMAT}.json", tmp_path / "schema.json"
    fresh.write_text(json.dumps(schema, indent=1, sort_keys=True) + "\n")
    assert snapshot.exists(), f"copy {fresh} to {snapshot}"
    assert json.loads(snapshot.read_text()) == schema, "raise FORMAT, and add an upgrade step"


def test_every_older_format_has_a_step():
    assert list(UPGRADES) == list(range(1, document.FORMAT))


@pytest.mark.parametrize("part", [p for p in vars(document).values() if hasattr(p, "builds")])
def test_every_field_of_the_model_is_stored(part):
    names = getattr(part.builds, "_fields", None) or [field.name for field in fields(part.builds)]
    assert set(names) - set(part.model_fields) <= IN_COLUMNS
