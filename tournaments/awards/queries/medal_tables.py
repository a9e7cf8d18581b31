"""Medals counted by person and by country."""

from collections.abc import Iterable
from typing import NamedTuple

from tournaments.awards.queries.medals import EventMedals, Winner
from tournaments.awards.queries.outcomes import State
from tournaments.rules.medals import Medal, medal_table
from tournaments.rules.names import fold


class MedalCount(NamedTuple):
    rank: int
    participant: int | None  # None in the table by country
    name: str
    country: str
    gold: int
    silver: int
    bronze: int
    total: int


def winners_in(
    events: Iterable[EventMedals], group: int | None = None, running: bool = False
) -> list[Winner]:
    """Returns the winners of the overall medals, or of a group's.

    Events under way count only with `running`: after one round, half the field may share the lead.
    """
    return [
        winner
        for _event, state, podiums in events
        if running or state != State.RUNNING
        for podium in podiums
        if (podium.group.pk if podium.group else None) == group
        for winner in podium.winners
    ]


def by_person(winners: Iterable[Winner], top: int | None = None) -> list[MedalCount]:
    won = [((who, *holder), w.medal) for w in winners for who, holder in w.members]
    return _table(won, top)


def by_country(winners: Iterable[Winner], top: int | None = None) -> list[MedalCount]:
    """A team's medal counts once for each country in it, ignoring case and accents."""
    spellings: dict[str, str] = {}
    won = []
    for winner in winners:
        named = [holder.country for _who, holder in winner.members if holder.country]
        countries = {spellings.setdefault(fold(country), country) for country in named}
        won += [((None, country, country), winner.medal) for country in countries]
    return _table(won, top)


def _table(won: list, top: int | None) -> list[MedalCount]:
    """`won` pairs a participant id, name and country with a medal."""
    won.sort(key=lambda line: fold(line[0][1]))
    return [
        MedalCount._make((row.rank, *row.key, row.gold, row.silver, row.bronze, row.total))
        for row in medal_table((key, Medal(medal)) for key, medal in won)
        if top is None or row.rank <= top
    ]
