"""What a TRF says about its event: the name, the format, the length and the tie-breaks."""

import re
from typing import NamedTuple

from games.messages import _
from tournaments.rules.names import tidy
from tournaments.rules.results import Format
from tournaments.rules.trf.records import TIEBREAK_CODES, WITHDRAWN, Records, TrfError
from tournaments.rules.trf.rounds import MAX_ROUNDS, too_many_rounds

TEAMS = re.compile(r"(?i)team|scheveningen|schiller")
ROUND_ROBIN = re.compile(r"(?i)round.?robin|berger|all.play.all|rundenturnier|\bd?rr\b")
# FIDE's direct encounter differs from ours only where three or more are level.
TIEBREAK_KEYS = {code: key for key, code in TIEBREAK_CODES.items()} | {"DE": "head-to-head"}


class Header(NamedTuple):
    name: str
    format: str
    double: bool
    rounds: int  # planned; 0 if the file does not say
    tiebreaks: list[str] | None  # None if the file names none
    unknown_tiebreaks: list[str]
    ours: bool  # this site wrote it


def header_of(records: Records) -> Header:
    check_individual(records)
    kind = ""
    for record in records.of("092") + records.of("192"):
        if re.search(r"(?i)knock.?out", kind := record.value):
            raise TrfError(_("Only a Swiss or an all-play-all can be imported."), record.line)
    format_ = Format.ROUND_ROBIN if ROUND_ROBIN.search(kind) else Format.SWISS
    name = next((tidy(record.value) for record in records.of("012")), "")
    double = "double" in kind.casefold()
    ours = any(record.text.startswith(WITHDRAWN) for record in records.of("###"))
    return Header(name, format_.value, double, _planned_rounds(records), *_tiebreaks(records), ours)


def check_individual(records: Records) -> None:
    kinds = [record for record in records.of("092", "192") if TEAMS.search(record.value)]
    if found := kinds or records.of("013", "310"):
        message = _("This is the report of a team event. Only individual events can be imported.")
        raise TrfError(message, found[0].line)


def _planned_rounds(records: Records) -> int:
    for record in records.of("142") + records.of("XXR"):
        if (rounds := sum(record.numbers(record.value)[:1])) > MAX_ROUNDS:
            raise too_many_rounds(record.line)
        if rounds:
            return rounds
    dates = (re.findall(r"[0-9]+[-/.][0-9]+[-/.][0-9]+", r.value[:3000]) for r in records.of("132"))
    return min(len(next(dates, [])), MAX_ROUNDS)


def _tiebreaks(records: Records) -> tuple[list[str] | None, list[str]]:
    lines = records.of("212") or records.of("202")
    if not lines:
        return None, []
    codes = dict.fromkeys(lines[0].value[:200].upper().replace(",", " ").split())
    keys = {code: TIEBREAK_KEYS.get(code.replace("-", "/")) for code in codes if code != "PTS"}
    known = dict.fromkeys(key for key in keys.values() if key)
    return list(known), [code for code, key in keys.items() if not key]
