"""One page at one seat, from its sign-in to its end."""

import logging
from dataclasses import dataclass
from functools import partial

from aiohttp import WSCloseCode

from macao_tg.card_table import requests
from macao_tg.card_table.connection import ClosedError, Connection
from macao_tg.card_table.frames import (
    Frame,
    MakeMove,
    Ping,
    React,
    Request,
    Seen,
    SignIn,
    parse_frame,
)
from macao_tg.card_table.launch_data import check_launch_data
from macao_tg.card_table.limits import Limits
from macao_tg.card_table.offer_view import next_change
from macao_tg.card_table.relay import Relay
from macao_tg.card_table.texts import page_texts
from macao_tg.card_table.view import seat_view
from macao_tg.card_table.watchers import Snapshot, Watchers
from macao_tg.model.people import Person
from macao_tg.model.refusals import Reason, Refusal, RefusedError
from macao_tg.model.scene import scene_for, without_group_news
from macao_tg.runtime.clock import Clock
from macao_tg.screens.language import language_for, translator
from macao_tg.screens.refusals import explain
from macao_tg.store.errors import StoreUnavailableError
from macao_tg.store.replicas.notices import Looking
from macao_tg.store.store import Store

SIGN_IN_SECONDS = 5
# A page that is in sight pings every five seconds.
SILENCE_SECONDS = 25
_WORTH_ANOTHER_TRY = (Refusal.TOO_FAST, Refusal.NEWER_RELEASE, Refusal.UNAVAILABLE, Refusal.SILENT)

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class SessionServices:
    store: Store
    clock: Clock
    relay: Relay
    watchers: Watchers
    limits: Limits
    token: str
    version: str


