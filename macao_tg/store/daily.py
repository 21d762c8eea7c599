"""Each day's deal, and who has tried it. A try is kept by hash, so /forgetme earns no second."""

from collections.abc import Sequence

from sqlalchemy import insert, select, update

from engine.cards import Card, parse_cards
from macao_tg.model.daily import Daily, DailyResult
from macao_tg.model.people import Person
from macao_tg.store.db.rows import Rows
from macao_tg.store.db.schema import (
    daily_deals,
    daily_tries,
    former_members,
    game_people,
    games,
    people,
)


class DailyDeals(Rows):
    def deck(self, day: str) -> Sequence[Card] | None:
        stored = self._connection.scalar(select(daily_deals.c.deck).filter_by(day=day))
        return parse_cards(stored) if stored else None

    def add_deck(self, day: str, deck: Sequence[Card]) -> None:
        self._connection.execute(insert(daily_deals), {"day": day, "deck": " ".join(deck)})

    def streak(self, day: str, person_id: int) -> int | None:
        """`None` if they did not try that day's deal."""
        whose = {"day": day, "person_hash": self._hash(person_id)}
        streak: int | None = self._connection.scalar(
            select(daily_tries.c.streak).filter_by(**whose)
        )
        return streak

    def game_id(self, day: str, person_id: int) -> int | None:
        query = select(daily_tries.c.game_id).filter_by(day=day, person_id=person_id)
        game_id: int | None = self._connection.scalar(query)
        return game_id

    def add_try(self, daily: Daily, person_id: int, table_id: int) -> None:
        row = {"day": daily.day, "person_hash": self._hash(person_id), "streak": daily.streak}
        self._connection.execute(
            insert(daily_tries), row | {"person_id": person_id, "game_id": table_id}
        )

    def finish_try(self, daily: Daily, table_id: int, place: int) -> None:
        theirs = update(daily_tries).filter_by(day=daily.day, game_id=table_id)
        self._connection.execute(theirs.values(place=place, turns=daily.turns))

    def results(self, day: str, chat_id: int, limit: int) -> list[DailyResult]:
        """Of those who have played in the group and have not left it, best first."""
        tries, person_id = daily_tries.c, daily_tries.c.person_id
        played_here = (
            select(games.c.id)
            .join(game_people, game_people.c.game_id == games.c.id)
            .where(game_people.c.person_id == person_id, games.c.chat_id == chat_id)
        )
        left = select(former_members).filter_by(chat_id=chat_id, person_id=person_id)
        query = (
            select(*people.c["id", "name", "surname"], *tries["place", "turns", "streak"])
            .select_from(daily_tries)
            .join(people, people.c.id == person_id)
            .where(tries.day == day, tries.place.is_not(None), played_here.exists(), ~left.exists())
            .order_by(tries.place, tries.turns, people.c.id)
        )
        rows = self._connection.execute(query.limit(limit))
        return [DailyResult(Person(*row[:3]), *row[3:]) for row in rows]
