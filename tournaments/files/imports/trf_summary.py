"""What the preview of a TRF says about its event and each of its players."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.models import Entry
from tournaments.models.events import BYE_KINDS
from tournaments.rules.figures import written
from tournaments.rules.formats.registry import format_of
from tournaments.rules.points import is_over
from tournaments.rules.seating import planned_rounds
from tournaments.rules.standings import standings
from tournaments.rules.tiebreaks import TIEBREAKS
from tournaments.rules.trf.stage import Report


def event_summary(report: Report) -> str:
    stage, players = report.stage, len(report.players)
    size = ngettext(
        "%(format)s with %(players)d player. Rounds paired: %(seated)d of %(planned)d.",
        "%(format)s with %(players)d players. Rounds paired: %(seated)d of %(planned)d.",
        players,
    ) % {
        "format": _(format_of(stage).name),
        "players": players,
        "seated": stage.rounds_seated,
        "planned": max(planned_rounds(stage), stage.rounds_seated),
    }
    sentences = [size]
    if missing := sum(not is_over(match, stage) for match in stage.matches):
        sentences.append(_("Games without a result: %(count)d.") % {"count": missing})
    tiebreaks = ", ".join(_(TIEBREAKS[key].name) for key in stage.tiebreaks)
    sentences += [
        _("Points for a win, a draw and a loss: %(points)s.") % {"points": report.worths},
        _("Tie-breaks: %(names)s.") % {"names": tiebreaks} if tiebreaks else _("No tie-breaks."),
    ]
    return " ".join(sentences)


def player_summaries(report: Report) -> dict[int, str]:
    """By start number."""
    parts = {}
    for row in standings(report.stage).rows:
        values = {"place": row.rank, "points": written(row.points)}
        parts[row.entry] = [_("place %(place)d, points %(points)s") % values]
        if row.withdrawn:
            status = Entry.Status.DISQUALIFIED if row.disqualified else Entry.Status.WITHDRAWN
            parts[row.entry].append(str(status.label))
    for bye in report.bye_requests:
        values = {"round": bye.round, "kind": str(BYE_KINDS[bye.kind])}
        parts[bye.entry].append(_("bye in round %(round)d: %(kind)s") % values)
    return {start: "; ".join(texts) for start, texts in parts.items()}