class Session:
    def __init__(self, services: SessionServices, connection: Connection, language: str) -> None:
        self.revision = 0
        """Of the last view sent."""
        self._services = services
        self._connection = connection
        self._t = translator(language)
        self._has_texts = False
        self._table_id = 0
        self._person = Person(0, "")
        self._seat_numbers: dict[int, int] = {}
        """By id, for reactions. Empty for someone who may neither see nor send them."""
        self._looking_at = 0
        self._unacknowledged = 0
        self._last_id = -1
        self._redraw: tuple[float, Snapshot] | None = None
        """When the last view's offers go out of date, and what it was drawn from."""

    async def run(self) -> None:
        try:
            with self._services.limits.signing_in(self):
                await self._sign_in(await self._receive(SIGN_IN_SECONDS))
            with self._services.limits.signed_in(self, self._person.id):
                await self._serve()
        except RefusedError as refused:
            self.end(refused.reason)
        except StoreUnavailableError:
            self.end(Refusal.UNAVAILABLE)
        except TimeoutError:
            self.end(Refusal.SILENT)
        except (ClosedError, ConnectionError):
            pass

    def show(self, snapshot: Snapshot) -> None:
        table, seat = snapshot.table, snapshot.table.seat_of(self._person.id)
        is_outsider = self._person.id in snapshot.outsiders
        if seat is None or (is_outsider and table.is_open):
            self.end(Refusal.SEAT_GIVEN_UP)
            return
        now = self._services.clock.now()
        try:
            mine = scene_for(table, seat, snapshot.public)
            mine = without_group_news(mine) if is_outsider else mine
            view = seat_view(mine, snapshot, now, self._services.store.config.zone)
        except Exception:
            # This runs as part of somebody's commit, which a bug here must not fail.
            log.exception("A card table of game %d cannot be drawn", table.id)
            self.end(Refusal.UNAVAILABLE)
            return
        if not self._has_texts or mine.language != self._t.language:
            self._t, self._has_texts = translator(mine.language), True
            self._connection.send({"type": "texts", **page_texts(self._t)})
        seats = [] if is_outsider else table.seats
        self._seat_numbers = {other.person.id: n for n, other in enumerate(seats)}
        self.revision = table.revision
        self._redraw = next_change(mine, now), snapshot
        self._unacknowledged += 1
        self._connection.send({"type": "view", "revision": table.revision, **view})

    def show_reaction(self, person_id: int, emoji: int) -> None:
        if (seat := self._seat_numbers.get(person_id)) is not None:
            self._connection.send({"type": "reaction", "seat": seat, "emoji": emoji})

    def end(self, reason: Reason) -> None:
        may_retry = reason in _WORTH_ANOTHER_TRY
        why = {"reason": reason.name, "text": explain(self._t, reason), "mayRetry": may_retry}
        self._connection.send({"type": "ended", **why})
        self._connection.close(
            WSCloseCode.TRY_AGAIN_LATER if may_retry else WSCloseCode.POLICY_VIOLATION
        )

    async def _sign_in(self, frame: Frame | None) -> None:
        services = self._services
        if not isinstance(frame, SignIn):
            raise RefusedError(Refusal.NOT_FROM_TELEGRAM)
        user, linked_table = check_launch_data(
            frame.launch_data, services.token, services.clock.now()
        )
        if user.person is None:
            raise RefusedError(Refusal.NOT_FROM_TELEGRAM)
        self._person = person = user.person
        self._t = translator(language_for(user.language_code) or self._t.language)
        services.limits.count_frame(person.id)
        if frame.version not in (None, services.version):
            self._connection.send({"type": "reload"})
            raise RefusedError(Refusal.NEWER_RELEASE)
        wanted = linked_table if frame.table_id is None else frame.table_id
        self._table_id = await services.store.run(
            lambda w: requests.find_table(w, person, wanted).id
        )

    async def _serve(self) -> None:
        self._services.watchers.add(self._table_id, self)
        try:
            while True:
                await self._handle(await self._receive(SILENCE_SECONDS))
        finally:
            self._services.watchers.remove(self._table_id, self)
            self._look_at(0)

    async def _receive(self, seconds: float) -> Frame | None:
        async with self._services.clock.timeout(seconds):
            text = await self._connection.receive()
        return None if text is None else parse_frame(text)

    async def _handle(self, frame: Frame | None) -> None:
        services, person_id = self._services, self._person.id
        if isinstance(frame, Seen) and self._unacknowledged:
            self._unacknowledged -= 1  # How fast the others play is not this person's doing.
        else:
            services.limits.count_frame(person_id)
        match frame:
            case Seen():
                self._look_at(min(frame.revision, self.revision))
            case Ping():
                if self._redraw and services.clock.now() >= self._redraw[0]:
                    self.show(self._redraw[1])
                if self._looking_at == self.revision:
                    self._look_at(self.revision)
                self._connection.send({"type": "pong"})
            case React() if person_id not in self._seat_numbers:
                pass
            case React() if services.limits.allows_reaction(person_id):
                services.watchers.react(self._table_id, person_id, frame.emoji)
            case React():
                text = explain(self._t, Refusal.TOO_FAST)
                self._connection.send({"type": "answer", "refusal": "TOO_FAST", "text": text})
            case MakeMove() | Request():
                await self._answer(frame)
            case SignIn():
                raise RefusedError(Refusal.BAD_FRAME)

    async def _answer(self, frame: MakeMove | Request) -> None:
        try:
            if frame.id <= self._last_id:
                raise RefusedError(Refusal.STALE)
            self._last_id = frame.id
            job = partial(requests.answer, frame, self._table_id, self._person)
            answer = await self._services.store.run(job)
        except RefusedError as refused:
            answer = {"refusal": refused.reason.name, "text": explain(self._t, refused.reason)}
        self._connection.send({"type": "answer", "id": frame.id, **answer})

    def _look_at(self, revision: int) -> None:
        if revision or self._looking_at:
            self._looking_at = revision
            self._services.relay.tell_leader(Looking(self._table_id, self._person.id, revision))
