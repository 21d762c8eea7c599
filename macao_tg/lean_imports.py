"""Two libraries, imported without the parts that the bot never uses. That saves 3 MB or more."""

import os
import sys
from importlib import import_module
from types import ModuleType


def import_libraries() -> None:
    """It helps only before anything else has imported them."""
    _import_aiohttp()
    _import_telegram()


def _import_aiohttp() -> None:
    """It would load two copies of the system's certificates. `transport.py` loads its own."""
    before = os.environ.get("SSL_CERT_FILE")
    os.environ["SSL_CERT_FILE"] = os.devnull
    import_module("aiohttp")
    if before is None:
        del os.environ["SSL_CERT_FILE"]
    else:
        os.environ["SSL_CERT_FILE"] = before


def _import_telegram() -> None:
    """It would load httpx for its default transport, which `transport.py` replaces."""
    unused = ModuleType("telegram.request._httpxrequest")
    vars(unused)["HTTPXRequest"] = type("HTTPXRequest", (), {})
    sys.modules.setdefault(unused.__name__, unused)
    import_module("telegram")
