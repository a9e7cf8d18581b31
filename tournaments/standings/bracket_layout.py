"""Lays out a stage's brackets as columns of boxes, for the screen and for paper."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tournaments.core.entrants import Entrant, entrants_of
from tournaments.models import Stage
from tournaments.models.rounds import BRACKETS
from tournaments.rules.bracket import Box, Line, Slot
from tournaments.rules.figures import Figure
from tournaments.rules.results import Side
from tournaments.standings.queries.brackets import bracket_of, branch

SLOTS_PER_SHEET = 16
COLUMNS_PER_SHEET = 5


class DrawnLine(NamedTuple):
    entrant: Entrant | None
    awaited: str  # what is shown until there is an entrant
    points: Figure
    through: bool
    absent: bool


class DrawnBox(NamedTuple):
    slot: Slot
    label: str
    lines: list[DrawnLine]
    affected: bool


class Column(NamedTuple):
    heading: str
    boxes: list[DrawnBox]
    straight: bool  # each box leads to one of its own in the next column


class Part(NamedTuple):
    """A bracket, or a branch of a large one."""

    title: str
    columns: list[Column]
    bronze: list[DrawnBox]
    labelled: bool  # its boxes have names, by which other boxes refer to them


class Layout:
    def __init__(self, stage: Stage, short_names: bool) -> None:
        self.stage, self.drawn = stage, bracket_of(stage)
        self.entrants = entrants_of(stage.event, short=short_names)

    def first_round(self, side: str) -> int:
        """Rounds of nothing but byes are left off the start of a losers' bracket."""
        rounds = enumerate(self.drawn.sides[side], 1)
        return next((at for at, slots in rounds if not all(slot.bye for slot in slots)), 1)

    def slots(self, side: str, start: int) -> list[Slot]:
        return [slot for slot in self.drawn.sides[side][start - 1] if not slot.bronze]

    def part(self, side: str, start: int, first: list[Slot], end: int | None = None) -> Part:
        """The slots `first` of round `start`, and what they lead to up to round `end`."""
        rounds = self.drawn.sides[side][start - 1 : end]
        shown = branch(rounds, first)
        headings = self.headings(side)[start - 1 :]
        columns = [
            Column(heading, [self._box(slot) for slot in slots], len(slots) == len(following))
            for heading, slots, following in zip(headings, shown, [*shown[1:], []], strict=False)
        ]
        bronze = [self._box(slot) for slot in rounds[-1] if slot.bronze]
        return Part(self._title(side), columns, bronze, any(slot.box for slot in first))

    def sheets(self) -> Iterator[Part]:
        """Every bracket, in parts that each fit a sheet of paper."""
        most = SLOTS_PER_SHEET * 2 // max(2, self.stage.table_size)
        for side, rounds in self.drawn.sides.items():
            for start in range(self.first_round(side), len(rounds) + 1, COLUMNS_PER_SHEET):
                slots = self.slots(side, start)
                for at in range(0, len(slots), most):
                    yield self.part(
                        side, start, slots[at : at + most], start + COLUMNS_PER_SHEET - 1
                    )

    def headings(self, side: str) -> list[str]:
        count = len(self.drawn.sides[side])
        if side == Side.FINAL:
            return [_("Final"), _("Second final")][:count]
        last = [_("Quarter-finals"), _("Semi-finals"), _("Final")]
        if self.stage.table_size > 2 or side not in (Side.MAIN, Side.PLATE):
            last = last[2:] if side in (Side.MAIN, *BRACKETS) else []
        numbered = [_("Round %(number)d") % {"number": n} for n in range(1, count + 1)]
        return (numbered[: max(0, count - len(last))] + last)[-count:]

    def _title(self, side: str) -> str:
        if side == Side.MAIN:
            return _("Main bracket") if len(self.drawn.sides) > 1 else ""
        return str(BRACKETS.get(side) or _("After a double forfeit"))

    def _box(self, slot: Slot) -> DrawnBox:
        lines = [
            DrawnLine(
                self.entrants[line.entry] if line.entry else None,
                _awaited(line),
                self.drawn.points.get((slot.match or 0, line.entry or 0)),
                line.entry in slot.through and not slot.bye,
                (slot.match, line.entry) in self.drawn.absent,
            )
            for line in slot.lines
            if not line.vacant
        ]
        label = _label(slot.box) if slot.box else ""
        return DrawnBox(slot, label, lines, slot.match in self.drawn.affected)


def _label(box: Box) -> str:
    letters: dict[str, str] = {
        Side.WINNERS: pgettext("winners' bracket", "W"),
        Side.LOSERS: pgettext("losers' bracket", "L"),
        Side.FINAL: pgettext("final", "F"),
    }
    return f"{letters.get(box.bracket, pgettext('play-in', 'P'))}{box.number}"


def _awaited(line: Line) -> str:
    if line.source is None:
        return _("To be decided")
    text = _("Winner of %(match)s") if line.place == 1 else _("Loser of %(match)s")
    return text % {"match": _label(line.source)}
