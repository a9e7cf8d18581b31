"""The money overview as spreadsheets."""

from collections.abc import Callable, Iterator, Sequence

from tournaments.core.spreadsheets.writing import Cell, Download, spreadsheet
from tournaments.fees.queries.accounts import accounts_in
from tournaments.fees.queries.balances import balances_in, income_of
from tournaments.fees.queries.prizes import prize_lists_in, prizes_of
from tournaments.fees.queries.takings import days_in, ledger_of, takings_on
from tournaments.models import Olympiad

Rows = Iterator[Sequence[Cell]]
EXTENSIONS = ("csv", "xlsx")


def _takings(olympiad: Olympiad) -> Rows:
    yield "Day", "Recorded by", "Method", "Taken", "Refunded", "Net", "Prizes paid"
    ledger = ledger_of(olympiad)
    for day in days_in(ledger):
        for method, official, totals in takings_on(day, ledger).officials:
            amounts = totals.taken, totals.refunded, totals.net, totals.prizes
            yield day.isoformat(), official, method.value, *amounts


def _ledger(olympiad: Olympiad) -> Rows:
    yield (
        *("Day", "Time", "Receipt", "Name", "Kind", "Method"),
        *("Paid in", "Prize paid out", "Event", "Recorded by", "Note"),
    )
    for line in ledger_of(olympiad):
        amounts = (line.amount, None) if line.payment else (None, line.amount)
        yield (
            *(line.at.date().isoformat(), f"{line.at:%H:%M}", line.number, line.name, line.kind),
            *(line.method.value, *amounts, line.event, line.recorded_by, line.note),
        )


def _balances(olympiad: Olympiad) -> Rows:
    yield "Name", "Club", "Concession", "Charged", "Paid", "Owed"
    for _who, name, club, account in balances_in(olympiad, accounts_in(olympiad)):
        concession = "yes" if account.concession else "no"
        yield name, club, concession, account.charged, account.paid, account.owed


def _income(olympiad: Olympiad) -> Rows:
    yield "Name", "Kind", "Number", "Charged"
    events, extras = income_of(olympiad, accounts_in(olympiad).values())
    for kind, rows in (("event", events), ("extra", extras)):
        yield from ((source.name, kind, quantity, charged) for source, quantity, charged in rows)


def _prizes(olympiad: Olympiad) -> Rows:
    yield "Event", "Group", "Final", "Place", "Name", "Won", "Paid", "Due"
    for prize_list, state, shares in prizes_of(prize_lists_in(olympiad)):
        about = prize_list.event.name, str(prize_list.group or ""), "yes" if state.final else "no"
        for share in shares:
            yield *about, share.place, str(share.participant), share.won, share.paid, share.due


SHEETS: dict[str, Callable[[Olympiad], Rows]] = {
    "takings": _takings,
    "ledger": _ledger,
    "balances": _balances,
    "income": _income,
    "prizes": _prizes,
}


def money_file(olympiad: Olympiad, sheet: str, extension: str) -> Download:
    return spreadsheet(olympiad, sheet, extension, SHEETS[sheet](olympiad))
