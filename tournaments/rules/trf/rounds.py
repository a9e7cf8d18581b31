"""The rounds of a TRF. Each game is on both players' lines, which must agree."""

import re
from typing import NamedTuple

from games.messages import _
from tournaments.rules.figures import with_thousands
from tournaments.rules.results import GameResult, MatchResult
from tournaments.rules.trf.players import Player
from tournaments.rules.trf.records import Record, Records, TrfError

MAX_ROUNDS = 200
MAX_CELLS = 60_000  # players times rounds; other results wait while these are written
WIDTH = 10
CELL = re.compile(r"([ 0-9]{3}[0-9]| {4}) ([-WB ]) ([-+10=½WDLFHZU?* ])  ")
# What each code means beside an opponent. Lichess writes Z for a game that is still being played.
GAME_CODES = {"W": "1", "D": "=", "½": "=", "L": "0", "Z": " ", "?": " ", "*": " "}
# And without one. Files from before 2016 write a bye as the result that it is worth.
BYE_CODES = dict.fromkeys("+1W", "U") | dict.fromkeys("=½D", "H") | dict.fromkeys("-0L", "Z")
PLACES = {"10": (1, 2), "01": (2, 1), "==": (1, 1)}
UNPLAYED = {"+-", "-+", "--", "  "}


class Cell(NamedTuple):
    """One player's round."""

    opponent: int = 0
    colour: str = ""
    code: str = " "  # one of 1 = 0 + - beside an opponent, and of U F H Z without; or a space


BLANK, ABSENT = Cell(), Cell(code="Z")


class Rounds:
    """`cells` is by start number and round. `paired` is the last round that has pairings."""

    def __init__(self, records: Records, players: list[Player]) -> None:
        _check_size(players)
        self.players = {player.start: player for player in players}
        self.cells = {player.start: _cells(player) for player in players}
        self.paired = max(
            (n for _start, n, cell in self.filled() if cell.opponent or cell.code == "U"), default=0
        )
        for record in records.of("240"):
            self._add_listed_byes(record)
        for record in records.of("XXZ"):
            for start in self.starts_in(record, record.value):
                self.cells[start].setdefault(self.paired + 1, ABSENT)

    def filled(self) -> list[tuple[int, int, Cell]]:
        return [(start, *cell) for start, cells in self.cells.items() for cell in cells.items()]

    def starts_in(self, record: Record, text: str) -> list[int]:
        starts = list(dict.fromkeys(filter(None, record.numbers(text))))
        if unknown := next((start for start in starts if start not in self.players), None):
            message = _("No player has the start number %(start)d.")
            raise TrfError(message % {"start": unknown}, record.line)
        return starts

    def matches(self) -> list[MatchResult]:
        """By round. The entrants are start numbers, and White has the first seat."""
        matches: list[MatchResult] = []
        for start, number, cell in self.filled():
            if not cell.opponent:
                continue
            other = self._opposite(start, number, cell)
            if start > cell.opponent:
                continue
            seats, codes = (start, cell.opponent), cell.code + other.code
            if cell.colour == "B" or other.colour == "W":
                seats, codes = seats[::-1], codes[::-1]
            games = (GameResult(1, PLACES[codes]),) if codes in PLACES else ()
            absent = frozenset(seat for seat, code in zip(seats, codes, strict=True) if code == "-")
            matches.append(MatchResult(len(matches) + 1, number, seats, games, absent))
        return sorted(matches, key=lambda match: match.round)

    def _opposite(self, start: int, number: int, cell: Cell) -> Cell:
        """Returns the opponent's side of a game, once it is known to agree."""
        opponent = self.players.get(cell.opponent)
        other = self.cells.get(cell.opponent, {}).get(number, BLANK)
        if opponent is None or opponent.start == start:
            cause = _("In round %(round)d, no other player has the start number %(opponent)d.")
        elif other.opponent != start:
            cause = _("In round %(round)d the opponent is %(opponent)d, but line %(line)d differs.")
        elif cell.colour and cell.colour == other.colour:
            cause = _("In round %(round)d, the opponent on line %(line)d has the same colour.")
        elif cell.code + other.code not in PLACES.keys() | UNPLAYED:
            cause = _(
                "In round %(round)d, the result “%(own)s” does not go with the opponent's "
                "“%(other)s” on line %(line)d."
            )
        else:
            return other
        values = {"round": number, "opponent": cell.opponent, "line": opponent and opponent.line}
        values_and_results = {**values, "own": cell.code, "other": other.code}
        raise TrfError(cause % values_and_results, self.players[start].line)

    def _add_listed_byes(self, record: Record) -> None:
        bye = Cell(code=record.text[4:5].upper().strip() or "Z")
        number = sum(record.numbers(record.text[5:9])[:1])
        if bye.code not in "FHZ" or not 0 < number <= MAX_ROUNDS:
            raise TrfError(_("A 240 line needs F, H or Z, and then a round."), record.line)
        for start in self.starts_in(record, record.text[9:]):
            if self.cells[start].setdefault(number, bye) != bye:
                message = _("This bye differs from round %(round)d on line %(line)d.")
                values = {"round": number, "line": self.players[start].line}
                raise TrfError(message % values, record.line)


def _check_size(players: list[Player]) -> None:
    longest = max(players, key=lambda player: len(player.rounds))
    rounds = -(-len(longest.rounds) // WIDTH)
    if rounds > MAX_ROUNDS:
        raise too_many_rounds(longest.line)
    if rounds * len(players) > MAX_CELLS:
        message = _(
            "%(players)d players and %(rounds)d rounds are too many: players times rounds can be "
            "%(most)s at most. You can import the file as a final ranking."
        )
        values = {"players": len(players), "rounds": rounds, "most": with_thousands(MAX_CELLS)}
        raise TrfError(message % values)


def too_many_rounds(line: int) -> TrfError:
    return TrfError(_("An event has %(most)d rounds at most.") % {"most": MAX_ROUNDS}, line)


def _cells(player: Player) -> dict[int, Cell]:
    cells = {}
    for number, at in enumerate(range(0, len(player.rounds), WIDTH), 1):
        text = player.rounds[at : at + WIDTH]
        found = CELL.fullmatch(text.upper().ljust(WIDTH))
        if not found or " " in found[1].strip():
            message = _(
                "Round %(round)d has “%(text)s”, which is not an opponent, a colour and a result "
                "in their columns, such as “  12 w 1”."
            )
            raise TrfError(message % {"round": number, "text": text.rstrip()}, player.line)
        opponent, colour, code = int(found[1].strip() or 0), found[2].strip("- "), found[3]
        if opponent:
            cells[number] = Cell(opponent, colour, GAME_CODES.get(code, code))
        elif code not in " ?*":
            cells[number] = Cell(code=BYE_CODES.get(code, code))
        elif text.strip():
            cells[number] = ABSENT
    return cells
