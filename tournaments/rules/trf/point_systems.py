"""What a TRF's results are worth, and the penalties that it lists."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from games.messages import _
from tournaments.rules.figures import with_thousands, written
from tournaments.rules.results import ByeKind, Penalty, PointSystem, Scoring
from tournaments.rules.trf.records import Record, Records, TrfError
from tournaments.rules.trf.rounds import Rounds

MAX_POINTS = 1000
MAX_SYSTEM_LENGTH = 2_000  # characters
MAX_PENALTIES = 10_000
STANDARD = (Fraction(1), Fraction(1, 2), Fraction(0))
# TRF16 cannot state its points, so these are tried against the points column.
COMMON = [STANDARD, *(tuple(map(Fraction, points)) for points in ("310", "210", "321"))]
# The codes of XXS lines, by the codes of 162 lines and of bbpPairings.
SYNONYMS = {
    "W": "WW BW FW FPB",
    "D": "WD BD HPB",
    "L": "WL BL",
    "P": "PAB",
    "A": "ZPB FL",
    "Z": "ZPB",
    "F": "FL",
    "U": "PAB",
    "X": "",  # an unknown result, which is imported as a game still to be played
}
CODES = set(" ".join(SYNONYMS.values()).split())
BBP_RECORDS = ("BBW", "BBD", "BBL", "BBZ", "BBF", "BBU")


class Worths(NamedTuple):
    points: tuple[Fraction, ...]  # for a win, a draw and a loss
    bye: ByeKind = ByeKind.FULL  # the one that the pairing gives

    @property
    def scoring(self) -> Scoring:
        if self.points == STANDARD:
            return Scoring()
        return Scoring(system=PointSystem.MATCH, match_points=self.points)

    def __str__(self) -> str:
        return ", ".join(map(written, self.points))


def possible_worths(records: Records) -> list[Worths]:
    """The likeliest first. There are several only where the file leaves something unsaid."""
    byes = (ByeKind.FULL, ByeKind.HALF, ByeKind.ZERO)
    lines = records.of("162", "XXS", *BBP_RECORDS)
    if not lines:
        return [Worths(points, bye) for points in COMMON for bye in byes]
    if sum(len(record.text) for record in lines) > MAX_SYSTEM_LENGTH:
        raise TrfError(_("The point system is far too long."), lines[0].line)
    stated = dict(pair for record in lines for pair in _stated(record))
    win, draw, loss = points = tuple(
        stated.get(code, usual) for code, usual in zip(("WW", "WD", "WL"), STANDARD, strict=True)
    )
    if not MAX_POINTS >= win >= draw >= loss >= 0 or any((100 * p).denominator > 1 for p in points):
        message = _("Points for a win, a draw and a loss must fall in that order, from 1000 to 0.")
        raise TrfError(message, lines[0].line)
    ours = {
        "BW": win,
        "FW": win,
        "FPB": win,
        "BD": draw,
        "HPB": draw,
        "BL": loss,
        "ZPB": 0,
        "FL": 0,
    }
    for code, worth in ours.items():
        if stated.get(code, worth) != worth:
            raise _unknown_system(lines, code, stated[code])
    by_worth = dict(zip(byes, (win, draw, 0), strict=True))
    possible = [
        Worths(points, k) for k, worth in by_worth.items() if stated.get("PAB", worth) == worth
    ]
    if not possible:
        raise _unknown_system(lines, "PAB", stated["PAB"])
    return possible


def _stated(record: Record) -> Iterator[tuple[str, Fraction]]:
    code = record.text[:3].upper()
    text = f"{code[2]} {record.value}" if code in BBP_RECORDS else record.value
    words = re.findall(r"[A-Z]+|[^A-Z\s=]+", text.upper())
    for key, value in zip(words[::2], [*words[1::2], ""], strict=False):
        if key not in CODES and key not in SYNONYMS:
            message = _("“%(code)s” is not a known code of a point system.")
            raise TrfError(message % {"code": key[:20]}, record.line)
        yield from dict.fromkeys(SYNONYMS.get(key, key).split(), record.points(value)).items()


def _unknown_system(lines: list[Record], code: str, worth: Fraction) -> TrfError:
    message = _(
        "This point system cannot be used here, because of %(code)s=%(points)s. Both colours must "
        "score alike, a forfeit as a win or nothing, and a bye as a win, a draw or nothing."
    )
    line = next(record.line for record in lines if (code, worth) in _stated(record))
    return TrfError(message % {"code": code, "points": written(worth)}, line)


def penalties_in(records: Records, rounds: Rounds) -> list[Penalty]:
    penalties = []
    for record in records.of("299"):
        text = record.text
        points, starts = -record.points(text[12:18]), rounds.starts_in(record, text[22:])
        in_hundredths = (100 * points).denominator == 1
        if text[3:6].strip() or points <= 0 or not (in_hundredths and starts and rounds.paired):
            message = _("A 299 line can only be imported if it takes points off listed players.")
            raise TrfError(message, record.line)
        number = min(sum(record.numbers(text[18:22])[:1]) or rounds.paired, rounds.paired)
        penalties += [Penalty(number, start, points) for start in starts]
        if len(penalties) > MAX_PENALTIES:
            message = _("A TRF can have %(most)s penalties at most.")
            raise TrfError(message % {"most": with_thousands(MAX_PENALTIES)}, record.line)
    return penalties
