"""python-telegram-bot's requests, carried by aiohttp, which costs half the CPU of its default."""

from typing import Any

import aiohttp
from pydantic_core import to_json
from telegram.error import NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData

TIMEOUT_SECONDS = 10.0
CONNECTIONS = 200


class AiohttpRequest(BaseRequest):
    def __init__(self) -> None:
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=CONNECTIONS),
            cookie_jar=aiohttp.DummyCookieJar(),
            timeout=aiohttp.ClientTimeout(TIMEOUT_SECONDS),
            json_serialize=lambda data: to_json(data).decode(),
        )

    @property
    def read_timeout(self) -> float:
        return TIMEOUT_SECONDS

    async def initialize(self) -> None:
        """The session is open from the start."""

    async def shutdown(self) -> None:
        await self._session.close()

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
            async with self._session.request(method, url, **options) as response:
                return response.status, await response.read()
        except TimeoutError:
            raise TimedOut from None
        except aiohttp.ClientError as error:
            # The error's own text may hold the URL, and so the token.
            raise NetworkError(type(error).__name__) from None


def _body(request: RequestData | None) -> dict[str, Any]:
    if request is None or not request.contains_files:
        return {"json": request.parameters if request else {}}
    form = aiohttp.FormData(request.json_parameters)
    for name, (file_name, content, mime_type) in request.multipart_data.items():
        form.add_field(name, content, filename=file_name, content_type=mime_type)
    return {"data": form}
