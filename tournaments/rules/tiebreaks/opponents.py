"""Tie-breaks by the strength of the opposition. Unplayed rounds follow FIDE's rules of 2026."""

from collections.abc import Iterator
from typing import ClassVar

from games.messages import _, gettext_noop
from tournaments.rules.crosstable import Cell, Crosstable, Status
from tournaments.rules.figures import Figure, exact, written
from tournaments.rules.points import bye_points
from tournaments.rules.results import ByeKind, EntryId, Note
from tournaments.rules.tiebreaks.base import Tie, TieBreak

# An opponent's points, the share won against them, the round, who it was (None for a stand-in),
# and whether the entrant chose not to play.
Opponent = tuple[int, int, int, EntryId | None, bool]

BY_CHOICE = (Status.ABSENT, Status.SAT_OUT)


def _draw_points(crosstable: Crosstable) -> int:
    return crosstable.scaled(bye_points(ByeKind.HALF, crosstable.stage))


def _strengths(crosstable: Crosstable) -> dict[EntryId, int]:
    """Points for opponents' tie-breaks. Rounds missed at the end of a Swiss count as draws."""
    if not crosstable.format.seated_by_score:
        return crosstable.earned
    draw = _draw_points(crosstable)
    strengths = {}
    for entry, cells in crosstable.cells.items():
        strength, last_played = crosstable.earned[entry], 0
        for number, result, _match, _seat in reversed(cells):
            if result.status not in BY_CHOICE:
                last_played = number
                break
            strength -= draw if result.status is Status.ABSENT else result.points
        strengths[entry] = strength + draw * (crosstable.rounds - last_played)
    return strengths


def _opposition(crosstable: Crosstable) -> dict[EntryId, list[Opponent]]:
    strength = crosstable.cached(_strengths).get
    opposition = {}
    for entry, cells in crosstable.cells.items():
        faced: list[Opponent] = [
            (strength(match.seats[seat], 0), result.share, number, match.seats[seat], False)
            for number, result, match, _seat in cells
            for seat in result.met
        ]
        for cell in cells:
            if not cell[1].met:
                faced += _unplayed(crosstable, entry, cell)
        if crosstable.format.seated_by_score and len(cells) < crosstable.rounds:
            for number in sorted(set(range(1, crosstable.rounds + 1)) - {c[0] for c in cells}):
                faced += _stand_ins(crosstable, entry, number, 0, by_choice=True)
        opposition[entry] = faced
    return opposition


def _unplayed(crosstable: Crosstable, entry: EntryId, cell: Cell) -> list[Opponent]:
    number, result, match, _seat = cell
    if result.status is Status.WAITING:
        return []
    strengths = crosstable.cached(_strengths)
    due = [(strengths.get(other, 0), other) for other in match.seats if other != entry]
    if not crosstable.format.seated_by_score:
        return [(strength, result.share, number, other, False) for strength, other in due]
    by_choice = result.status in BY_CHOICE
    if not due:
        return _stand_ins(crosstable, entry, number, result.share, by_choice=by_choice)
    own = crosstable.points[entry]
    return [(min(own, strength), result.share, number, None, by_choice) for strength, _other in due]


def _stand_ins(
    crosstable: Crosstable, entry: EntryId, number: int, share: int, *, by_choice: bool
) -> list[Opponent]:
    strength = min(crosstable.points[entry], crosstable.cached(_draw_points) * crosstable.rounds)
    return [(strength, share, number, None, by_choice)] * (crosstable.stage.table_size - 1)


def _opponent_note(crosstable: Crosstable, opponent: Opponent) -> Note:
    strength, _share, number, who, _by_choice = opponent
    facts = {"round": number, "points": written(crosstable.exact(strength))}
    if who is None:
        text = _("Round %(round)s was not played, so a stand-in opponent counts %(points)s.")
        return Note(text % facts)
    if strength == crosstable.points.get(who):
        return Note(_("Round %(round)s: {0} has %(points)s.") % facts, (who,))
    text = _(
        "Round %(round)s: {0} counts %(points)s, with penalties ignored and any rounds "
        "missed at the end of a Swiss taken as draws."
    )
    return Note(text % facts, (who,))


def _in_round_order(crosstable: Crosstable, entry: EntryId) -> list[Opponent]:
    return sorted(crosstable.cached(_opposition)[entry], key=lambda opponent: opponent[2])


