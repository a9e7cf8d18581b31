"""Ratings in one game title, by the Plackett-Luce model, which takes tables of any size."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from openskill.models import PlackettLuce

from tournaments.rules.order import PersonId

START = 1500
SCALE = 30  # so that a rating difference means about the same as in chess
MODEL = PlackettLuce()

Skill = tuple[float, float]  # the model's mean and standard deviation
UNKNOWN: Skill = MODEL.mu, MODEL.sigma


class RatedGame(NamedTuple):
    id: int  # any id; returned in the history
    sides: Sequence[Sequence[PersonId]]  # the members of each seat's entrant
    places: Sequence[int | None]  # None for a seat that did not play


class Step(NamedTuple):
    game: int
    rating: float  # after that game
    uncertainty: float  # one standard deviation


class Rating(NamedTuple):
    history: list[Step]  # one step for each game, oldest first

    @property
    def rating(self) -> float:
        return self.history[-1].rating

    @property
    def uncertainty(self) -> float:
        return self.history[-1].uncertainty

    @property
    def games(self) -> int:
        return len(self.history)


def ratings(games: Iterable[RatedGame]) -> dict[PersonId, Rating]:
    """The rating of everyone who played, from the games in the order in which they were played."""
    skills: dict[PersonId, Skill] = {}
    rated: dict[PersonId, Rating] = {}
    for game in games:
        seats = [
            (side, at) for side, at in zip(game.sides, game.places, strict=True) if side and at
        ]
        people = [person for side, _at in seats for person in side]
        # After a merge of duplicates, one person can turn out to have played themselves.
        if len(seats) < 2 or len(set(people)) < len(people):
            continue
        before = [(tuple([skills.get(who, UNKNOWN) for who in side]), at) for side, at in seats]
        for person, (mu, sigma) in zip(people, _skills_after(*before), strict=True):
            if person not in skills:
                rated[person] = Rating([])
            skills[person] = mu, sigma
            rated[person].history.append(
                Step(game.id, START + SCALE * (mu - MODEL.mu), SCALE * sigma)
            )
    return rated


@lru_cache(50_000)  # after a new result, nearly every game is rated from the same figures as before
def _skills_after(*seats: tuple[tuple[Skill, ...], int]) -> tuple[Skill, ...]:
    """Each seat is its members' skills and its place. Returns all the members' new skills."""
    teams = [[MODEL.rating(*skill) for skill in team] for team, _place in seats]
    after = MODEL.rate(teams, ranks=[place for _team, place in seats])
    return tuple((one.mu, one.sigma) for team in after for one in team)


def seeding_rating(members: Sequence[PersonId], rated: dict[PersonId, Rating]) -> int | None:
    """An entrant's rating for seeding: the mean of its members', or None if none has played."""
    if not any(person in rated for person in members):
        return None
    each = [rated[person].rating if person in rated else START for person in members]
    return round(sum(each) / len(each))
