"""Comparing and merging reports of one game. One may have more detail, such as the record."""

from collections.abc import Iterable
from dataclasses import replace
from functools import reduce
from itertools import combinations

from tournaments.rules.entered_results import DRAW, EnteredResult


def as_reported(given: EnteredResult, validated: EnteredResult) -> EnteredResult:
    """Return the validated result, keeping `winner` if nothing but the winner was reported."""
    more = given.scores or given.places or any(given.marks) or given.record.strip()
    return validated if more or given.winner == DRAW else replace(validated, winner=given.winner)


def agree(*versions: EnteredResult) -> bool:
    """Return whether no two of these validated results contradict each other."""
    return all(_agree(one, other) for one, other in combinations(versions, 2))


def combined(versions: Iterable[EnteredResult]) -> EnteredResult:
    """Merge versions that agree. If two have a record, the earlier record is kept."""
    return reduce(_merge, versions, EnteredResult())


def adds_to(saved: EnteredResult, version: EnteredResult) -> bool:
    """Return whether an agreeing version adds a record, scores, places or marks."""
    return any(
        getattr(version, part) and not getattr(saved, part)
        for part in ("record", "scores", "places", "marks")
    )


def _agree(one: EnteredResult, other: EnteredResult) -> bool:
    pairs: list[tuple[object, object]] = [(one.scores, other.scores), (_marks(one), _marks(other))]
    if one.winner is None and other.winner is None:
        pairs.append((one.places, other.places))
    else:
        pairs.append((_firsts(one), _firsts(other)))
    for key in one.extras.keys() & other.extras.keys():
        pairs += zip(one.extras[key], other.extras[key], strict=True)
    return all(mine is None or theirs is None or mine == theirs for mine, theirs in pairs)


def _firsts(version: EnteredResult) -> list[bool] | None:
    return [place == 1 for place in version.places] if version.places else None


def _marks(version: EnteredResult) -> tuple[str, ...] | None:
    """Return None if unknown: an unticked box proves nothing, but a record does."""
    return version.marks if version.marks or (version.record and version.scores) else None


def _merge(one: EnteredResult, other: EnteredResult) -> EnteredResult:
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
