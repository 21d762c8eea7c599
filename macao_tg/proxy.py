"""Which proxy, if any, the environment names for an address."""

import ipaddress
import urllib.request
from contextlib import suppress
from urllib.parse import urlsplit

from macao_tg.environment import find, read_variables
from macao_tg.errors import OperatorError


def is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def proxy_for(url: str) -> str | None:
    if is_loopback(url):
        return None
    target, sources = urlsplit(url), read_variables()
    found = find(sources, f"{target.scheme.upper()}_PROXY")
    _, exempt = find(sources, "NO_PROXY") or ("", "")
    # The standard library has this function on every system, but its type stubs do not.
    bypasses = urllib.request.proxy_bypass_environment  # type: ignore[attr-defined]
    if not found or bypasses(target.netloc, {"no": exempt}):
        return None
    name, proxy = found
    proxy = proxy if "://" in proxy else f"http://{proxy}"
    with suppress(ValueError):
        parts = urlsplit(proxy)
        is_whole = parts.hostname and parts.port != 0 and proxy.rstrip("/").endswith(parts.netloc)
        if parts.scheme in ("http", "https") and is_whole:
            return proxy
    raise OperatorError(
        f"{name} should be like http://user:password@host:3128, percent-encoded, and not SOCKS."
    )
