"""Skill ratings, by OpenSkill's Plackett-Luce model."""

from collections.abc import Mapping, Sequence

from openskill.models import PlackettLuce

from macao_tg.model.standings import Rating, Result

_MODEL = PlackettLuce()
NEWCOMER = Rating(_MODEL.mu, _MODEL.sigma)


def rate(game: Sequence[Result], known: Mapping[int, Rating]) -> dict[int, Rating]:
    """The ratings that one game changes. Nobody gains from another's leaving."""
    game = [result for result in game if not result.by_computer]
    stayers = [result for result in game if not result.has_left]
    changed = _rate_by_place(stayers, known)
    for leaver in (result for result in game if result.has_left):
        # If nobody else was scored, as in a cancelled game, a newcomer stands in for them.
        winners = stayers or [leaver._replace(person_id=0, place=0)]
        mu = _rate_by_place([*winners, leaver], known)[leaver.person_id].mu
        # The deviation stays, since its shrinking would lift the figure that is shown.
        changed[leaver.person_id] = known.get(leaver.person_id, NEWCOMER)._replace(mu=mu)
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
