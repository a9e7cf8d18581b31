"""Tie-breaks by the strength of the opposition. Unplayed rounds follow FIDE's rules of 2026."""

from collections.abc import Iterator
from typing import ClassVar

from games.messages import _, gettext_noop
from tournaments.rules.figures import Figure, exact, written
from tournaments.rules.ledger import Kind, Ledger, Outing
from tournaments.rules.points import bye_points
from tournaments.rules.results import ByeKind, EntryId, Note
from tournaments.rules.tiebreaks.base import Tie, TieBreak

# An opponent's points, the share won against them, the round, who it was (None for a stand-in),
# and whether the entrant chose not to play.
Opponent = tuple[int, int, int, EntryId | None, bool]

BY_CHOICE = (Kind.ABSENT, Kind.SAT_OUT)


def _draw(ledger: Ledger) -> int:
    return ledger.scaled(bye_points(ByeKind.HALF, ledger.stage))


def _strengths(ledger: Ledger) -> dict[EntryId, int]:
    """Points as opponents count them: rounds missed at the end of a Swiss are draws."""
    if not ledger.format.seated_by_score:
        return ledger.earned
    draw = _draw(ledger)
    strengths = {}
    for entry, outings in ledger.outings.items():
        strength, last_played = ledger.earned[entry], 0
        for number, tally, _match, _seat in reversed(outings):
            if tally.kind not in BY_CHOICE:
                last_played = number
                break
            strength -= draw if tally.kind is Kind.ABSENT else tally.points
        strengths[entry] = strength + draw * (ledger.rounds - last_played)
    return strengths


def _opposition(ledger: Ledger) -> dict[EntryId, list[Opponent]]:
    strength = ledger.derived(_strengths).get
    opposition = {}
    for entry, outings in ledger.outings.items():
        faced: list[Opponent] = [
            (strength(match.seats[seat], 0), tally.share, number, match.seats[seat], False)
            for number, tally, match, _seat in outings
            for seat in tally.met
        ]
        for outing in outings:
            if not outing[1].met:
                faced += _unplayed(ledger, entry, outing)
        if ledger.format.seated_by_score and len(outings) < ledger.rounds:
            for number in sorted(set(range(1, ledger.rounds + 1)) - {o[0] for o in outings}):
                faced += _stand_ins(ledger, entry, number, 0, by_choice=True)
        opposition[entry] = faced
    return opposition


def _unplayed(ledger: Ledger, entry: EntryId, outing: Outing) -> list[Opponent]:
    number, tally, match, _seat = outing
    if tally.kind is Kind.WAITING:
        return []
    strengths = ledger.derived(_strengths)
    due = [(strengths.get(other, 0), other) for other in match.seats if other != entry]
    if not ledger.format.seated_by_score:
        return [(strength, tally.share, number, other, False) for strength, other in due]
    by_choice = tally.kind in BY_CHOICE
    if not due:
        return _stand_ins(ledger, entry, number, tally.share, by_choice=by_choice)
    own = ledger.points[entry]
    return [(min(own, strength), tally.share, number, None, by_choice) for strength, _other in due]


def _stand_ins(
    ledger: Ledger, entry: EntryId, number: int, share: int, *, by_choice: bool
) -> list[Opponent]:
    strength = min(ledger.points[entry], ledger.derived(_draw) * ledger.rounds)
    return [(strength, share, number, None, by_choice)] * (ledger.stage.table_size - 1)


def _told(ledger: Ledger, opponent: Opponent) -> Note:
    strength, _share, number, who, _by_choice = opponent
    facts = {"round": number, "points": written(ledger.exact(strength))}
    if who is None:
        text = _("Round %(round)s was not played, so a stand-in opponent counts %(points)s.")
        return Note(text % facts)
    if strength == ledger.points.get(who):
        return Note(_("Round %(round)s: {0} has %(points)s.") % facts, (who,))
    text = _(
        "Round %(round)s: {0} counts %(points)s, with penalties ignored and any rounds "
        "missed at the end of a Swiss taken as draws."
    )
    return Note(text % facts, (who,))


def _in_round_order(ledger: Ledger, entry: EntryId) -> list[Opponent]:
    return sorted(ledger.derived(_opposition)[entry], key=lambda opponent: opponent[2])


class Buchholz(TieBreak):
    key = "buchholz"
    name = gettext_noop("Buchholz")
    heading = gettext_noop("BH")
    description = gettext_noop("The opponents' points, added up.")
    cuts_lowest: ClassVar[bool] = False
    cuts_highest: ClassVar[bool] = False

    def figure(self, ledger: Ledger, entry: EntryId, tie: Tie) -> Figure:
        faced = ledger.derived(_opposition)[entry]
        strengths = [opponent[0] for opponent in faced]
        return ledger.exact(sum(strengths) - sum(self._cut(faced, strengths)))

    def working(self, ledger: Ledger, entry: EntryId, tie: Tie) -> Iterator[Note]:
        faced = _in_round_order(ledger, entry)
        yield from (_told(ledger, opponent) for opponent in faced)
        lowest = _("The lowest is left out: %s.")
        if any(opponent[4] for opponent in faced):
            lowest = _("The lowest of the rounds that were missed is left out: %s.")
        cut = self._cut(faced, [opponent[0] for opponent in faced])
        for text, strength in zip((lowest, _("The highest is left out: %s.")), cut, strict=False):
            yield Note(text % written(ledger.exact(strength)))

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

    def figure(self, ledger: Ledger, entry: EntryId, tie: Tie) -> Figure:
        faced = ledger.derived(_opposition)[entry]
        return exact(sum([each[0] * each[1] for each in faced]), ledger.unit * ledger.share_unit)

    def working(self, ledger: Ledger, entry: EntryId, tie: Tie) -> Iterator[Note]:
        for opponent in _in_round_order(ledger, entry):
            told, share = _told(ledger, opponent), exact(opponent[1], ledger.share_unit)
            facts = {"share": share, "adds": written(share * ledger.exact(opponent[0]))}
            weight = _("The share won was %(share)s, which adds %(adds)s.") % facts
            yield Note(f"{told.text} {weight}", told.about)


class OpponentsMean(TieBreak):
    key = "opponents-mean"
    name = gettext_noop("Opponents' mean")
    heading = gettext_noop("Opp.")
    description = gettext_noop(
        "The mean of the opponents' points, without the two highest and the two lowest."
    )

    def figure(self, ledger: Ledger, entry: EntryId, tie: Tie) -> Figure:
        kept = self._split(ledger, entry)[1]
        return exact(sum(kept), ledger.unit * (len(kept) or 1))

    def working(self, ledger: Ledger, entry: EntryId, tie: Tie) -> Iterator[Note]:
        texts = (
            _("Left out as the lowest: %s."),
            _("Averaged: %s."),
            _("Left out as the highest: %s."),
        )
        for text, part in zip(texts, self._split(ledger, entry), strict=True):
            if part:
                yield Note(text % ", ".join(written(ledger.exact(each)) for each in part))

    def _split(self, ledger: Ledger, entry: EntryId) -> tuple[list[int], list[int], list[int]]:
        """The lowest, those that count, and the highest. The middle one or two always count."""
        points, outings = ledger.points.get, ledger.outings[entry]
        met = sorted([points(o[2].seats[seat], 0) for o in outings for seat in o[1].met])
        low = min(2, max(0, len(met) - 1) // 2)
        high = len(met) - low
        return met[:low], met[low:high], met[high:]
