"""Ratings in one game title, by the Plackett-Luce model, which takes tables of any size."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce, PlackettLuceRating

from tournaments.rules.order import PersonId

START = 1500
SCALE = 30  # so that a rating difference means about the same as in chess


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
    model = PlackettLuce()
    skills: defaultdict[PersonId, PlackettLuceRating] = defaultdict(model.rating)
    rated: dict[PersonId, Rating] = {}
    for game in games:
        seats = [
            (side, at) for side, at in zip(game.sides, game.places, strict=True) if side and at
        ]
        people = [person for side, _at in seats for person in side]
        # After a merge of duplicates, one person can turn out to have played themselves.
        if len(seats) < 2 or len(set(people)) < len(people):
            continue
        teams = [[skills[person] for person in side] for side, _at in seats]
        after = model.rate(teams, ranks=[at for _side, at in seats])
        for person, skill in zip(people, (skill for team in after for skill in team), strict=True):
            skills[person] = skill
            step = Step(game.id, START + SCALE * (skill.mu - model.mu), SCALE * skill.sigma)
            rated.setdefault(person, Rating([])).history.append(step)
    return rated


def seeding_rating(members: Sequence[PersonId], rated: dict[PersonId, Rating]) -> int | None:
    """An entrant's rating for seeding: the mean of its members', or None if none has played."""
    if not any(person in rated for person in members):
        return None
    each = [rated[person].rating if person in rated else START for person in members]
    return round(sum(each) / len(each))
