"""What one game changed in its group's standings. It is stored with the game."""

from dataclasses import dataclass

from macao_tg.model.people import Person


@dataclass(frozen=True, slots=True)
class Change:
    seat: int
    today: int
    """Their points for the day, this game included."""
    rating: int
    rating_change: int


@dataclass(frozen=True, slots=True)
class Overtake:
    """In the month's points."""

    seat: int
    passed: list[Person]


@dataclass(frozen=True, slots=True)
class Crown:
    month: str
    """The key of its period."""
    champions: list[Person]
    points: int


@dataclass(frozen=True, slots=True)
class Story:
    changes: list[Change]
    overtakes: list[Overtake]
    crown: Crown | None

    @property
    def people(self) -> list[Person]:
        """Those whom it names, who need not have played in the game."""
        passed = [person for overtake in self.overtakes for person in overtake.passed]
        return passed + (self.crown.champions if self.crown else [])

    def replace_person(self, person_id: int, new: Person) -> None:
        lists = [overtake.passed for overtake in self.overtakes]
        for people in [*lists, self.crown.champions if self.crown else []]:
            people[:] = [new if person.id == person_id else person for person in people]
