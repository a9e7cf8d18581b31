"""Why an entrant stands where they do, in sentences that hold no names."""

from collections.abc import Iterator
from itertools import pairwise
from math import inf
from typing import NamedTuple

from games.messages import _
from tournaments.rules.figures import Figure, written
from tournaments.rules.ledger import Kind, Ledger, Outing
from tournaments.rules.ranking import Ranking
from tournaments.rules.results import ByeKind, EntryId, Note, StageResults
from tournaments.rules.tiebreaks import TIEBREAKS
from tournaments.rules.tiebreaks.base import Tie


class Working(NamedTuple):
    key: str
    name: str  # translated
    figure: Figure
    shown: str
    notes: tuple[Note, ...]
    skipped: bool  # for this entrant's tie, because somebody's data is missing


class Explanation(NamedTuple):
    points: tuple[Note, ...]  # round by round, then the total
    tiebreaks: tuple[Working, ...]
    neighbours: tuple[Note, ...]  # against the row above, then the row below


def explain(stage: StageResults, entry: EntryId) -> Explanation:
    ranking = Ranking(stage)
    workings = tuple(_working(ranking, entry, key, tie) for key, tie in ranking.ties(entry).items())
    groups = [group for level in ranking.levels for group in level]
    places = {each: place for place, group in enumerate(groups) for each in group}
    order = list(places)
    index = order.index(entry)
    near = order[max(0, index - 1) : index + 2]
    neighbours = tuple(
        note
        for upper, lower in pairwise(near)
        for note in _compared(ranking, upper, lower, level=places[upper] == places[lower])
    )
    return Explanation(
        tuple(_points(ranking.ledger, entry)), workings, tuple(dict.fromkeys(neighbours))
    )


def _points(ledger: Ledger, entry: EntryId) -> Iterator[Note]:
    stage = ledger.stage
    notes = {outing[0]: _round(ledger, outing) for outing in ledger.outings[entry]}
    for match in stage.matches:
        if entry in match.seats and match.round not in notes:
            text = _("Round %s is left out: the opponent left having played under half.")
            notes[match.round] = Note(text % match.round)
    for number in range(1, ledger.rounds + 1):
        if number in notes:
            yield notes[number]
        elif not ledger.format.eliminates:
            yield Note(_("Round %s: not seated.") % number)
    for penalty in sorted(penalty for penalty in stage.penalties if penalty.entry == entry):
        facts = {"round": penalty.round, "points": written(penalty.points)}
        yield Note(_("Round %(round)s: a penalty of %(points)s.") % facts)
    yield Note(_("Total: %s.") % written(ledger.exact(ledger.points[entry])))
    if entry in ledger.struck_out:
        yield Note(_("Left having played under half, so these results count for nobody else."))


def _round(ledger: Ledger, outing: Outing) -> Note:
    number, tally, match, seat = outing
    others = tuple(entry for i, entry in enumerate(match.seats) if i != seat)
    if tally.met:
        others = tuple(match.seats[i] for i in tally.met)
        text = _("Round %(round)s: %(points)s against %(others)s.")
        if tally.outcome and tally.outcome.absent:
            text = _("Round %(round)s: %(points)s against %(others)s, in a match with a forfeit.")
    elif tally.bye == ByeKind.REST:
        text = _("Round %(round)s: no match to play.")
    elif tally.bye:
        text = _("Round %(round)s: %(points)s for a bye.")
    elif tally.kind is Kind.UNOPPOSED and match.absent:
        text = _("Round %(round)s: %(points)s by forfeit against %(others)s.")
    else:
        text = {
            Kind.PLAYED: _("Round %(round)s: scored %(points)s."),
            Kind.WAITING: _("Round %(round)s: no result yet."),
            Kind.ABSENT: _("Round %(round)s: absent."),
            Kind.UNOPPOSED: _("Round %(round)s: %(points)s for a match ended without a game."),
        }[tally.kind]
    names = ", ".join(f"{{{i}}}" for i in range(len(others)))
    facts = {"round": number, "points": written(ledger.exact(tally.points)), "others": names}
    return Note(text % facts, others)


def _working(ranking: Ranking, entry: EntryId, key: str, tie: Tie) -> Working:
    tiebreak, figure = TIEBREAKS[key], ranking.figures[entry][key]
    skipped = _skipped(ranking, key, tie)
    notes = (*tiebreak.working(ranking.ledger, entry, tie), *skipped)
    notes = notes or (Note(_("There is nothing to count yet.")),)
    return Working(key, _(tiebreak.name), figure, tiebreak.shown(figure), notes, bool(skipped))


def _skipped(ranking: Ranking, key: str, tie: Tie) -> list[Note]:
    lacking = ranking.lacking(tie, key)
    if len(tie) == 1 or not lacking or not ranking.breaks_ties:
        return []
    text = _("%s is skipped for this tie, because the data for it is missing for {0}.")
    return [Note(text % _(TIEBREAKS[key].name), (min(lacking),))]


def _compared(ranking: Ranking, upper: EntryId, lower: EntryId, *, level: bool) -> Iterator[Note]:
    pair, stage = (upper, lower), ranking.stage
    if ranking.merits[upper] != ranking.merits[lower]:
        yield Note(_on_merit(ranking, upper, lower), pair)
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
    if level:
        yield Note(_("{0} and {1} share a place, because nothing separates them."), pair)
    else:
        yield Note(_("{0} is above {1} as a result of a play-off or the arbiter's ruling."), pair)


def _on_merit(ranking: Ranking, upper: EntryId, lower: EntryId) -> str:
    stage, ledger = ranking.stage, ranking.ledger
    if lower in stage.disqualified and upper not in stage.disqualified:
        return _("{0} is above {1}, who was disqualified.")
    if why := ranking.format.why_above(ranking.merits[upper][1], ranking.merits[lower][1]):
        return why
    first, second = (written(ledger.exact(ledger.points[entry])) for entry in (upper, lower))
    return _("{0} is above {1} on points: %(a)s to %(b)s.") % {"a": first, "b": second}
