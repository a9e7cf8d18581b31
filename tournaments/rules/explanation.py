"""Explains an entrant's points, tie-breaks and rank, as notes with placeholders for names."""

from collections.abc import Iterator
from itertools import pairwise
from math import inf
from typing import NamedTuple

from games.messages import _
from tournaments.rules.crosstable import Cell, Crosstable, Status
from tournaments.rules.figures import Figure, written
from tournaments.rules.pool_ranking import ranking_of
from tournaments.rules.ranking import Ranking
from tournaments.rules.results import ByeKind, EntryId, Note, StageResults
from tournaments.rules.tiebreaks import TIEBREAKS
from tournaments.rules.tiebreaks.base import Tie


class TieBreakLine(NamedTuple):
    key: str
    name: str  # translated
    figure: Figure
    shown: str
    notes: tuple[Note, ...]
    skipped: bool  # for this entrant's tie, because somebody's data is missing


class Explanation(NamedTuple):
    points: tuple[Note, ...]  # round by round, then the total
    tiebreaks: tuple[TieBreakLine, ...]
    neighbours: tuple[Note, ...]  # compared with the row above, then with the row below


def explain(stage: StageResults, entry: EntryId) -> Explanation:
    return explain_in(ranking_of(stage), entry)


def explain_in(ranking: Ranking, entry: EntryId) -> Explanation:
    details = tuple(_detail(ranking, entry, key, tie) for key, tie in ranking.ties(entry).items())
    places = {each: place for place, group in enumerate(ranking.rivals(entry)) for each in group}
    order = list(places)
    index = order.index(entry)
    near = order[max(0, index - 1) : index + 2]
    neighbours = tuple(
        note
        for upper, lower in pairwise(near)
        for note in _comparison(ranking, upper, lower, tied=places[upper] == places[lower])
    )
    points = tuple(_points(ranking.crosstable, entry))
    return Explanation(points, details, tuple(dict.fromkeys(neighbours)))


def _points(crosstable: Crosstable, entry: EntryId) -> Iterator[Note]:
    stage = crosstable.stage
    notes = {cell[0]: _round(crosstable, cell) for cell in crosstable.cells[entry]}
    for match in stage.matches:
        if entry in match.seats and match.round not in notes:
            text = _("Round %s is left out: the opponent withdrew before playing half the matches.")
            notes[match.round] = Note(text % match.round)
    for number in range(1, crosstable.rounds + 1):
        if number in notes:
            yield notes[number]
        elif not (crosstable.format.eliminates or crosstable.format.seats_the_free):
            yield Note(_("Round %s: not seated.") % number)
    for penalty in sorted(penalty for penalty in stage.penalties if penalty.entry == entry):
        facts = {"round": penalty.round, "points": written(penalty.points)}
        yield Note(_("Round %(round)s: a penalty of %(points)s.") % facts)
    yield Note(_("Total: %s.") % written(crosstable.exact(crosstable.points[entry])))
    if entry in crosstable.annulled:
        yield Note(_("Withdrew before playing half the matches, so none counts for an opponent."))


def _round(crosstable: Crosstable, cell: Cell) -> Note:
    number, result, match, seat = cell
    others = tuple(entry for i, entry in enumerate(match.seats) if i != seat)
    if result.met:
        others = tuple(match.seats[i] for i in result.met)
        text = _("Round %(round)s: %(points)s against %(others)s.")
        if result.outcome and result.outcome.absent:
            text = _("Round %(round)s: %(points)s against %(others)s, in a match with a forfeit.")
    elif result.bye == ByeKind.REST:
        text = _("Round %(round)s: no match to play.")
    elif result.bye:
        text = _("Round %(round)s: %(points)s for a bye.")
    elif result.status is Status.UNOPPOSED and match.absent:
        text = _("Round %(round)s: %(points)s by forfeit against %(others)s.")
    else:
        text = {
            Status.PLAYED: _("Round %(round)s: scored %(points)s."),
            Status.WAITING: _("Round %(round)s: no result yet."),
            Status.ABSENT: _("Round %(round)s: absent."),
            Status.UNOPPOSED: _("Round %(round)s: %(points)s for a match ended without a game."),
        }[result.status]
    names = ", ".join(f"{{{i}}}" for i in range(len(others)))
    facts = {"round": number, "points": written(crosstable.exact(result.points)), "others": names}
    return Note(text % facts, others)


def _detail(ranking: Ranking, entry: EntryId, key: str, tie: Tie) -> TieBreakLine:
    tiebreak, figure = TIEBREAKS[key], ranking.figures[entry][key]
    skipped = _skipped(ranking, key, tie)
    notes = (*tiebreak.explain(ranking.crosstable, entry, tie), *skipped)
    notes = notes or (Note(_("There is nothing to count yet.")),)
    return TieBreakLine(key, _(tiebreak.name), figure, tiebreak.shown(figure), notes, bool(skipped))


def _skipped(ranking: Ranking, key: str, tie: Tie) -> list[Note]:
    missing = ranking.missing_figures(tie, key)
    if len(tie) == 1 or not missing or not ranking.breaks_ties:
        return []
    text = _("%s is skipped for this tie, because the data for it is missing for {0}.")
    return [Note(text % _(TIEBREAKS[key].name), (min(missing),))]


def _comparison(ranking: Ranking, upper: EntryId, lower: EntryId, *, tied: bool) -> Iterator[Note]:
    pair, stage = (upper, lower), ranking.stage
    if ranking.sort_keys[upper] != ranking.sort_keys[lower]:
        yield Note(_by_ranking_key(ranking, upper, lower), pair)
        return
    compared = stage.ruling_groups.get(upper) == stage.ruling_groups.get(lower)
    if (
        compared
        and upper in stage.rulings
        and stage.rulings[upper] < stage.rulings.get(lower, -inf)
    ):
        yield Note(_("{0} is above {1} by a play-off or the arbiter's ruling."), pair)
        return
    ties = ranking.ties(upper) if ranking.breaks_ties else {}
    for key, tie in ties.items():
        tiebreak = TIEBREAKS[key]
        first, second = (ranking.figures[entry][key] or 0 for entry in pair)
        if skipped := _skipped(ranking, key, tie):
            yield from skipped
        elif first != second:
            if (first < second) != tiebreak.lowest_first:
                break
            text = _("{0} is level with {1} on points, and above on %(name)s: %(a)s to %(b)s.")
            facts = {
                "name": _(tiebreak.name),
                "a": tiebreak.shown(first),
                "b": tiebreak.shown(second),
            }
            if facts["a"] == facts["b"]:
                facts |= {"a": written(first, 9), "b": written(second, 9)}
            yield Note(text % facts, pair)
            return
    if tied:
        yield Note(_("{0} and {1} share a place, because nothing separates them."), pair)
    else:
        yield Note(_("{0} is above {1} as a result of a play-off or the arbiter's ruling."), pair)


def _by_ranking_key(ranking: Ranking, upper: EntryId, lower: EntryId) -> str:
    stage, crosstable = ranking.stage, ranking.crosstable
    if lower in stage.disqualified and upper not in stage.disqualified:
        return _("{0} is above {1}, who was disqualified.")
    if why := ranking.format.explain_order(*(ranking.sort_keys[e][1] for e in (upper, lower))):
        return why
    first, second = (written(crosstable.exact(crosstable.points[e])) for e in (upper, lower))
    return _("{0} is above {1} on points: %(a)s to %(b)s.") % {"a": first, "b": second}
