"""Players report their own games. A result is saved only once somebody else confirms it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.changes import changing, locked, log
from tournaments.core.errors import Conflict, Refused
from tournaments.core.permissions import LARGEST_ID, Right
from tournaments.hall.queries.slip_codes import match_for_secret
from tournaments.models import Match, User
from tournaments.models.reports import Report
from tournaments.results.queries.matches import MatchDetail, match_detail
from tournaments.results.queries.reports import Claim, ReportedGame, reported_game, version_in
from tournaments.results.services import results
from tournaments.rules.entered_results import EnteredResult
from tournaments.rules.result_versions import agree, as_reported, combined

MOST_PER_GAME = 12


def report_game(
    secret: str, entry: int, number: int, entered: EnteredResult, phone: str = ""
) -> str:
    """Report a game's result, replacing the player's earlier report. Returns the game's `state`.

    A result that agrees with the other players' reports confirms them, and one that differs is a
    dispute. Only an arbiter can add to a result that is already saved.
    """
    with _locked_match(secret) as match:
        case = case_for(match_detail(match), entry, number)
        result = as_reported(entered, results.validated(case.detail, number, entered))
        if not result.places:
            message = _("The record does not lead to a result. Enter the scores as well.")
            raise Refused(message, "record")
        own = case.claim_by(entry)
        if own and own.result and own.result.record and agree(own.result, result):
            result = combined([result, own.result])  # typing the score again loses no record
        if case.has_saved(result):
            _withdraw(case, entry)
        elif _confirms(case, entry, result, phone):
            _save_confirmed(case, entry, result, phone)
        else:
            _add_report(case, entry, result, phone)
        return reported_game(match_detail(match), number).state


def confirm_report(secret: str, entry: int, report: int, phone: str = "") -> None:
    """Confirm another player's report, given its id."""
    with _locked_match(secret) as match:
        row = match.reports.filter(pk=report).first() if report <= LARGEST_ID else None
        if row is None:
            raise Refused(_("This table has no such report."), "report")
        case = case_for(match_detail(match), entry, row.number)
        if entry == row.entry_id:
            raise Refused(_("Another player or an arbiter must confirm your report."))
        if _still_open(case, row) is None:
            return
        if case.disputed:
            raise Conflict(_("This game is disputed, so the arbiter decides it."))
        if case.played:
            raise Conflict(_("This game has a result, so only the arbiter can add to it."))
        if case.needs_another_phone(entry, phone):
            raise Refused(_("In this event, a report must be confirmed on another phone."), "phone")
        _save_confirmed(case, entry, combined(case.versions), phone)


def dispute_game(secret: str, entry: int, number: int, revision: int, phone: str = "") -> None:
    """Disagree with a game's report, or with its result as it was saved at `revision`."""
    with _locked_match(secret) as match:
        case = case_for(match_detail(match), entry, number)
        if revision != case.revision:
            message = _("This game's result has changed in the meantime. Look at it again.")
            raise Conflict(message, {"revision": case.revision})
        if case.state == "out":
            raise Refused(_("Nobody has reported this game yet."))
        if not (case.disputed and case.claim_by(entry)):
            _add_report(case, entry, None, phone)


def withdraw_dispute(secret: str, entry: int, number: int) -> None:
    """Take back one's own side of a dispute. If two seats then agree, their result is saved."""
    with _locked_match(secret) as match:
        case = case_for(match_detail(match), entry, number)
        _withdraw(case, entry)
        left = reported_game(case.detail, number)
        last = left.claims[-1] if left.claims else None
        if last and last.result and _confirms(left, last.entry, last.result, last.phone):
            _save_confirmed(left, last.entry, last.result, last.phone)


def accept_report(actor: User, report: Report, seen: int | None = None) -> None:
    """Save a report as the result, or add it to a saved result that it agrees with.

    `seen` is the game's latest report that the arbiter saw.
    """
    with changing(actor, Right.RUN, report):
        case = reported_game(match_detail(report.match), report.number)
        claim = _still_open(case, report)
        if claim is None:
            return
        _check_seen(case, seen or report.pk)
        if claim.result is None:
            raise Refused(_("This player only disagrees, and has reported no result."))
        result = claim.result
        for version in case.versions:
            if agree(result, version):
                result = combined([result, version])
        text = gettext_noop("{match}, game {number}: confirmed the result that {0} reported.")
        if case.played and agree(case.played.result, result):
            text = gettext_noop("{match}, game {number}: added what {0} reported to the result.")
        _save(actor, case, result)
        _log(actor, case, text, claim.entry)


