"""Suggests a format and its rounds from the players, the sets and the time at hand."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.messages import _
from tournaments.rules import knockout
from tournaments.rules.results import Format, StageResults
from tournaments.rules.seating.schedules import full_schedule
from tournaments.rules.seating.sizes import (
    LARGEST_TABLE,
    MOST_ENTRANTS,
    most_rounds,
    rounds_to_find_winner,
    swiss_rounds,
    table_sizes,
)

__all__ = ["Suggestion", "most_rounds", "suggest"]

_LONGEST_ALL_PLAY_ALL = 11  # rounds worth suggesting when no time limit is given
_EXTRA_SWISS_ROUNDS = 2


class Suggestion(NamedTuple):
    format: Format
    cycles: int
    rounds: int
    waves: int  # sittings in the fullest round: over 1 when there are fewer sets than matches
    minutes: int  # from the first move to the last, with a break between rounds
    fits: bool
    why: str


class _Day(NamedTuple):
    match_minutes: int
    break_minutes: int
    sets: int | None
    minutes_available: int | None

    def plan(self, format: Format, tables: Sequence[int], why: str, cycles: int = 1) -> Suggestion:
        """`tables` holds the number of matches in each round."""
        waves = [-(-count // self.sets) if self.sets else 1 for count in tables]
        minutes = sum(waves) * self.match_minutes + (len(waves) - 1) * self.break_minutes
        fits = self.minutes_available is None or minutes <= self.minutes_available
        return Suggestion(format, cycles, len(waves), max(waves), minutes, fits, why)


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
    day = _Day(games_per_match * game_minutes, break_minutes, sets, minutes_available)
    _check(players, table_size, min(games_per_match, game_minutes), day)
    tables = len(table_sizes(players, table_size))
    all_play_all = list(_all_play_all(players, table_size, tables, day))
    others = []
    if players > table_size:
        swiss = _swiss(players, table_size, tables, day)
        others = [swiss, _knockout(players, table_size, day)]
        if swiss.rounds < rounds_to_find_winner(players, table_size):
            others.reverse()
    endless = minutes_available is None and all_play_all[-1].rounds > _LONGEST_ALL_PLAY_ALL
    options = others + all_play_all if endless else all_play_all + others
    return sorted(options, key=lambda option: 0 if option.fits else option.minutes)


def _check(players: int, table_size: int, least_play: int, day: _Day) -> None:
    if not 2 <= players <= MOST_ENTRANTS:
        raise ValueError(_("Enter a number of players from 2 to 20,000."))
    if not 2 <= table_size <= LARGEST_TABLE:
        raise ValueError(_("A table seats two, three or four. Choose one of those sizes."))
    if least_play < 1:
        raise ValueError(_("A match needs at least one game, and a game at least one minute."))
    if day.sets is not None and day.sets < 1:
        raise ValueError(_("Enter at least one game set."))
    if min(day.break_minutes, day.minutes_available or 0) < 0:
        raise ValueError(_("Enter the time available and the breaks as zero minutes or more."))


def _all_play_all(players: int, size: int, tables: int, day: _Day) -> Iterator[Suggestion]:
    schedule = full_schedule(players, size)
    rounds = [tables] * schedule.rounds
    why = _("There is time for everyone to meet everyone twice, which evens out the luck.")
    double = day.plan(Format.ROUND_ROBIN, rounds * 2, why, cycles=2)
    if double.fits and day.minutes_available is not None:
        yield double
    why = _("Everyone meets everyone, so no draw is luckier than another.")
    yield day.plan(Format.ROUND_ROBIN, rounds, why)


def _swiss(players: int, size: int, tables: int, day: _Day) -> Suggestion:
    """The longest useful Swiss that fits, or else the shortest that finds a winner."""
    needed, usual = rounds_to_find_winner(players, size), swiss_rounds(players, size)
    longest = usual
    if day.minutes_available is not None:
        longest = max(usual, min(usual + _EXTRA_SWISS_ROUNDS, most_rounds(players, size)))
    enough = _("Everyone plays every round, against others on a similar score.")
    too_few = _("Everyone plays every round, but with so few, expect a tie for first place.")
    for rounds in range(longest, 1, -1):
        option = day.plan(Format.SWISS, [tables] * rounds, enough if rounds >= needed else too_few)
        if option.fits:
            return option
    return day.plan(Format.SWISS, [tables] * needed, enough)


def _knockout(players: int, size: int, day: _Day) -> Suggestion:
    rounds = knockout.bracket(StageResults(Format.KNOCKOUT, range(players), size))
    tables = [sum(not slot.bye for slot in slots) for slots in rounds]
    why = _("The quickest way to one winner, but whoever loses stops playing.")
    return day.plan(Format.KNOCKOUT, tables, why)
