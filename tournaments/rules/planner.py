"""Suggests a format and a number of rounds for the players, game sets and time available."""

from collections.abc import Sequence
from typing import NamedTuple

from games.messages import _
from tournaments.rules.formats.registry import FORMATS
from tournaments.rules.seating.sizes import LARGEST_TABLE, MOST_ENTRANTS, most_rounds, table_sizes

__all__ = ["Suggestion", "most_rounds", "suggest"]


class _Summary(NamedTuple):
    format: str
    cycles: int
    rounds: int
    waves: int  # sittings in the largest round; over 1 if there are fewer game sets than matches
    minutes: int  # from the first move to the last, with a break between rounds
    fits: bool
    why: str


class Suggestion(_Summary):
    """The further settings are not part of the tuple, which programs unpack into seven."""

    pools = 1
    qualifiers = 0  # from the pools, for a knockout that `rounds` includes
    plate = False


class Plan(NamedTuple):
    """One way in which a format could be played."""

    tables: Sequence[int]  # the number of matches in each round
    why: str
    cycles: int = 1
    last_resort: bool = False  # suggest it after the other formats
    pools: int = 1
    qualifiers: int = 0
    plate: bool = False


class Constraints(NamedTuple):
    """The players, game sets and time that the organiser has. None means no limit."""

    players: int
    table_size: int
    match_minutes: int
    break_minutes: int
    sets: int | None
    minutes_available: int | None

    @property
    def tables(self) -> int:
        """The number of tables needed to seat everyone."""
        return len(table_sizes(self.players, self.table_size))

    def waves(self, tables: int) -> int:
        return -(-tables // self.sets) if self.sets else 1

    def minutes(self, tables: Sequence[int]) -> int:
        breaks = (len(tables) - 1) * self.break_minutes
        return sum(map(self.waves, tables)) * self.match_minutes + breaks

    def fits(self, tables: Sequence[int]) -> bool:
        return self.minutes_available is None or self.minutes(tables) <= self.minutes_available


def suggest(
    players: int,
    table_size: int,
    games_per_match: int,
    game_minutes: int,
    sets: int | None,
    minutes_available: int | None,
    break_minutes: int = 5,
) -> list[Suggestion]:
    """Best first: those that fit, fairest first, then the others, shortest first.

    None stands for enough sets, or no time limit. Raises ValueError, saying what to change.
    """
    constraints = Constraints(
        players, table_size, games_per_match * game_minutes, break_minutes, sets, minutes_available
    )
    _check(constraints, min(games_per_match, game_minutes))
    variants = [one for each in FORMATS.values() for one in (each.with_pools, each.with_plate)]
    formats = [*FORMATS.values(), *filter(None, variants)]
    plans = [(each.key, plan) for each in formats for plan in each.plans(constraints)]
    plans.sort(key=lambda pair: pair[1].last_resort)
    options = [_suggestion(key, plan, constraints) for key, plan in plans]
    return sorted(options, key=lambda option: 0 if option.fits else option.minutes)


def _suggestion(format_: str, plan: Plan, constraints: Constraints) -> Suggestion:
    suggestion = Suggestion(
        format_,
        plan.cycles,
        len(plan.tables),
        constraints.waves(max(plan.tables)),
        constraints.minutes(plan.tables),
        constraints.fits(plan.tables),
        plan.why,
    )
    suggestion.pools, suggestion.qualifiers = plan.pools, plan.qualifiers
    suggestion.plate = plan.plate
    return suggestion


def _check(constraints: Constraints, games_or_minutes: int) -> None:
    if not 2 <= constraints.players <= MOST_ENTRANTS:
        raise ValueError(_("Enter a number of players from 2 to 20,000."))
    if not 2 <= constraints.table_size <= LARGEST_TABLE:
        raise ValueError(_("A table seats from two to ten. Choose one of those sizes."))
    if games_or_minutes < 1:
        raise ValueError(_("A match needs at least one game, and a game at least one minute."))
    if constraints.sets is not None and constraints.sets < 1:
        raise ValueError(_("Enter at least one game set."))
    if min(constraints.break_minutes, constraints.minutes_available or 0) < 0:
        raise ValueError(_("Enter the time available and the breaks as zero minutes or more."))
