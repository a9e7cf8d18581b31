"""Players report their own games. A result is saved only once somebody else confirms it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.record import rename_players
from tournaments.errors import Conflict, Refused
from tournaments.models import Match, User
from tournaments.models.reports import Report
from tournaments.queries.matches import MatchCard, card_of
from tournaments.queries.reports import Case, Claim, case_of
from tournaments.queries.rights import LARGEST_ID, Right
from tournaments.queries.slip_codes import match_behind
from tournaments.rules.slips import Slip
from tournaments.services.changes import changing, locked, log
from tournaments.services.results import for_the_log, settled, store

MOST_PER_GAME = 12


def report_game(secret: str, entry: int, number: int, slip: Slip) -> str:
    """Say how a game ended, in place of one's own earlier report. Answers with its `Case.state`.

    Repeating another seat's report confirms it; anything else beside it is a dispute.
    """
    with _at_the_table(secret) as match:
        case = case_for(card_of(match), entry, number)
        result = settled(case.card, number, slip)
        if not result.places:
            message = _("The record does not lead to a result. Enter the scores as well.")
            raise Refused(message, "record")
        if case.played and _agree(case.played.result, result):
            return case.state
        first = case.claims[0] if case.state == "reported" else None
        if first and first.result and first.entry != entry and _agree(first.result, result):
            fuller = max(first.result, result, key=lambda r: (bool(r.record), len(r.extras)))
            _save(None, case, first._replace(result=fuller))
            _log_confirmation(case, first, entry)
        else:
            _file(case, entry, result)
        return case_of(card_of(match), number).state


def confirm_report(secret: str, entry: int, report: int) -> None:
    """Confirm the very report that was seen, from another seat."""
    with _at_the_table(secret) as match:
        row = match.reports.filter(pk=report).first() if report <= LARGEST_ID else None
        if row is None:
            raise Refused(_("This table has no such report."), "report")
        case = case_for(card_of(match), entry, row.number)
        if entry == row.entry_id:
            raise Refused(
                _("Another player at the table, or an arbiter, must confirm your report.")
            )
        claim = _still_open(case, row)
        if claim is None:
            return
        if case.disputed:
            raise Conflict(_("This game is disputed, so the arbiter decides it."))
        _save(None, case, claim)
        _log_confirmation(case, claim, entry)


def dispute_game(secret: str, entry: int, number: int, revision: int) -> None:
    """Disagree with a game's report, or with its result as it was saved at `revision`."""
    with _at_the_table(secret) as match:
        case = case_for(card_of(match), entry, number)
        if revision != case.revision:
            message = _("This game's result has changed in the meantime. Look at it again.")
            raise Conflict(message, {"revision": case.revision})
        if case.state == "out":
            raise Refused(_("Nobody has reported this game yet."))
        if not (case.disputed and any(claim.entry == entry for claim in case.claims)):
            _file(case, entry, None)


def accept_report(actor: User, report: Report, seen: int | None = None) -> None:
    """Save a report as the result. `seen` is the game's latest report that the arbiter saw."""
    with changing(actor, Right.RUN, report):
        case = case_of(card_of(report.match), report.number)
        claim = _still_open(case, report)
        if claim is None:
            return
        _check_seen(case, seen or report.pk)
        if claim.result is None:
            raise Refused(_("This player only disagrees, and has reported no result."))
        _save(actor, case, claim)
        text = gettext_noop("{match}, game {number}: confirmed the result that {0} reported.")
        _log(actor, case, text, claim.entry)


def dismiss_reports(actor: User, latest: Report) -> None:
    """Set aside a game's reports, of which this is the latest. A saved result stands."""
    with changing(actor, Right.RUN, latest):
        case = case_of(card_of(latest.match), latest.number)
        if case.claims:
            _check_seen(case, latest.pk)
            Report.objects.filter(pk__in=[claim.id for claim in case.claims]).update(set_aside=True)
            text = gettext_noop("{match}, game {number}: set aside the reports by {all}.")
            _log(actor, case, text, *(claim.entry for claim in case.claims))


@contextmanager
def _at_the_table(secret: str) -> Iterator[Match]:
    match = match_behind(secret)
    with locked(match, only=match.round):
        # The round may have closed, or the code been replaced, while this waited for the lock.
        yield match_behind(secret)


def case_for(card: MatchCard, entry: int, number: int) -> Case:
    """The game, if this player may speak for it."""
    case = case_of(card, number)
    if not case.counts:
        raise Refused(_("This match has no game %(number)d to report.") % {"number": number})
    if entry not in case.lineup:
        raise Refused(_("Only somebody who plays this game can speak for it."), "entry")
    return case


def _agree(one: Slip, other: Slip) -> bool:
    """The same outcome. One may tell more than the other, such as the record."""
    columns = one.extras.keys() & other.extras.keys()
    return (one.scores, one.places, one.marks) == (other.scores, other.places, other.marks) and all(
        one.extras[key] == other.extras[key] for key in columns
    )


def _file(case: Case, entry: int, result: Slip | None) -> None:
    stored = for_the_log(result) if result else None
    reports = case.card.match.reports.filter(number=case.number)
    own = reports.filter(pk__in=[claim.id for claim in case.claims], entry=entry)
    if any(report.result == stored for report in own):
        return
    if reports.count() >= MOST_PER_GAME:
        raise Refused(_("This game has been reported too often. Take the slip to the desk."))
    reports.filter(entry=entry).update(set_aside=True)
    Report.objects.create(
        match=case.card.match,
        number=case.number,
        entry_id=entry,
        result=stored,
        revision=case.revision,
        lineup=case.lineup,
    )
    text = gettext_noop("{match}, game {number}: {0} reported a result.")
    if result is None:
        text = gettext_noop("{match}, game {number}: {0} disagreed.")
    _log(None, case, text, entry, after=stored and stored | {"record": ""})


def _still_open(case: Case, report: Report) -> Claim | None:
    """The report, or None if what it says is saved already."""
    claim = case.claim(report.pk)
    if claim:
        return claim
    if case.played and report.result and _agree(case.played.result, Slip.from_json(report.result)):
        return None
    raise Conflict(_("That report no longer stands. Look at the game again."))


def _check_seen(case: Case, seen: int) -> None:
    if seen < case.claims[-1].id:
        message = _("A player has said more about this game in the meantime. Look at it again.")
        raise Conflict(message, {"seen": case.claims[-1].id})


def _save(actor: User | None, case: Case, claim: Claim) -> None:
    card, result = case.card, claim.result or Slip()
    names = {index: card.names[seat] for index, seat in enumerate(result.record_seats)}
    named = replace(result, record=rename_players(result.record, names))
    store(actor, card, case.number, settled(card, case.number, named), case.revision)


def _log_confirmation(case: Case, claim: Claim, entry: int) -> None:
    text = gettext_noop("{match}, game {number}: {1} confirmed the result that {0} reported.")
    _log(None, case, text, claim.entry, entry)


def _log(
    actor: User | None, case: Case, text: str, *entries: int, after: dict | None = None
) -> None:
    match = case.card.match
    log(actor, match, text, entries=entries, after=after, match=match, number=case.number)
