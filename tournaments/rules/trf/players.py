"""The players of a TRF: its 001 records, which have fixed columns."""

import datetime
import re
from fractions import Fraction
from typing import NamedTuple
from unicodedata import east_asian_width

from games.messages import _
from tournaments.rules.figures import with_thousands
from tournaments.rules.trf.records import MAX_PLAYERS, POINTS, Record, Records, TrfError

NAME_START, NAME_END = 14, 47
MOST_SHIFT = 80
AFTER_NAME = re.compile(
    r" (?P<rating>[ 0-9]{4}) (?P<country>.{3}) (?P<fide_id>.{11}) (?P<born>.{10})"
    r" (?P<points>[-0-9., ]{4}) (?P<rank>[ 0-9]{4})  "
)
AFTER_NAME_WIDTH = 44
FIRST_ROUND = re.compile(r"[ 0-9]{4} [-wbWB ] [^wb]  ")


class Player(NamedTuple):
    line: int
    start: int
    name: str
    rating: int | None
    country: str
    fide_id: str
    born: datetime.date | None
    points: Fraction | None
    rank: int | None
    rounds: str  # ten characters for each


def players_in(records: Records) -> list[Player]:
    """In the order of their start numbers."""
    lines = records.of("001")
    if not lines:
        raise TrfError(_("This is not a TRF: it has no player lines, which start with 001."))
    if len(lines) > MAX_PLAYERS:
        raise TrfError(
            _("TRF holds %(most)s players at most.") % {"most": with_thousands(MAX_PLAYERS)}
        )
    players: dict[int, Player] = {}
    for player in map(_player, lines):
        if other := players.get(player.start):
            message = _("Start number %(start)d is on line %(other)d already.")
            raise TrfError(message % {"start": player.start, "other": other.line}, player.line)
        players[player.start] = player
    return [players[start] for start in sorted(players)]


def is_ranked(players: list[Player]) -> bool:
    """Whether the rank column has a place for everyone who has points."""
    return all(player.rank or not player.points for player in players)


def places_of(players: list[Player]) -> dict[int, int]:
    """Places by start number: by the rank column if the file is ranked, and else by points."""
    ranked = is_ranked(players)
    keys = {p.start: (p.rank or MAX_PLAYERS + 1) if ranked else -(p.points or 0) for p in players}
    places: dict[object, int] = {}
    for place, key in enumerate(sorted(keys.values()), 1):
        places.setdefault(key, place)
    return {start: places[key] for start, key in keys.items()}


def _player(record: Record) -> Player:
    start = _number(record.text[4:8])
    if not start or record.text[3] != " " or record.text[8:9].strip():
        raise TrfError(_("It has no start number in columns 5 to 8."), record.line)
    columns = _columns(record)
    points, country = columns["points"].strip(), columns["country"].strip()
    return Player(
        record.line,
        start,
        name=record.text[NAME_START : columns.start()].strip(),
        rating=_number(columns["rating"]),
        country=country if country.isalpha() else "",
        fide_id=str(_number(columns["fide_id"]) or ""),
        born=_whole_date(columns["born"]),
        points=record.points(points) if points else None,
        rank=_number(columns["rank"]),
        rounds=record.text[columns.end() :],
    )


def _columns(record: Record) -> re.Match[str]:
    """Finds the columns after the name.

    Programs pad a name to 33 characters, bytes or screen columns, and some let a long one run on.
    """
    text = record.text + " " * (NAME_END + AFTER_NAME_WIDTH + 10)
    name = text[NAME_START:NAME_END]
    extra_bytes = len(name.encode(errors="replace")) - len(name)
    wide = sum(east_asian_width(letter) in "WF" for letter in name) if extra_bytes else 0
    usual = (AFTER_NAME.match(text, NAME_END - shift) for shift in (0, extra_bytes, wide))
    best = max(filter(None, usual), key=_fit, default=None)
    if best and all(_fit(best)):
        return best
    for shift in sorted(range(NAME_START - NAME_END, MOST_SHIFT), key=abs):
        if (found := AFTER_NAME.match(text, NAME_END + shift)) and all(_fit(found)):
            return found
    if best is None:
        message = _("Its columns are out of line. A player's points belong in columns 81 to 84.")
        raise TrfError(message, record.line)
    return best


def _fit(columns: re.Match[str]) -> tuple[bool, bool, bool]:
    """Whether the name, the first round and the points each look as they should."""
    name = columns.string[NAME_START : columns.start()].strip()
    return (
        "   " not in name,
        bool(FIRST_ROUND.match(columns.string, columns.end())),
        bool(POINTS.fullmatch(columns["points"].lstrip())),
    )


def _number(text: str) -> int | None:
    """Programs write 0 for a number that they do not have."""
    return int(text) or None if re.fullmatch(r" *[0-9]+ *", text) else None


def _whole_date(text: str) -> datetime.date | None:
    """Most files have only the year, as 1990 or 1990/00/00."""
    try:
        return datetime.date.fromisoformat(re.sub(r"[/.]", "-", text))
    except ValueError:
        return None
