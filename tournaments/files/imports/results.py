"""Importing the results of published matches."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.changes import log
from tournaments.core.errors import Refused
from tournaments.core.permissions import Right
from tournaments.files.batches import match_details_in, published_rounds
from tournaments.files.imports.base import Importer
from tournaments.files.imports.named_entries import NamedEntries
from tournaments.files.imports.plan import Action, Plan, Step
from tournaments.files.imports.result_columns import shape_for, with_rounds
from tournaments.files.imports.result_lines import ABSENT, Report, Reports
from tournaments.files.imports.seated import Place, Seated
from tournaments.files.imports.table import Line
from tournaments.files.imports.values import whole_number
from tournaments.models import Event, User
from tournaments.results.queries.matches import MatchDetail
from tournaments.results.queries.stage_results import settings_of
from tournaments.results.services import results
from tournaments.results.services.first_results import FirstResults, is_first_result
from tournaments.rules.entered_results import DRAW, EnteredResult, details, has_won, summary
from tournaments.rules.figures import with_thousands
from tournaments.rules.points import games_due
from tournaments.rules.results import GameResult

# Other results wait while they are written.
MAX_CHANGES = 2_000


class Row(NamedTuple):
    line: Line
    report: Report
    seats: dict[int, int]  # the seat of each position in the line
    winner: int | None  # a seat
    game: int | None


class ResultsImporter(Importer):
    right, kind = Right.RUN, "results"
    changes_people = False
    updates_need_preview = True

    def __init__(self, actor: User, row: Event) -> None:
        super().__init__(actor, row)
        self.shape = shape_for(row.engine)

    def fill_plan(self, plan: Plan) -> None:
        self.writes: dict[int, list[Callable[[], object]]] = defaultdict(list)  # by match
        self.first_results = FirstResults(self.actor, self.row)
        rows = self._by_match(plan)
        seated = (
            detail for each in published_rounds(self.row) for detail in match_details_in(each, rows)
        )
        for detail in seated:
            done: dict[int, int] = {}  # the line of each game
            for row in sorted(rows[detail.match.pk], key=_in_order_of_play):
                with plan.at(row.line):
                    detail = self._forfeit(plan, detail, row)
                    if row.report.has_result:
                        detail = self._game(plan, detail, row, done)
        plan.steps.sort(key=lambda step: step.line or 0)
        if sum(map(len, self.writes.values())) + len(self.first_results) > MAX_CHANGES:
            message = _("One file can save %(most)s results at most. Split it up.")
            raise Refused(message % {"most": with_thousands(MAX_CHANGES)}, "file")

    def version(self) -> object:
        return list(Event.objects.filter(pk=self.row.pk).values_list("token", "olympiad__token"))

    def finish(self, plan: Plan) -> None:
        if not plan.changes:
            return
        self.named.remember_answers()
        self.first_results.save()
        for write in chain(*self.writes.values()):
            write()
        text = gettext_noop("Imported results: {created} added, {updated} corrected.")
        log(self.actor, self.row, text, **plan.counts)

    def _by_match(self, plan: Plan) -> dict[int, list[Row]]:
        event, seated = self.row, Seated(self.row)
        lines = with_rounds(plan.lines(), plan.table)
        if not seated.by_entry:
            raise Refused(_("No round has been published. Publish one, then import its results."))
        named = self.named = NamedEntries(event, plan, lines)
        reports = Reports(event.engine, event.options, lines, plan.table.choices)
        rows, rounds, unpaired = defaultdict(list), set(), []
        for line in lines:
            with plan.at(line):
                report = reports.read(line)
                if not (report.has_result or report.notes or report.bye):
                    continue  # not played yet
                if report.unpaired:
                    unpaired.append((line, report.names[0]))
                    continue
                entries = {at: named.entry(name, line) for at, name in report.names.items()}
                place = seated.find(line, entries, report.bye)
                if place.match:
                    seats, winner = _seats(place, entries), _winner(report, place, named, line)
                    game = whole_number(line.get("game"))
                    rows[place.match].append(Row(line, report, seats, winner, game))
                    rounds.add((place.stage, place.round))
        for line, name in unpaired:
            with plan.at(line):
                _check_unpaired(plan, line, name, _places_of(name, named, seated), rounds)
        return rows

    def _forfeit(self, plan: Plan, detail: MatchDetail, row: Row) -> MatchDetail:
        notes = _in_seat_order(row, row.report.notes) or ()
        absent = {detail.result.seats[seat] for seat, note in enumerate(notes) if note == ABSENT}
        if not absent or (row.report.has_result and detail.played(row.game or 1)):
            return detail
        if absent <= detail.result.absent:
            if not row.report.has_result:
                plan.steps.append(Step(row.line.number, Action.UNCHANGED, _subject(detail)))
            return detail
        if not detail.has_games_left:
            raise Refused(_("This match has a result. Clear it first if it was forfeited."))
        absent |= detail.result.absent
        names = ", ".join(p.entrant.name for p in detail.players if p.entrant.id in absent)
        after = _("forfeit by %(names)s") % {"names": names}
        plan.steps.append(Step(row.line.number, Action.CREATED, _subject(detail), "", after))
        write = partial(results.set_absent, self.actor, detail.match, absent)
        self.writes[detail.match.pk].append(write)
        players = [player._replace(absent=player.entrant.id in absent) for player in detail.players]
        return _after_saving(replace(detail, players=players), absent=frozenset(absent))

    def _game(self, plan: Plan, detail: MatchDetail, row: Row, done: dict[int, int]) -> MatchDetail:
        number = len(done) + 1 if row.game is None else row.game
        if number in done or (row.game is None and number > detail.due):
            message = _("Line %(line)d is about the same game.")
            raise Refused(message % {"line": done.get(number) or done[detail.due]})
        done[number] = row.line.number
        subject, played = _subject(detail, number), detail.played(number)
        entered = _entered(row, detail, number)
        if played and _agrees(entered, played.result):
            plan.steps.append(Step(row.line.number, Action.UNCHANGED, subject))
            return detail
        if played and row.game is None and detail.due > 1:
            message = _("Game %(number)d has another result. Add a Game column to say which game.")
            raise Refused(message % {"number": number})
        # A correction keeps the record, so that the check can flag a difference between the two.
        record = played.result.record if played else ""
        result = results.validated(detail, number, replace(entered, record=record))
        revision = played.game.revision if played else None
        action, before = (Action.UPDATED, _text(played.result)) if played else (Action.CREATED, "")
        plan.steps.append(Step(row.line.number, action, subject, before, _text(result), revision))
        # These are saved first, so none may follow another kind of write to its match.
        if detail.match.pk not in self.writes and is_first_result(detail, number, result):
            self.first_results.add(detail, number, result)
        else:
            write = partial(results.store, self.actor, detail, number, result, revision)
            self.writes[detail.match.pk].append(write)
        others = [game for game in detail.result.games if game.number != number]
        games = [*others, GameResult(number, result.places or (), result.scores)]
        return _after_saving(detail, games=tuple(sorted(games, key=lambda game: game.number)))


def _places_of(name: str, named: NamedEntries, seated: Seated) -> list[Place]:
    try:
        return seated.by_entry.get(named.entry(name), [])
    except Refused:
        return []  # a program also lists those who never came


def _check_unpaired(
    plan: Plan, line: Line, name: str, places: list[Place], rounds: set[tuple[int, int]]
) -> None:
    """Refuses "not paired" for someone at a table. `rounds` are those of the file's games."""
    stage, round_ = (whole_number(line.get(key)) for key in ("stage", "round"))
    meant = [one for one in rounds if stage in (None, one[0]) and round_ in (None, one[1])]
    if len(meant) == 1:
        stage, round_ = meant[0]
    if round_ is None:
        return
    places = [place for place in places if stage in (None, place.stage) and place.round == round_]
    if places and all(place.match for place in places):
        message = _("%(name)s is not paired in the file, but has a table in round %(round)d.")
        raise Refused(message % {"name": name, "round": round_})
    if not places and re.search(r"[1-9½]", line.get("result")):
        message = _("Line %(line)d gives points to %(name)s, who has no bye in that round here.")
        plan.warnings.append(message % {"line": line.number, "name": name})


