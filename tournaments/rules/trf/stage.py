"""A whole TRF as a stage's settings and results, with start numbers as the entrants."""

from collections import Counter, defaultdict
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from games.messages import _
from tournaments.rules.crosstable import Crosstable
from tournaments.rules.figures import written
from tournaments.rules.formats.registry import format_of
from tournaments.rules.points import bye_points
from tournaments.rules.results import Bye, ByeKind, StageResults
from tournaments.rules.seating import planned_rounds
from tournaments.rules.trf.absences import future_byes, leavers
from tournaments.rules.trf.header import Header, header_of
from tournaments.rules.trf.places import with_file_order
from tournaments.rules.trf.players import Player, players_in
from tournaments.rules.trf.point_systems import Worths, penalties_in, possible_worths
from tournaments.rules.trf.records import DISQUALIFIED, WITHDRAWN, Records, TrfError
from tournaments.rules.trf.rounds import ABSENT, MAX_ROUNDS, Rounds

REQUESTED = {"F": ByeKind.FULL, "H": ByeKind.HALF, "Z": ByeKind.ZERO}


class Report(NamedTuple):
    name: str
    players: list[Player]
    stage: StageResults
    worths: Worths
    bye_requests: list[Bye]
    notes: list[str]  # what the organiser should know about how it was read


def read_stage(text: str) -> Report:
    """Raises `TrfError` unless the stage gives every player the points that the file does."""
    records = Records(text)
    header, players = header_of(records), players_in(records)
    rounds = Rounds(records, players)
    stage = StageResults(
        header.format,
        entrants=[player.start for player in players],
        rounds_seated=rounds.paired,
        matches=rounds.matches(),
        penalties=penalties_in(records, rounds),
    )
    stage = _with_leavers(stage, records, rounds)
    requests = _bye_requests(stage, rounds)
    stage = _with_length(stage, header, requests)
    stage, worths = _with_points(stage, rounds, requests, possible_worths(records))
    usual = format_of(stage).default_tiebreaks(stage.table_size)
    stage = replace(stage, tiebreaks=usual if header.tiebreaks is None else header.tiebreaks)
    stage, notes = with_file_order(stage, header, players)
    requests = [bye for bye in requests if bye.round <= (stage.rounds_planned or MAX_ROUNDS)]
    return Report(
        header.name, players, stage, worths, requests, notes + _notes(records, header, stage)
    )


def _with_leavers(stage: StageResults, records: Records, rounds: Rounds) -> StageResults:
    listed = {
        label: frozenset(rounds.starts_in(record, record.text.removeprefix(label)))
        for record in records.of("###")
        for label in (WITHDRAWN, DISQUALIFIED)
        if record.text.startswith(label)
    }
    # In an all-play-all a withdrawal can annul games, so it is never assumed.
    assumed = frozenset() if format_of(stage).seats_withdrawn else leavers(rounds)
    disqualified = listed.get(DISQUALIFIED, frozenset())
    withdrawn = listed.get(WITHDRAWN, assumed) | disqualified
    return replace(stage, withdrawn=withdrawn, disqualified=disqualified)


def _bye_requests(stage: StageResults, rounds: Rounds) -> list[Bye]:
    return [
        Bye(number, start, REQUESTED[code], requested=True)
        for start, number, code in future_byes(rounds)
        if format_of(stage).takes_bye_requests and start not in stage.withdrawn
    ]


