"""Reading one line of results: who played, and what each of them got."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from django.utils.translation import gettext as _

from games.base import Game
from tournaments.core.errors import Refused
from tournaments.files.imports.heading_words import normalised
from tournaments.files.imports.result_columns import seat_numbers
from tournaments.files.imports.table import Choices, Line
from tournaments.files.imports.values import Numbers, is_blank, plain, quoted, whole_number
from tournaments.rules.names import fold, tidy

ABSENT = "absent"
# These match the words of a cell, folded. They stand in place of an opponent, or of the result.
BYE = re.compile(
    r"((half|full|one|1|1 2|0 5|5)( points?)? |requested |pairing allocated )?bye( [0-9 ]+)?"
    r"|spielfrei|freilos|exempte?|descansa|descanso|libre|isento|folga|轮空|輪空"
)
BYE_AS_RESULT = re.compile(r"(\w+ point |\w+ )?bye|sits out|rest")
NOT_PAIRED = re.compile(
    r"not paired|unpaired|(zero|0)( points?)? bye|nicht (ausgelost|gepaart)|non apparie(e| e)?"
    r"|no (emparejad|paread)[oa]|sin emparejar|nao (emparceirad|emparelhad)[oa]|未编排"
)
# As on a chess score sheet: who won, rather than by how much.
OUTCOMES = {"1-0": (1, 2), "0-1": (2, 1), ".5-.5": (1, 1), "0.5-0.5": (1, 1), "1/2-1/2": (1, 1)}
DRAWS = {
    *("draw", "drawn", "tie", "tied", "=", ".5", "=-=", "x-x", "remis", "unentschieden"),
    *("nulle", "nul", "tablas", "empate", "和", "和棋", "平局"),
}
NOT_PLAYED = {"*", "...", "v", "vs", "vs.", ":"}
FORFEIT_MARK = re.compile(r"forfeit|forfait|default|kampflos|w/?o|ff|[fk!]")
# The positions of those who were absent: by signs alone, and by a score with a forfeit's mark.
FORFEITS = {
    **dict.fromkeys(["+/-", "+--", "+-", "1-f", "x-f", "1x-0f"], (1,)),
    **dict.fromkeys(["-/+", "--+", "-+", "f-1", "f-x", "0f-1x"], (0,)),
    **dict.fromkeys(["-/-", "---", "f-f"], (0, 1)),
}
MARKED_FORFEITS = {"1-0": (1,), "+--": (1,), "0-1": (0,), "--+": (0,), "0-0": (0, 1)}


@dataclass
class Report:
    """A line's values, by the position that a player has in the line, counted from 0."""

    names: dict[int, str]
    values: dict[str, dict[int, Any]] = field(default_factory=dict)  # score, place, or an extra
    notes: dict[int, str] = field(default_factory=dict)  # a mark's key, or ABSENT
    winner: str = ""
    drawn: bool = False
    bye: bool = False
    unpaired: bool = False  # the player did not play, and may or may not have a bye

    @property
    def has_result(self) -> bool:
        marked = set(self.notes.values()) - {ABSENT}
        return bool(any(self.values.values()) or self.winner or self.drawn or marked)