def _in_order_of_play(row: Row) -> tuple[bool, int]:
    """A forfeit without a result sorts last, because it applies to the remaining games."""
    return not row.report.has_result, row.game or 0


def _after_saving(detail: MatchDetail, **changes: Any) -> MatchDetail:
    """Returns the match as it will be after saving. A tied knockout match needs another game."""
    result = detail.result._replace(**changes)
    due = games_due(result, settings_of(detail.match.round.stage))
    return replace(detail, result=result, due=due)


def _seats(place: Place, entries: Mapping[int, int]) -> dict[int, int]:
    """Maps the line's positions to seats. One unnamed player gets the remaining seat."""
    if not entries:
        return {seat: seat for seat in range(len(place.entries))}
    seats = {at: place.entries.index(entry) for at, entry in entries.items()}
    left = set(range(len(place.entries))) - set(seats.values())
    if len(left) == 1:
        seats[min(set(range(len(place.entries))) - set(seats))] = left.pop()
    if left:
        message = _("Name all %(count)d players at this table.")
        raise Refused(message % {"count": len(place.entries)})
    return seats


def _winner(report: Report, place: Place, named: NamedEntries, line: Line) -> int | None:
    if not report.winner:
        return None
    if (entry := named.entry(report.winner, line)) not in place.entries:
        raise Refused(_("The winner, %(name)s, is not at this table.") % {"name": report.winner})
    return place.entries.index(entry)


