"""Code written for the released `engine` keeps working.

released-names.json is the output of public_names.py at commit 3cc0fdd. Never remove a line from it.
"""

import json
from pathlib import Path

from tests.engine.public_names import public_names

RELEASED = json.loads(Path(__file__).with_name("released-names.json").read_text())


def test_every_released_name_and_signature_is_kept():
    current = public_names()
    assert RELEASED.keys() - current.keys() == set()
    for name, released in RELEASED.items():
        now = current[name]
        assert now.get("type") == released.get("type"), name
        assert now.get("value") == released.get("value"), name
        assert set(now.get("includes", [])) >= set(released.get("includes", [])), name
        before, after = released.get("parameters", []), now.get("parameters", [])
        assert after[: len(before)] == before, name
        assert all("=" in added for added in after[len(before) :]), f"{name} needs a default"
