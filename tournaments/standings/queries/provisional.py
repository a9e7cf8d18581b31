"""Why an event's standings are provisional."""

from enum import Enum, auto

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.models import Check, Event, Round
from tournaments.results.queries.reports import disputed_games
from tournaments.standings.queries.affected import affected_in


class Doubt(Enum):
    FLAGGED = auto()
    DISPUTED = auto()
    AFFECTED = auto()

    def __str__(self) -> str:
        return {
            Doubt.FLAGGED: _("A flagged result is waiting for the arbiter."),
            Doubt.DISPUTED: _("A disputed result is waiting for the arbiter."),
            Doubt.AFFECTED: _("A correction has changed who should have gone through."),
        }[self]


def doubts_in(event: Event) -> list[Doubt]:
    """Any of these makes the standings provisional and blocks the medals."""
    flagged = Check.objects.flagged().filter(game__match__round__stage__event=event)
    found = {
        Doubt.FLAGGED: flagged.exists(),
        Doubt.DISPUTED: disputed_games(event),
        Doubt.AFFECTED: affected_in(event),
    }
    return [doubt for doubt, cases in found.items() if cases]


def is_provisional(event: Event) -> bool:
    return bool(doubts_in(event))


def seating_warnings(event: Event, rounds: QuerySet[Round]) -> list[str]:
    """For a seating that follows from the results of these rounds."""
    flagged = Check.objects.flagged().filter(game__match__round__in=rounds).count()
    disputed = [round_ for round_, _match in disputed_games(event)]
    disputes = sum(map(disputed.count, rounds.values_list("id", flat=True))) if disputed else 0
    on_flags = ngettext(
        "This round depends on %(count)d flagged result. Accept or correct it at the desk.",
        "This round depends on %(count)d flagged results. Accept or correct them at the desk.",
        flagged,
    )
    on_disputes = ngettext(
        "This round depends on %(count)d disputed result. Settle it at the desk.",
        "This round depends on %(count)d disputed results. Settle them at the desk.",
        disputes,
    )
    counted = ((on_flags, flagged), (on_disputes, disputes))
    return [text % {"count": count} for text, count in counted if count]