def dismiss_reports(actor: User, latest: Report) -> None:
    """Dismiss a game's reports, of which this must be the latest. A saved result is kept.

    If that result is disputed, a report with a record that agrees with it stays open.
    """
    with changing(actor, Right.RUN, latest):
        case = reported_game(match_detail(latest.match), latest.number)
        if case.claims:
            _check_seen(case, latest.pk)
            claims = case.objections if case.played and case.disputed else case.claims
            _dismiss(claims)
            text = gettext_noop("{match}, game {number}: dismissed the reports by {all}.")
            _log(actor, case, text, *(claim.entry for claim in claims))


@contextmanager
def _locked_match(secret: str) -> Iterator[Match]:
    match = match_for_secret(secret)
    with locked(match, only=match.round):
        # The round may have closed, or the code been replaced, while this waited for the lock.
        yield match_for_secret(secret)


def case_for(detail: MatchDetail, entry: int, number: int) -> ReportedGame:
    """Return the game, or raise `Refused` if this player cannot report it."""
    case = reported_game(detail, number)
    if not case.counts:
        raise Refused(_("This match has no game %(number)d to report.") % {"number": number})
    if entry not in case.lineup:
        raise Refused(_("Only somebody who plays this game can report it."), "entry")
    return case


def _confirms(case: ReportedGame, entry: int, result: EnteredResult, phone: str) -> bool:
    """Whether this result confirms the other players' reports, so that the game can be saved."""
    others = [claim.result for claim in case.claims_beside(entry)]
    if case.played or not others or None in others or case.needs_another_phone(entry, phone):
        return False
    return agree(result, *filter(None, others))


def _add_report(case: ReportedGame, entry: int, result: EnteredResult | None, phone: str) -> None:
    stored = results.result_as_report(case.detail, result) if result else None
    if stored and result and result.winner is not None:
        stored["winner"] = result.winner
    reports = case.detail.match.reports.filter(number=case.number)
    own = reports.filter(pk__in=[claim.id for claim in case.claims], entry=entry)
    if any(report.result == stored for report in own):
        return
    if reports.count() >= max(MOST_PER_GAME, 3 * len(case.detail.players)):
        raise Refused(_("This game has been reported too often. Take the slip to the desk."))
    reports.filter(entry=entry).update(set_aside=True)
    Report.objects.create(
        match=case.detail.match,
        number=case.number,
        entry_id=entry,
        result=stored,
        revision=case.revision,
        lineup=case.lineup,
        phone=phone,
    )
    text = gettext_noop("{match}, game {number}: {0} reported a result.")
    if result is None:
        text = gettext_noop("{match}, game {number}: {0} disagreed.")
    _log(None, case, text, entry, after=stored and stored | {"record": ""})


def _withdraw(case: ReportedGame, entry: int) -> None:
    if own := [claim for claim in case.objections if claim.entry == entry]:
        _dismiss(own)
        _log(None, case, gettext_noop("{match}, game {number}: {0} withdrew a dispute."), entry)


def _dismiss(claims: Iterable[Claim]) -> None:
    Report.objects.filter(pk__in=[claim.id for claim in claims]).update(set_aside=True)


def _still_open(case: ReportedGame, report: Report) -> Claim | None:
    """The report, or None if what it says is saved already."""
    claim = case.claim(report.pk)
    if claim:
        return claim
    if (version := version_in(report)) and case.has_saved(version):
        return None
    raise Conflict(_("That report no longer stands. Look at the game again."))


def _check_seen(case: ReportedGame, seen: int) -> None:
    if seen < case.claims[-1].id:
        message = _("A player has sent another report in the meantime. Look at it again.")
        raise Conflict(message, {"seen": case.claims[-1].id})


def _save(actor: User | None, case: ReportedGame, result: EnteredResult) -> None:
    detail, number = case.detail, case.number
    named = results.result_from_report(detail, result)
    _dismiss(case.claims)
    results.store(actor, detail, number, results.validated(detail, number, named), case.revision)


def _save_confirmed(case: ReportedGame, entry: int, result: EnteredResult, phone: str) -> None:
    others = case.claims_beside(entry)
    _save(None, case, combined([*(claim.result for claim in others if claim.result), result]))
    text = gettext_noop("{match}, game {number}: {1} confirmed the result that {0} reported.")
    if case.only_phone(entry, phone):
        case.detail.match.games.filter(number=case.number).update(same_phone=True)
        text = gettext_noop(
            "{match}, game {number}: {1} confirmed the result that {0} reported, on the same phone."
        )
    _log(None, case, text, others[0].entry, entry)


def _log(
    actor: User | None, case: ReportedGame, text: str, *entries: int, after: dict | None = None
) -> None:
    match = case.detail.match
    log(actor, match, text, entries=entries, after=after, match=match, number=case.number)
