"""A league's places by current results, and its rule in words."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.awards.queries.outcomes import State, outcome_of, points_in, state_of
from tournaments.core.cache import UNFILTERED, cached
from tournaments.models import Event
from tournaments.models.awards import Title
from tournaments.rules.figures import written
from tournaments.rules.league import LeagueEvent, LeagueRow, Scoring, league_table
from tournaments.standings.queries.progress import progress_of


def league_rows(league: Title, events: Sequence[Event]) -> list[LeagueRow]:
    return _rows(events, league.place_points, str(league.attendance), league.best)


@cached(UNFILTERED, worded=False)
def _rows(
    events: Sequence[Event], place_points: Sequence[str], attendance: str, best: int | None
) -> list[LeagueRow]:
    scoring = Scoring(list(map(Fraction, place_points)), Fraction(attendance), best)
    played = [
        LeagueEvent(event.pk, *outcome_of(event), points_in(event) or {})
        for event in events
        if _counts_yet(event)
    ]
    return league_table(played, scoring)


def _counts_yet(event: Event) -> bool:
    """Until its first round is over, whoever has the bye or a quick win would lead it alone."""
    if (state := state_of(event)) != State.RUNNING:
        return state != State.NO_RESULTS
    progress = progress_of(event)
    return progress.stage.number > 1 or progress.rounds_seated > 1 or not progress.open_matches


def without_points(league: Title, events: Sequence[Event]) -> list[Event]:
    """The events that give this league nothing, since they have places and no points."""
    if league.place_points:
        return []
    return [e for e in events if state_of(e) != State.NO_RESULTS and points_in(e) is None]


def league_rule(league: Title) -> str:
    sentences = [_("Each event gives the points that were won in it.")]
    if league.place_points:
        text = _(
            "Each event gives points by place: %(points)s. A shared place shares them equally."
        )
        points = " – ".join(written(Decimal(one)) for one in league.place_points)
        sentences = [text % {"points": points}]
    if league.attendance:
        sentences.append(_("Coming adds %(points)s.") % {"points": written(league.attendance)})
    if league.best:
        text = ngettext(
            "Only a person's best event counts.",
            "A person's best %(count)d events count.",
            league.best,
        )
        sentences.append(text % {"count": league.best})
    else:
        sentences.append(_("Every event counts."))
    return " ".join([*sentences, _("A tie goes to the most first places, then second places.")])
