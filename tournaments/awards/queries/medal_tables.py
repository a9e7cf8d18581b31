"""Medals counted by person and by country."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from tournaments.awards.queries.medals import EventMedals, Winner
from tournaments.awards.queries.outcomes import State
from tournaments.rules.countries import country_code, country_key, proper_name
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
    code: str = ""  # in the table by country, if the country is recognised
    ranked: bool = True  # False for the last row by country: those who have none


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


def by_country(
    winners: Iterable[Winner], top: int | None = None, joins_uk: bool = False
) -> list[MedalCount]:
    """A team's medal counts once for each country in it, and in the last row if it has none."""
    names: dict[str, str] = {}
    won, without_country = [], []
    for winner in winners:
        countries = {
            names.setdefault(
                country_key(text, joins_uk), proper_name(text, joins_uk, get_language())
            )
            for _who, holder in winner.members
            if (text := holder.country)
        }
        won += [((None, country, country), winner.medal) for country in countries]
        if not countries:
            without_country.append(((None, _("No country"), ""), winner.medal))
    rows = [row._replace(code=country_code(row.country)) for row in _table(won, top)]
    # The API promises a number as every row's rank.
    last = [row._replace(rank=len(rows) + 1, ranked=False) for row in _table(without_country, None)]
    return rows + last


def _table(won: list, top: int | None) -> list[MedalCount]:
    """`won` pairs a participant id, name and country with a medal."""
    won.sort(key=lambda line: fold(line[0][1]))
    return [
        MedalCount(row.rank, who, name, country, row.gold, row.silver, row.bronze, row.total)
        for row in medal_table((key, Medal(medal)) for key, medal in won)
        if top is None or row.rank <= top
        for who, name, country in [row.key]
    ]
