"""A knockout's bracket, with each seat's points."""

from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from tournaments.core.cache import UNFILTERED, cached
from tournaments.models import Stage
from tournaments.results.queries.stage_results import results_of
from tournaments.rules.bracket import Slot
from tournaments.rules.points import match_points
from tournaments.standings.queries.affected import affected_in


class Bracket(NamedTuple):
    sides: dict[str, list[list[Slot]]]  # each bracket's rounds; empty until one is published
    points: dict[tuple[int, int], Fraction]  # by match and entry, once the match has begun
    affected: list[int]
    overridden: bool = False  # the arbiter chose somebody against the results
    absent: frozenset[tuple[int, int]] = frozenset()  # matches and entries


@cached(UNFILTERED)
def bracket_of(stage: Stage) -> Bracket:
    results, format_ = results_of(stage), stage.format_rules
    if not format_.has_bracket or not results.rounds_seated:
        return Bracket({}, {}, [])
    points = {
        (match.id, entry): won
        for match in results.matches
        if match.games or match.absent
        for entry, won in zip(match.seats, match_points(match, results), strict=True)
    }
    found = (one for one in affected_in(stage.event) if one.stage == stage)
    affected = [match for one in found for match in one.matches]
    no_overrides = replace(results, overrides=frozenset())
    overridden = format_.misplaced_entrants(results) != format_.misplaced_entrants(no_overrides)
    absent = frozenset((match.id, entry) for match in results.matches for entry in match.absent)
    return Bracket(format_.brackets(results), points, affected, overridden, absent)


def branch(rounds: list[list[Slot]], first: list[Slot]) -> list[list[Slot]]:
    """Some slots of the first round and what they lead to, without the bronze match."""
    if len(first) == len(rounds[0]):
        return [[slot for slot in slots if not slot.bronze] for slots in rounds]
    columns = [first]
    for slots in rounds[1:]:
        shown = {slot.slot for slot in columns[-1]}
        fed = (slot for slot in slots if any(line.slot in shown for line in slot.lines))
        columns.append([slot for slot in fed if not slot.bronze])
    return columns
