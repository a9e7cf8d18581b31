"""Reading one line of results: who played, and what each of them got."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from django.utils.translation import gettext as _

from games.base import Game
from tournaments.core.errors import Refused
from tournaments.files.imports.headings import Column, normalised, numbered
from tournaments.files.imports.table import Choices, Line
from tournaments.files.imports.values import Numbers, is_blank, plain, quoted, whole_number
from tournaments.rules.names import tidy

SEATS = range(1, 5)
ABSENT = "absent"
BYE = re.compile(r"(?i)(\w+[- ]point |\w+ )?bye|sits out|rest")
# As on a chess score sheet: who won, rather than by how much.
OUTCOMES = {"1-0": (1, 2), "0-1": (2, 1), ".5-.5": (1, 1), "0.5-0.5": (1, 1), "1/2-1/2": (1, 1)}
DRAWS = {"draw", "drawn", "tie", "tied", "=", ".5", "=-="}
FORFEITS = {
    **dict.fromkeys(["+/-", "+--", "+-", "1-0f", "1f-0f", "1-0ff"], (1,)),
    **dict.fromkeys(["-/+", "--+", "-+", "0-1f", "0f-1f", "0-1ff"], (0,)),
    **dict.fromkeys(["-/-", "0-0f", "0f-0f", "0-0ff"], (0, 1)),
}


def columns_for(game: Game) -> list[Column]:
    names = numbered("player", _("Player"), "player, name, seat, p", len(SEATS), sides=True)
    scores = f"score, {game.score.label}, scores, points, pts, result"
    columns = [
        Column("stage", _("Stage"), "stage, phase"),
        Column("round", _("Round"), "round, round number, round no, rd, rnd, runde, ronde"),
        Column("table", _("Table"), "table, table number, table no, board, bd, bo, tisch, brett"),
        Column("game", _("Game number"), "game, game number, game no"),
        _also(names[0], "white, home, player, name"),
        _also(names[1], "black, away, opponent"),
        *names[2:],
        Column("result", _("Result, such as 16-14"), "result, results, res, outcome, ergebnis"),
        Column("winner", _("Winner"), "winner, won by"),
    ]
    for key, label, stems in (
        ("score", _("Score"), scores),
        ("place", _("Place"), "place, position, rank"),
        *((extra.key, _(extra.label), f"{extra.key}, {extra.label}") for extra in game.extras),
        ("note", _("Note"), "note"),
    ):
        first, *rest = numbered(key, label, stems, len(SEATS), sides=True)
        # In a file with a Result column, "Pts" means the points before the round, so ignore it.
        columns += [first if key == "note" else _also(first, stems.replace("pts", "")), *rest]
    return columns


def _also(column: Column, headings: str) -> Column:
    return column._replace(headings=f"{column.headings}, {headings}")


def lacks_results(keys: set[str]) -> str:
    if not keys & {"player-1", "table"}:
        return _("Columns with the players' names, or with the table's number, are needed.")
    if not keys & {"score-1", "place-1", "result", "winner"}:
        return _("Columns with the scores, or with the result, are needed.")
    return ""


@dataclass
class Report:
    """A line's values, by the position that a player has in the line, counted from 0."""

    names: dict[int, str]
    values: dict[str, dict[int, Any]] = field(default_factory=dict)  # score, place, or an extra
    notes: dict[int, str] = field(default_factory=dict)  # a mark's key, or ABSENT
    winner: str = ""
    drawn: bool = False
    bye: bool = False

    @property
    def has_result(self) -> bool:
        marked = set(self.notes.values()) - {ABSENT}
        return bool(any(self.values.values()) or self.winner or self.drawn or marked)


class Reports:
    def __init__(
        self, game: Game, lowest_wins: bool, lines: Sequence[Line], choices: Choices
    ) -> None:
        self.game = game
        cells = (line.get(f"score-{seat}") for line in lines for seat in SEATS)
        self.numbers = Numbers(cells, choices.decimal, choices.separator)
        # If the game has its own scoring rules, or the lowest wins, "1-0" only says who won.
        self.outcomes_are_scores = not game.takes_records and not lowest_wins
        self.notes = {"absent": ABSENT, "forfeit": ABSENT, "noshow": ABSENT}
        for mark in game.marks:
            self.notes |= {normalised(mark.key): mark.key, normalised(mark.label): mark.key}

    def read(self, line: Line) -> Report:
        names = {seat - 1: tidy(line.get(f"player-{seat}")) for seat in SEATS}
        report = Report({at: name for at, name in names.items() if name.strip("-–")})
        if BYE.fullmatch(line.get("result")) or names[1].casefold() == "bye":
            return Report({0: report.names.get(0, "")}, bye=True)
        for at, text in self._per_seat(line, "note").items():
            if normalised(text) not in self.notes:
                message = _("“%(value)s” is not a note that this game knows, such as “absent”.")
                raise quoted(message, text)
            report.notes[at] = self.notes[normalised(text)]
        scores = report.values["score"] = {}
        for at, text in self._per_seat(line, "score").items():
            if normalised(text) in self.notes:
                report.notes[at] = self.notes[normalised(text)]
            else:
                scores[at] = self.numbers.read(text)
        for key in ("place", *(extra.key for extra in self.game.extras)):
            cells = self._per_seat(line, key)
            report.values[key] = {at: whole_number(text) for at, text in cells.items()}
        if not is_blank(result := line.get("result")):
            self._result(report, result)
        if not is_blank(winner := line.get("winner")):
            report.drawn = plain(winner).casefold() in DRAWS
            report.winner = "" if report.drawn else tidy(winner)
        return report

    @staticmethod
    def _per_seat(line: Line, key: str) -> dict[int, str]:
        cells = {seat - 1: line.get(f"{key}-{seat}") for seat in SEATS}
        return {at: text for at, text in cells.items() if text and not is_blank(text)}

    def _result(self, report: Report, cell: str) -> None:
        text = plain(cell).casefold().replace(" ", "").replace(":", "-").rstrip(".")
        outcome = text.replace(",", ".")
        if text in DRAWS:
            report.drawn = True
        elif text in FORFEITS:
            report.notes |= dict.fromkeys(FORFEITS[text], ABSENT)
        elif outcome in OUTCOMES and (report.values["score"] or not self.outcomes_are_scores):
            report.values["place"] = dict(enumerate(OUTCOMES[outcome]))
        else:
            scores = dict(enumerate(self._scores(text.replace("1/2", ".5"), cell)))
            if report.values["score"] not in ({}, scores):
                raise quoted(_("The result “%(value)s” differs from the scores beside it."), cell)
            report.values["score"] = scores

    def _scores(self, text: str, cell: str) -> list[Decimal | None]:
        if re.fullmatch(r"(19|20)\d\d-\d\d-\d\d|\d\d-\d\d-00|\d+-[a-z]{3}|[a-z]{3}-\d+", text):
            message = _(
                "The spreadsheet has turned a result into the date or time “%(value)s”. "
                "Give each score a column of its own."
            )
            raise quoted(message, cell)
        try:
            return [self.numbers.read(part) for part in re.split(r"(?<=\d)-", text)]
        except Refused as refusal:
            if refusal.field:
                raise
            raise quoted(_("“%(value)s” is not a result such as 16-14 or 1-0."), cell) from None
