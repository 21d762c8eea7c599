"""python-telegram-bot's requests, carried by aiohttp, which costs half the CPU of its default."""

import ssl
from functools import cache
from typing import Any

import aiohttp
import certifi
from pydantic_core import from_json, to_json
from telegram.error import NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData
from telegram.request._requestparameter import RequestParameter

from macao_tg.errors import OperatorError
from macao_tg.proxy import proxy_for

CONNECTIONS = 200


class AiohttpRequest(BaseRequest):
    def __init__(self) -> None:
        self._route_to = cache(route_to)
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=CONNECTIONS),
            cookie_jar=aiohttp.DummyCookieJar(),
            timeout=aiohttp.ClientTimeout(),  # `BotApi` limits each call, on its own clock.
            json_serialize_bytes=to_json,
        )

    @property
    def read_timeout(self) -> None:
        return None

    async def initialize(self) -> None:
        """The session is open from the start."""

    async def shutdown(self) -> None:
        await self._session.close()

    @staticmethod
    def parse_json_payload(payload: bytes) -> Any:
        try:
            return from_json(payload)
        except ValueError:
            # The library's slower parser forgives broken characters, and reports the rest.
            return BaseRequest.parse_json_payload(payload)

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: Any = None,
        write_timeout: Any = None,
        connect_timeout: Any = None,
        pool_timeout: Any = None,
    ) -> tuple[int, bytes]:
        options = _body(request_data)
        if isinstance(read_timeout, int | float):
            options["timeout"] = aiohttp.ClientTimeout(read_timeout)
        try:
            options |= self._route_to(url.rpartition("/")[0])
            async with self._session.request(method, url, **options) as response:
                return response.status, await response.read()
        except TimeoutError:
            raise TimedOut from None
        except OperatorError as error:
            raise NetworkError(str(error)) from None
        except aiohttp.ClientHttpProxyError as error:
            raise NetworkError(f"the proxy in HTTPS_PROXY answered {error.status}") from None
        except aiohttp.ClientProxyConnectionError:
            raise NetworkError("the proxy in HTTPS_PROXY or HTTP_PROXY is out of reach") from None
        except aiohttp.ClientError as error:
            # The error's own text may hold the URL, and so the token.
            raise NetworkError(type(error).__name__) from None


def unconverted(parameters: dict[str, Any]) -> RequestData:
    """For parameters that are JSON data already. Those that are `None` are left out."""
    return RequestData([RequestParameter(name, value, None) for name, value in parameters.items()])


def route_to(address: str) -> dict[str, Any]:
    """The proxy and the roots to trust. aiohttp's `trust_env` would read .netrc as well."""
    proxy = proxy_for(address)
    if not any(url.startswith("https:") for url in (address, proxy or "")):
        return {"proxy": proxy}
    # The system's roots may hold a company's own, and some systems have none at all.
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return {"proxy": proxy, "ssl": context}


def _body(request: RequestData | None) -> dict[str, Any]:
    if request is None or not request.contains_files:
        return {"json": request.parameters if request else {}}
    form = aiohttp.FormData(request.json_parameters)
    for name, (file_name, content, mime_type) in request.multipart_data.items():
        form.add_field(name, content, filename=file_name, content_type=mime_type)
    return {"data": form}
