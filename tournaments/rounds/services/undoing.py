"""Taking a round back."""

from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from tournaments.core.changes import changing, log
from tournaments.core.errors import Conflict, Refused
from tournaments.core.permissions import Right
from tournaments.models import Match, Round, Seat, Stage, User
from tournaments.results.queries.matches import match_details
from tournaments.results.queries.stage_results import takes_newcomers
from tournaments.results.services import rechecks
from tournaments.results.services.results import result_for_log
from tournaments.results.services.tables import hand_out_tables
from tournaments.rounds.queries.losses import Losses, losses_with
from tournaments.rounds.services import drop_in
from tournaments.standings.queries.progress import last_round
from tournaments.standings.services.ties import lapse_rulings

_AT_A_TIME = 500


def take_back(actor: User, round_: Round, results: int = 0, others: int | None = None) -> None:
    """Remove the event's last round, or discard a draft.

    `results` and `others` are the `Losses` that the arbiter was warned of.
    """
    with changing(actor, Right.RUN, round_):
        event = round_.stage.event
        last = last_round(event)
        if last != round_:
            message = _("Only the last round can be taken back, and that is %(round)s.")
            raise Refused(message % {"round": last})
        check_warned(losses_with(event, round_.matches.all()), results, others)
        remove_round(actor, round_)


def check_warned(losses: Losses, results: int, others: int | None) -> None:
    if losses.results and losses.results != results:
        message = ngettext(
            "This would remove %(count)d result, which would then be only in the log. Confirm it.",
            "This would remove %(count)d results, which would then be only in the log. Confirm it.",
            losses.results,
        )
        raise Conflict(message % {"count": losses.results}, {"results": losses.results})
    if losses.others and others not in (None, losses.others):
        message = _("This would now remove %(losses)s. Confirm it.")
        listed = ", ".join(losses.descriptions())
        raise Conflict(message % {"losses": listed}, {"others": losses.others})


def remove_round(actor: User, round_: Round) -> None:
    stage = round_.stage
    text = gettext_noop("Discarded the draft of {round}.")
    if round_.published:
        text = gettext_noop("Took back {round}.")
        before_removing(actor, stage, round_.matches.all())
        lapse_rulings(actor, stage)
    log(actor, stage, text, round=round_)
    seated_in_it = list(round_.seats.values_list("entry_id", flat=True))
    Round.objects.filter(pk=round_.pk).delete()
    if round_.published and stage.format_rules.seats_the_free:
        drop_in.after_taking_back(stage, seated_in_it)
    # Those who came in with this round are newcomers again.
    if round_.number == 1 or takes_newcomers(stage, started=True):
        seated = Seat.objects.filter(round__stage=stage).values("entry_id")
        stage.starters.exclude(entry__in=seated).delete()
    hand_out_tables(stage)


def before_removing(actor: User, stage: Stage, matches: QuerySet[Match]) -> None:
    """Copy these matches' forfeits and results to the log, and recheck repeated records."""
    rechecks.before_removing(stage.event, matches)
    if out := stage.starters.exclude(went_out=None).order_by("went_out"):
        text = gettext_noop("The order of going out was taken back: {all}.")
        log(actor, stage, text, entries=[one.entry_id for one in out])
    absent = Seat.objects.filter(match__in=matches, absent=True).order_by("match_id", "position")
    for seat in absent.select_related("match__round__stage"):
        text = gettext_noop("{match}: the forfeit by {0} was taken back.")
        log(actor, stage, text, entries=[seat.entry_id], match=seat.match)
    with_games = matches.filter(games__isnull=False).distinct().select_related("round__stage")
    listed = list(with_games.order_by("id"))
    text = gettext_noop("{match}, game {number} ({all}): the result was taken back.")
    for start in range(0, len(listed), _AT_A_TIME):
        for detail in match_details(stage, listed[start : start + _AT_A_TIME]):
            about: dict[str, Any] = {"entries": detail.result.seats, "match": detail.match}
            for played in detail.games:
                before = result_for_log(played.result)
                log(actor, stage, text, before=before, number=played.game.number, **about)
