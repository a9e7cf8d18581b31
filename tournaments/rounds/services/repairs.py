"""Repairing a stage, or letting it stand, after a correction changes who goes through."""

from dataclasses import replace

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.changes import changing, log, reason_given
from tournaments.core.errors import Conflict, Refused
from tournaments.core.permissions import Right
from tournaments.models import Event, Match, Stage, User
from tournaments.results.queries.stage_results import results_of
from tournaments.results.services.tables import TableNumbers, hand_out_tables
from tournaments.rounds.queries.losses import losses_with
from tournaments.rounds.services.seating import Seater, override, write_seats
from tournaments.rounds.services.undoing import before_removing, check_warned, remove_round
from tournaments.rules.seating import Seating, Table, planned_rounds
from tournaments.standings.queries import affected
from tournaments.standings.queries.progress import check_no_later_stage
from tournaments.standings.services.ties import lapse_rulings


def let_stand(actor: User, event: Event, reason: str, seen: str = "") -> None:
    """Keep the matches as they were seated. `seen` is the fingerprint that the page showed."""
    with changing(actor, Right.RUN, event):
        reason, stages = reason_given(reason), affected.affected_in(event)
        if stages and seen not in ("", affected.affected_seen(stages)):
            raise Conflict(_("Another correction has come in meanwhile. Look at it again."))
        for found in stages:
            _check_results_are_in(found)
            for round_ in found.stage.rounds.filter(number__in=found.entries):
                entries = sorted(found.entries[round_.number])
                override(round_, entries)
                text = gettext_noop(
                    "{round}: let the seating stand, though a correction concerns {all}. {reason}"
                )
                log(actor, event, text, entries=entries, round=round_, reason=reason)


class Repair:
    """A plan to make a stage's matches agree with the corrected results.

    In the first affected round, the wrong matches are seated again and the others are kept.
    Later rounds are deleted, because they depend on the new matches.
    """

    def __init__(self, stage: Stage) -> None:
        found = affected.affected_stage(stage)
        if found is None:
            raise Refused(_("Every match follows from the earlier results: nothing to repair."))
        check_no_later_stage(stage)
        _check_results_are_in(found)
        number, results = found.first_round, results_of(stage)
        before = replace(
            results,
            rounds_seated=number - 1,
            matches=[match for match in results.matches if match.round < number],
            byes=[bye for bye in results.byes if bye.round < number],
        )
        self.seater = Seater(stage, before)
        # Forfeits can leave a knockout with nobody to play its last round.
        self.needed = number == 1 or planned_rounds(before) >= number
        self.seating = self.seater.automatically() if self.needed else Seating([])
        wanted = {(frozenset(table.seats), table.bronze): table for table in self.seating.tables}
        self.kept: dict[int, Table] = {
            match.id: table
            for match in results.matches
            if match.round == number
            and (table := wanted.pop((frozenset(match.seats), match.bronze), None))
        }
        self.new = list(wanted.values())
        self.round = stage.rounds.get(number=number)
        self.wrong = self.round.matches.exclude(pk__in=self.kept)
        self.later = list(stage.rounds.filter(number__gte=number + self.needed))
        going = Match.objects.filter(Q(pk__in=self.wrong) | Q(round__in=self.later))
        self.losses = losses_with(stage.event, going)


def repair_stage(actor: User, stage: Stage, results: int = 0, others: int | None = None) -> None:
    """`results` and `others` are the `Losses` that the arbiter was warned of."""
    with changing(actor, Right.RUN, stage):
        repair = Repair(stage)
        check_warned(repair.losses, results, others)
        for round_ in reversed(repair.later):
            remove_round(actor, round_)
        if repair.needed:
            _seat_again(actor, stage, repair)


def _seat_again(actor: User, stage: Stage, repair: Repair) -> None:
    round_, seater = repair.round, repair.seater
    before_removing(actor, stage, repair.wrong)
    freed = [number for number in repair.wrong.values_list("table", flat=True) if number]
    repair.wrong.delete()
    round_.seats.filter(match=None).delete()
    round_.overrides.all().delete()
    lapse_rulings(actor, stage)
    seater.enrol(repair.seating)
    kept = [Match(pk=pk, slot=t.slot, bracket=t.bracket) for pk, t in repair.kept.items()]
    Match.objects.bulk_update(kept, ["slot", "bracket"], 500)
    source = TableNumbers(round_)
    reused = (number for number in freed if stage.event.sets is None and not source.is_held(number))
    numbers = [next(reused, None) for _table in repair.new]
    write_seats(round_, Seating(repair.new, repair.seating.byes), numbers)
    override(round_, seater.departures(repair.seating))
    round_.warnings, round_.closed = [], False
    round_.save(update_fields=["warnings", "closed"])
    hand_out_tables(stage)
    text = gettext_noop("{round}: replaced the matches that a correction affected.")
    log(actor, stage, text, round=round_)


def _check_results_are_in(found: affected.Affected) -> None:
    if match := found.awaited():
        raise Refused(
            _("%(match)s is unfinished again. Enter its result first.") % {"match": match}
        )