def _with_length(stage: StageResults, header: Header, requests: list[Bye]) -> StageResults:
    seated, players = stage.rounds_seated, len(stage.entrants)
    if not format_of(stage).has_schedule:
        # A Z after the last planned round asks for nothing; a bye with points must not be lost.
        asked = [bye.round for bye in requests if bye.kind != ByeKind.ZERO or not header.rounds]
        needed = max(header.rounds, seated, *asked)
        is_open = not header.rounds and needed <= planned_rounds(stage)
        return replace(stage, rounds_planned=None if is_open else needed)
    cycle = players - 1 + players % 2
    if cycle > MAX_ROUNDS:
        message = _("An all-play-all of %(players)d players needs more than %(most)d rounds.")
        raise TrfError(message % {"players": players, "most": MAX_ROUNDS})
    meetings = Counter(frozenset(match.seats) for match in stage.matches)
    double = header.double or header.rounds >= 2 * cycle or max(meetings.values(), default=0) > 1
    cycles = 2 if double else 1
    planned = max(header.rounds or cycles * cycle, seated)
    # Left open while it runs, since our schedule for the games that remain may be longer.
    runs_to_its_end = seated < planned and planned >= cycles * cycle
    return replace(stage, cycles=cycles, rounds_planned=None if runs_to_its_end else planned)


def _byes(stage: StageResults, rounds: Rounds, allocated: ByeKind) -> list[Bye]:
    rests, byes = format_of(stage).has_schedule, []
    for start, cells in rounds.cells.items():
        last = rounds.paired
        while not rests and start in stage.withdrawn and last and cells.get(last, ABSENT) == ABSENT:
            last -= 1
        for number in range(1, last + 1):
            cell = cells.get(number, ABSENT if rests else None)
            if cell and not cell.opponent:
                kind = REQUESTED.get(cell.code, allocated)
                if rests and kind == ByeKind.ZERO:
                    byes.append(Bye(number, start, ByeKind.REST))
                else:
                    byes.append(Bye(number, start, kind, requested=cell.code in REQUESTED))
    return byes


def _with_points(
    stage: StageResults, rounds: Rounds, requests: list[Bye], possible: list[Worths]
) -> tuple[StageResults, Worths]:
    """Uses the first point system that gives the points column, by the rules of the standings."""
    failures = []
    for worths in possible:
        scored = replace(stage, scoring=worths.scoring, byes=_byes(stage, rounds, worths.bye))
        wrong = _wrong_points(scored, list(rounds.players.values()), requests)
        if not wrong:
            return scored, worths
        failures.append((wrong, worths))
    wrong, worths = min(failures, key=lambda failure: len(failure[0]))
    player, points = wrong[0]
    message = _(
        "%(name)s has %(stated)s in the points column, but the results add up to %(points)s, with "
        "%(worths)s for a win, a draw and a loss. Correct the file, or state its points in an XXS "
        "line, such as “XXS W=3 D=1”."
    )
    values = {"name": player.name, "stated": written(player.points), "points": written(points)}
    raise TrfError(message % {**values, "worths": worths}, player.line)


def _wrong_points(
    stage: StageResults, players: list[Player], requests: list[Bye]
) -> list[tuple[Player, Fraction]]:
    crosstable, wrong = Crosstable(stage), []
    # Programs differ on whether the column counts byes in the next round, or in all to come.
    next_round, to_come = defaultdict[int, Fraction](Fraction), defaultdict[int, Fraction](Fraction)
    for bye in requests:
        to_come[bye.entry] += bye_points(bye.kind, stage)
        if bye.round == stage.rounds_seated + 1:
            next_round[bye.entry] = bye_points(bye.kind, stage)
    for player in players:
        points = crosstable.exact(crosstable.points[player.start])
        ahead = (0, next_round[player.start], to_come[player.start])
        if player.points is not None and player.points - points not in ahead:
            wrong.append((player, points))
    return wrong


def _notes(records: Records, header: Header, stage: StageResults) -> list[str]:
    notes = []
    if not header.rounds and not format_of(stage).has_schedule:
        notes.append(_("The file does not plan a number of rounds: add or drop some if need be."))
    if header.unknown_tiebreaks:
        note = _("These tie-breaks are not available here, and are left out: %(codes)s.")
        notes.append(note % {"codes": ", ".join(header.unknown_tiebreaks)})
    if records.of("XXA", "250"):
        notes.append(_("Later rounds are paired without the file's acceleration."))
    if records.of("XXP", "260"):
        notes.append(_("Forbidden pairings are not imported: keep those players apart by hand."))
    return notes