class Buchholz(TieBreak):
    key = "buchholz"
    name = gettext_noop("Buchholz")
    heading = gettext_noop("BH")
    description = gettext_noop("The opponents' points, added up.")
    cuts_lowest: ClassVar[bool] = False
    cuts_highest: ClassVar[bool] = False

    def figure(self, crosstable: Crosstable, entry: EntryId, tie: Tie) -> Figure:
        faced = crosstable.cached(_opposition)[entry]
        strengths = [opponent[0] for opponent in faced]
        return crosstable.exact(sum(strengths) - sum(self._cut(faced, strengths)))

    def explain(self, crosstable: Crosstable, entry: EntryId, tie: Tie) -> Iterator[Note]:
        faced = _in_round_order(crosstable, entry)
        yield from (_opponent_note(crosstable, opponent) for opponent in faced)
        lowest = _("The lowest is left out: %s.")
        if any(opponent[4] for opponent in faced):
            lowest = _("The lowest of the rounds that were missed is left out: %s.")
        cut = self._cut(faced, [opponent[0] for opponent in faced])
        for text, strength in zip((lowest, _("The highest is left out: %s.")), cut, strict=False):
            yield Note(text % written(crosstable.exact(strength)))

    def _cut(self, faced: list[Opponent], strengths: list[int]) -> list[int]:
        if not (self.cuts_lowest and faced):
            return []
        lowest = min([opponent[0] for opponent in faced if opponent[4]] or strengths)
        if not self.cuts_highest or len(faced) == 1:
            return [lowest]
        rest = strengths.copy()
        rest.remove(lowest)
        return [lowest, max(rest)]


class BuchholzCut1(Buchholz):
    key = "buchholz-cut-1"
    name = gettext_noop("Buchholz cut 1")
    heading = gettext_noop("BH-1")
    description = gettext_noop("The opponents' points, added up without the lowest.")
    cuts_lowest = True


class BuchholzMedian(BuchholzCut1):
    key = "buchholz-median"
    name = gettext_noop("Median Buchholz")
    heading = gettext_noop("BH-M")
    description = gettext_noop("The opponents' points, added up without the highest and lowest.")
    cuts_highest = True


class SonnebornBerger(TieBreak):
    key = "sonneborn-berger"
    name = gettext_noop("Sonneborn-Berger")
    heading = gettext_noop("SB")
    description = gettext_noop(
        "The opponents' points, each weighted by the share of that match's points that was won."
    )

    def figure(self, crosstable: Crosstable, entry: EntryId, tie: Tie) -> Figure:
        faced = crosstable.cached(_opposition)[entry]
        unit = crosstable.unit * crosstable.share_unit
        return exact(sum([each[0] * each[1] for each in faced]), unit)

    def explain(self, crosstable: Crosstable, entry: EntryId, tie: Tie) -> Iterator[Note]:
        for opponent in _in_round_order(crosstable, entry):
            note = _opponent_note(crosstable, opponent)
            share = exact(opponent[1], crosstable.share_unit)
            facts = {"share": share, "adds": written(share * crosstable.exact(opponent[0]))}
            weight = _("The share won was %(share)s, which adds %(adds)s.") % facts
            yield Note(f"{note.text} {weight}", note.about)


class OpponentsMean(TieBreak):
    key = "opponents-mean"
    name = gettext_noop("Opponents' mean")
    heading = gettext_noop("Opp.")
    description = gettext_noop(
        "The mean of the opponents' points, without the two highest and the two lowest."
    )

    def figure(self, crosstable: Crosstable, entry: EntryId, tie: Tie) -> Figure:
        kept = self._split(crosstable, entry)[1]
        return exact(sum(kept), crosstable.unit * (len(kept) or 1))

    def explain(self, crosstable: Crosstable, entry: EntryId, tie: Tie) -> Iterator[Note]:
        texts = (
            _("Left out as the lowest: %s."),
            _("Averaged: %s."),
            _("Left out as the highest: %s."),
        )
        for text, part in zip(texts, self._split(crosstable, entry), strict=True):
            if part:
                yield Note(text % ", ".join(written(crosstable.exact(each)) for each in part))

    def _split(self, crosstable: Crosstable, entry: EntryId) -> tuple[list[int], ...]:
        """The lowest, those that count, and the highest. The middle one or two always count."""
        points, cells = crosstable.points.get, crosstable.cells[entry]
        met = sorted([points(c[2].seats[seat], 0) for c in cells for seat in c[1].met])
        low = min(2, max(0, len(met) - 1) // 2)
        high = len(met) - low
        return met[:low], met[low:high], met[high:]
