"""Skill ratings, by OpenSkill's Plackett-Luce model."""

from collections.abc import Mapping, Sequence

from openskill.models import PlackettLuce

from macao_tg.model.standings import Rating, Result

_MODEL = PlackettLuce()
NEWCOMER = Rating(_MODEL.mu, _MODEL.sigma)


def rate(game: Sequence[Result], known: Mapping[int, Rating]) -> dict[int, Rating]:
    """The ratings that one game changes. Nobody gains from another's leaving."""
    stayers = [result for result in game if not result.has_left]
    changed = _rate_by_place(stayers, known)
    with_leavers = _rate_by_place(game, known)
    for result in game:
        if result.has_left and result.person_id in with_leavers:
            # A shrinking deviation must not lift the figure that is shown.
            before, after = known.get(result.person_id, NEWCOMER), with_leavers[result.person_id]
            changed[result.person_id] = min(before, after, key=lambda rating: rating.skill)
    return changed


def _rate_by_place(results: Sequence[Result], known: Mapping[int, Rating]) -> dict[int, Rating]:
    if len(results) < 2:
        return {}
    in_order = [result.person_id for result in sorted(results, key=lambda result: result.place)]
    teams = _MODEL.rate([[_MODEL.rating(*known.get(person, NEWCOMER))] for person in in_order])
    return {
        person: Rating(rated.mu, rated.sigma)
        for person, [rated] in zip(in_order, teams, strict=True)
    }
