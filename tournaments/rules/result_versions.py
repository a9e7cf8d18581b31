"""Versions of one game's result. One may tell more than another, such as the record."""

from collections.abc import Iterable
from dataclasses import replace
from functools import reduce
from itertools import combinations

from tournaments.rules.entered_results import DRAW, EnteredResult


def as_told(given: EnteredResult, settled: EnteredResult) -> EnteredResult:
    """A settled slip that remembers if only its winner was named, and nobody else's place."""
    more = given.scores or given.places or any(given.marks) or given.record.strip()
    return settled if more or given.winner == DRAW else replace(settled, winner=given.winner)


def agree(*versions: EnteredResult) -> bool:
    """Whether none of these settled slips contradicts another."""
    return all(_agree(one, other) for one, other in combinations(versions, 2))


def combined(versions: Iterable[EnteredResult]) -> EnteredResult:
    """All that agreeing versions tell. Of two records, the earlier is kept."""
    return reduce(_filled_in, versions, EnteredResult())


def adds_to(saved: EnteredResult, version: EnteredResult) -> bool:
    """Whether an agreeing version tells something of weight that the saved one lacks."""
    return any(
        getattr(version, part) and not getattr(saved, part)
        for part in ("record", "scores", "places", "marks")
    )


def _agree(one: EnteredResult, other: EnteredResult) -> bool:
    told: list[tuple[object, object]] = [(one.scores, other.scores), (_marks(one), _marks(other))]
    if one.winner is None and other.winner is None:
        told.append((one.places, other.places))
    else:
        told.append((_firsts(one), _firsts(other)))
    for key in one.extras.keys() & other.extras.keys():
        told += zip(one.extras[key], other.extras[key], strict=True)
    return all(mine is None or theirs is None or mine == theirs for mine, theirs in told)


def _firsts(version: EnteredResult) -> list[bool] | None:
    return [place == 1 for place in version.places] if version.places else None


def _marks(version: EnteredResult) -> tuple[str, ...] | None:
    """Boxes left unticked tell nothing, but a game's record does."""
    return version.marks if version.marks or (version.record and version.scores) else None


def _filled_in(one: EnteredResult, other: EnteredResult) -> EnteredResult:
    recorded = one if one.record else other
    placed = one if one.places and (one.winner is None or not other.places) else other
    extras = {**other.extras, **one.extras}
    for key in one.extras.keys() & other.extras.keys():
        pairs = zip(one.extras[key], other.extras[key], strict=True)
        extras[key] = tuple(theirs if mine is None else mine for mine, theirs in pairs)
    return EnteredResult(
        scores=one.scores or other.scores,
        places=placed.places,
        extras=extras,
        marks=one.marks or other.marks,
        record=recorded.record,
        record_seats=recorded.record_seats,
        winner=placed.winner,
    )
