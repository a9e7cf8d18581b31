"""Recognising lines that are marked as cancelled, withdrawn or disqualified."""

import re
from enum import Enum, auto

from tournaments.files.imports.columns import STATUS
from tournaments.files.imports.headings import normalised
from tournaments.files.imports.table import Line, Table
from tournaments.files.imports.values import is_blank
from tournaments.rules.labels import read_label
from tournaments.rules.names import fold


class Status(Enum):
    CANCELLED = auto()  # never took part
    WITHDRAWN = auto()
    DISQUALIFIED = auto()


# In English, Spanish, French, German, Portuguese and Chinese, without accents.
WORDS = {
    Status.DISQUALIFIED: (
        r"dq|dsq|disq|disqualifi\w+|descalificad[oa]|desclassificad[oa]|desqualificad[oa]"
        r"|expelled|exclu[e]?|取消资格|取消成绩"
    ),
    Status.WITHDRAWN: (
        r"dnf|wd|w/d|ret|retired|withdr[ae]wn?|did not finish|dropped( out)?|drop"
        r"|retirad[oa]|retiree?|abandon(ne|nee|o|ou)?|zuruckgezogen|aufgegeben|ausgestiegen"
        r"|desistiu|desistente|退赛|退出|未完赛|弃权"
    ),
    Status.CANCELLED: (
        r"dns|did not (start|play|attend)|no[- ]?show|absente?|ausente|abwesend|cancell?ed"
        r"|cancell?ation|(not|can't|cannot|won't|unable to) (be )?(attend(ing)?|com(e|ing)|going)"
        r"|(can't|cannot) make it|refunded|declined|deleted|expired|void(ed)?|rejected|transferred"
        r"|wait(ing)?[- ]?list(ed)?|storniert|storno|abgesagt|abgemeldet|abgelaufen|warteliste"
        r"|nimmt nicht teil|annulee?|remboursee?|ne participe pas|liste d'attente|cancelad[oa]"
        r"|anulad[oa]|reembolsad[oa]|no asist\w+|nao (participa|comparece)\w*|lista de espera"
        r"|已?取消(报名)?|不参加|已退款|缺席"
    ),
}
PATTERNS = {status: re.compile(rf"(?:{words})(?!\w)") for status, words in WORDS.items()}
PLAIN_REMARK = re.compile(r"withdr[ae]wn?\b|disqualified\b")
NO = {"no", "n", "false", "non", "nein", "nao", "否"}


def status_named(text: str, whole: bool = False) -> Status | None:
    """Reads the start of the text, as in "Cancelled by the buyer", or with `whole` all of it."""
    text = fold(text[:200]).strip(".!?()[] ")
    for status, pattern in PATTERNS.items() if text else ():
        if (pattern.fullmatch if whole else pattern.match)(text):
            return status
    return None


def without_status(name: str) -> str:
    """A list may write "Ada King (withdrawn)"."""
    if name.endswith((")", "）")) and status_named((label := read_label(name)).mark, whole=True):
        return label.name
    return name


class Statuses:
    def __init__(self, table: Table) -> None:
        columns = dict(zip(table.keys, table.headings, strict=False))
        heading = columns.get(STATUS.key, "")
        # Under "Cancelled?" it is a yes or a date that counts, and under "Attending?" a no.
        self._if_filled = status_named(heading)
        self._is_remark = normalised(heading).startswith(("note", "remark", "comment"))

    def of(self, line: Line) -> Status | None:
        found = self._in_cell(line.get(STATUS.key))
        for key in ("rank", "points"):
            found = found or (status_named(line.get(key), True) if key in line.cells else None)
        for key in ("name", "surname"):
            if not found and line.get(key).endswith((")", "）")):
                found = status_named(read_label(line.get(key)).mark, whole=True)
        return found

    def _in_cell(self, cell: str) -> Status | None:
        if is_blank(cell):
            return None
        text = fold(cell[:200])
        is_no = re.split(r"[,.!]", text)[0] in NO
        if self._if_filled:
            return None if is_no or text == "0" else self._if_filled
        if self._is_remark:  # which may be "retired teacher" or "absent in round 1"
            return status_named(text, whole=not PLAIN_REMARK.match(text))
        return Status.CANCELLED if is_no else status_named(text)
