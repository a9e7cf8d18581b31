"""Taking a round back, and putting a knockout right after a correction."""

from dataclasses import replace

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from tournaments.errors import Conflict, Refused
from tournaments.models import Game, Match, Round, Seat, Stage, User
from tournaments.queries.matches import cards_of
from tournaments.queries.progress import last_round, later_stage_seated
from tournaments.queries.rights import Right
from tournaments.queries.stages import results_of, takes_newcomers
from tournaments.rules import knockout
from tournaments.rules.results import Format
from tournaments.rules.seating.plan import Seating
from tournaments.services.changes import changing, log
from tournaments.services.results import for_the_log
from tournaments.services.seating import Seater, write_seats
from tournaments.services.tables import hand_out_tables
from tournaments.services.ties import lapse_rulings

_AT_A_TIME = 500


def results_in(matches: QuerySet[Match]) -> int:
    """The games entered at these matches."""
    games = Game.objects.filter(match__in=matches)
    return games.filter(Q(scores__isnull=False) | ~Q(record="")).distinct().count()


def take_back(actor: User, round_: Round, results: int = 0) -> None:
    """Remove the event's last round, or discard a draft.

    `results` is how many the arbiter was warned of, so that none goes unnoticed.
    """
    with changing(actor, Right.RUN, round_):
        last = last_round(round_.stage.event)
        if last != round_:
            message = _("Only the last round can be taken back, and that is %(round)s.")
            raise Refused(message % {"round": last})
        _check_warned(results_in(round_.matches.all()), results)
        _remove_round(actor, round_)


class Repair:
    """What it takes for a knockout to follow from its results again.

    In the first round that is affected, the wrong matches are seated again and the others stay.
    Later rounds go, as they must wait for the new matches.
    """

    def __init__(self, stage: Stage) -> None:
        results = results_of(stage)
        affected = set(knockout.affected(results) if results.format == Format.KNOCKOUT else ())
        if not affected:
            raise Refused(
                _("Every match follows from the results before it: nothing to put right.")
            )
        if later_stage_seated(stage):
            raise Refused(_("A later stage has been seated. Take its rounds back first."))
        number = min(match.round for match in results.matches if match.id in affected)
        before = replace(
            results,
            rounds_seated=number - 1,
            matches=[match for match in results.matches if match.round < number],
            byes=[bye for bye in results.byes if bye.round < number],
        )
        due = Seater(stage, before).automatically()
        wanted = {(frozenset(table.seats), table.bronze): table for table in due.tables}
        wrong = [
            match.id
            for match in results.matches
            if match.round == number
            and wanted.pop((frozenset(match.seats), match.bronze), None) is None
        ]
        self.round = stage.rounds.get(number=number)
        self.wrong = self.round.matches.filter(pk__in=wrong)
        self.seating = Seating(list(wanted.values()), due.byes)
        self.later = list(stage.rounds.filter(number__gt=number))
        self.results = results_in(Match.objects.filter(Q(pk__in=wrong) | Q(round__in=self.later)))


def repair_knockout(actor: User, stage: Stage, results: int = 0) -> None:
    with changing(actor, Right.RUN, stage):
        repair = Repair(stage)
        _check_warned(repair.results, results)
        for round_ in reversed(repair.later):
            _remove_round(actor, round_)
        _log_results(actor, stage, repair.wrong)
        freed = list(repair.wrong.exclude(table=None).values_list("table", flat=True))
        repair.wrong.delete()
        repair.round.seats.filter(match=None).delete()
        reused = iter(freed if stage.event.sets is None else ())
        write_seats(
            repair.round, repair.seating, [next(reused, None) for _t in repair.seating.tables]
        )
        repair.round.warnings = []
        repair.round.save(update_fields=["warnings"])
        lapse_rulings(actor, stage)
        hand_out_tables(stage)
        text = gettext_noop("{round}: seated again the matches that a correction had upset.")
        log(actor, stage, text, round=repair.round)


def _check_warned(held: int, seen: int) -> None:
    if held and held != seen:
        message = ngettext(
            "This would remove %(count)d result, which would then be only in the log. Confirm it.",
            "This would remove %(count)d results, which would then be only in the log. Confirm it.",
            held,
        )
        raise Conflict(message % {"count": held}, {"results": held})


def _remove_round(actor: User, round_: Round) -> None:
    stage = round_.stage
    text = gettext_noop("Discarded the draft of {round}.")
    if round_.published:
        text = gettext_noop("Took back {round}.")
        _log_results(actor, stage, round_.matches.all())
        lapse_rulings(actor, stage)
    log(actor, stage, text, round=round_)
    Round.objects.filter(pk=round_.pk).delete()
    # Those who came in with this round are newcomers again.
    if round_.number == 1 or takes_newcomers(stage, started=True):
        seated = Seat.objects.filter(round__stage=stage).values("entry_id")
        stage.starters.exclude(entry__in=seated).delete()
    hand_out_tables(stage)


def _log_results(actor: User, stage: Stage, matches: QuerySet[Match]) -> None:
    played = matches.filter(games__isnull=False).distinct().select_related("round__stage")
    listed = list(played.order_by("id"))
    text = gettext_noop("{match}, game {number} ({all}): the result was taken back.")
    for start in range(0, len(listed), _AT_A_TIME):
        for card in cards_of(stage, listed[start : start + _AT_A_TIME]):
            for game in card.games:
                log(
                    actor,
                    stage,
                    text,
                    entries=card.result.seats,
                    before=for_the_log(game.result),
                    match=card.match,
                    number=game.game.number,
                )