class Reports:
    def __init__(
        self, game: Game, options: Mapping[str, Any], lines: Sequence[Line], choices: Choices
    ) -> None:
        self.game = game
        self.seats = seat_numbers(game)
        keys = [*(f"score-{seat}" for seat in self.seats), "winner-score", "loser-score"]
        cells = (line.get(key) for line in lines for key in keys)
        self.numbers = Numbers(cells, choices.decimal, choices.separator)
        columns = set(choices.columns or ())
        # As in Winner, Winner's score, Opponent, Opponent's score.
        self.winner_is_first = "player-1" not in columns and bool(
            columns & {"player-2", "winner-score"}
        )
        self.results = {_squeezed(cell) for cell in {line.get("result") for line in lines}}
        # With its own scoring rules, a target, or the lowest winning, "1-0" only says who won.
        self.outcomes_are_scores = not (
            game.takes_records or game.lowest_wins(options) or options.get("target")
        )
        self.notes = {"absent": ABSENT, "forfeit": ABSENT, "noshow": ABSENT}
        for mark in game.marks:
            self.notes |= {normalised(mark.key): mark.key, normalised(mark.label): mark.key}

    def read(self, line: Line) -> Report:
        names = {seat - 1: tidy(line.get(f"player-{seat}")) for seat in self.seats}
        winner = "" if is_blank(line.get("winner")) else tidy(line.get("winner"))
        drawn = plain(winner).casefold() in DRAWS
        if self.winner_is_first and not drawn and fold(winner) != fold(names[1]):
            names[0] = winner
        report = Report({at: name for at, name in names.items() if name.strip("-–")})
        if alone := _without_a_game(report.names, line.get("result")):
            return alone
        for at, text in self._per_seat(line, "note").items():
            if normalised(text) not in self.notes:
                message = _("“%(value)s” is not a note that this game knows, such as “absent”.")
                raise quoted(message, text)
            report.notes[at] = self.notes[normalised(text)]
        scores = report.values["score"] = {}
        for at, text in (self._per_seat(line, "score") | _by_outcome(line, names)).items():
            if normalised(text) in self.notes:
                report.notes[at] = self.notes[normalised(text)]
            else:
                scores[at] = self.numbers.read(text)
        for key in ("place", *(extra.key for extra in self.game.extras)):
            cells = self._per_seat(line, key)
            report.values[key] = {at: whole_number(text) for at, text in cells.items()}
        if not is_blank(result := line.get("result")) and result.casefold() not in NOT_PLAYED:
            self._result(report, result)
        if winner:
            if report.drawn and not drawn:
                raise quoted(_("The result is a draw, but the winner is “%(value)s”."), winner)
            report.drawn, report.winner = drawn, "" if drawn else winner
        return report

    def _per_seat(self, line: Line, key: str) -> dict[int, str]:
        cells = {seat - 1: line.get(f"{key}-{seat}") for seat in self.seats}
        return {at: text for at, text in cells.items() if text and not is_blank(text)}

    def _result(self, report: Report, cell: str) -> None:
        text = _squeezed(cell)
        outcome = text.replace(",", ".")
        if text in DRAWS:
            report.drawn = True
        elif self._is_unclear(text, cell):
            message = _("“%(value)s” may mean that both were absent. If so, write “-/-”.")
            raise quoted(message, cell)
        elif absent := _absent(text):
            report.notes |= dict.fromkeys(absent, ABSENT)
        elif outcome in OUTCOMES and (report.values["score"] or not self.outcomes_are_scores):
            report.values["place"] = dict(enumerate(OUTCOMES[outcome]))
        else:
            scores = dict(enumerate(self._scores(text.replace("1/2", ".5"), cell)))
            if report.values["score"] not in ({}, scores):
                raise quoted(_("The result “%(value)s” differs from the scores beside it."), cell)
            report.values["score"] = scores

    def _is_unclear(self, text: str, cell: str) -> bool:
        """In chess, "0-0" is no draw. Outside it, "-:-" is a game that is still to be played."""
        if text == "0-0":
            return not self.results.isdisjoint({".5-.5", "1/2-1/2"})
        return text == "---" and ":" in cell and self.results.isdisjoint({"+--", "--+"})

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


def _squeezed(result: str) -> str:
    return plain(result).casefold().replace(" ", "").replace(":", "-").rstrip(".")


def _absent(result: str) -> tuple[int, ...]:
    """Returns the positions of those who forfeited, given a squeezed result."""
    text = re.sub(r"[().]", "", result)
    score, marks = FORFEIT_MARK.subn("", text)
    return FORFEITS.get(text) or (MARKED_FORFEITS.get(score, ()) if marks else ())


def _words(cell: str) -> str:
    return " ".join(re.findall(r"\w+", fold(plain(cell))))


def _without_a_game(names: dict[int, str], result: str) -> Report | None:
    """Returns the report of a player who had a bye or was not paired, on either side."""
    words = {at: _words(name) for at, name in names.items()}
    players = [
        names[at] for at, w in words.items() if not (BYE.fullmatch(w) or NOT_PAIRED.fullmatch(w))
    ]
    result = _words(result)
    unpaired = any(map(NOT_PAIRED.fullmatch, [*words.values(), result]))
    said_by_result = unpaired or BYE.fullmatch(result) or BYE_AS_RESULT.fullmatch(result)
    if not said_by_result and (len(players) == len(names) or len(players) > 1):
        return None
    if len(players) > 1:
        raise Refused(_("It has a bye, but names more than one player."))
    return Report({0: players[0] if players else ""}, bye=True, unpaired=unpaired)


def _by_outcome(line: Line, names: dict[int, str]) -> dict[int, str]:
    """Returns the cells of the winner's and the loser's score, by those players' positions."""
    won, lost = line.get("winner-score"), line.get("loser-score")
    if is_blank(won) and is_blank(lost):
        return {}
    players = [fold(names[0]), fold(names[1])]
    winner = fold(line.get("winner"))
    if not (winner and winner in players) and won != lost:
        raise Refused(_("Write the winner's name as it is among the players."))
    at = players.index(winner) if winner in players else 0
    return {seat: text for seat, text in ((at, won), (1 - at, lost)) if not is_blank(text)}