def _in_seat_order(row: Row, values: Mapping[int, Any]) -> tuple | None:
    if not values.keys() <= row.seats.keys():
        raise Refused(_("It has values for more players than sit at this table."))
    by_seat = {row.seats[at]: value for at, value in values.items()}
    return tuple(map(by_seat.get, range(len(row.seats)))) if values else None


def _entered(row: Row, detail: MatchDetail, number: int) -> EnteredResult:
    values = {key: _in_seat_order(row, given) for key, given in row.report.values.items()}
    scores, places = values.pop("score"), values.pop("place")
    winner = DRAW if row.report.drawn else row.winner
    only_winner = row.winner is not None and not (scores or places)
    if only_winner and len(detail.game_context(number).playing) > 2:
        raise Refused(_("At a larger table, give everyone's score or place."))
    notes = _in_seat_order(row, row.report.notes) or ()
    marks = tuple("" if note in (None, ABSENT) else note for note in notes)
    extras = {key: given for key, given in values.items() if given}
    return EnteredResult(scores, places, extras, marks if any(marks) else (), winner=winner)


def _agrees(entered: EnteredResult, saved: EnteredResult) -> bool:
    """Whether every value that the line gives matches the saved result, which may have more."""
    return has_won(entered.winner, saved) and (
        entered.scores in (None, saved.scores)
        and entered.places in (None, saved.places)
        and entered.marks in ((), saved.marks)
        and all(saved.extras.get(key) == values for key, values in entered.extras.items())
    )


def _subject(detail: MatchDetail, number: int = 1) -> str:
    where = str(detail.match)
    if detail.due > 1 or number > 1:
        where = _("%(match)s, game %(number)d") % {"match": where, "number": number}
    return f"{where}: {' – '.join(detail.names)}"


def _text(result: EnteredResult) -> str:
    return ", ".join(filter(None, [summary(result), details(result)]))
