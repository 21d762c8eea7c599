"""`/healthz`: 200 while the bot is ready and its database takes writes."""

from aiohttp import web

from macao_tg.clock import Clock
from macao_tg.store.bookkeeping import Moment
from macao_tg.store.errors import StoreUnavailableError
from macao_tg.store.store import Store

# The route is public, so asking often must not mean writing often.
PROBE_SECONDS = 1
# On a nearly full disk the small probe can pass while real writes fail.
DOUBT_SECONDS = 2


class Health:
    def __init__(self, store: Store, clock: Clock) -> None:
        self.is_ready = False
        self._store = store
        self._clock = clock
        self._probed_at = 0.0

    async def check(self, request: web.Request) -> web.Response:
        if not self.is_ready:
            return web.Response(status=503, text="starting or stopping")
        if not await self._database_works():
            return web.Response(status=503, text="the database is unavailable")
        return web.Response(text="ok")

    async def _database_works(self) -> bool:
        now = self._clock.now()
        if now - self._probed_at >= PROBE_SECONDS:
            self._probed_at = now
            try:
                await self._store.run(
                    lambda w: w.bookkeeping.set_moment(Moment.HEALTH_CHECKED, now)
                )
            except StoreUnavailableError:
                return False
        return now - (self._store.failed_at or 0) >= DOUBT_SECONDS
