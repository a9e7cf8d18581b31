"""Tie-breaks by the scores in games: hexes, cards, or whatever the game counts."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction

from games.messages import _, gettext_noop
from tournaments.rules.crosstable import Cell, Crosstable
from tournaments.rules.figures import Figure, exact, written
from tournaments.rules.results import EntryId, GameResult, Note
from tournaments.rules.tiebreaks.base import Tie, TieBreak

Score = int | Decimal


def _games(cell: Cell) -> Sequence[GameResult]:
    """The games that count and that this seat played."""
    _number, result, match, seat = cell
    if result.complete:
        return match.games
    counted = result.outcome.games if result.outcome else {}
    return [game for game in match.games if game.places[seat] and game.number in counted]


def _no_scores(number: int) -> Note:
    return Note(_("Round %s has a result without scores.") % number)


class TotalSpread(TieBreak):
    key = "total-spread"
    name = gettext_noop("Total spread")
    heading = gettext_noop("Total spread")
    description = gettext_noop(
        "The player's scores minus the opponents', over all games played. "
        "At a larger table, the best opponent's score is used."
    )
    leaves_out_best = False

    def figure(self, crosstable: Crosstable, entry: EntryId, tie: Tie) -> Figure:
        margins, lowest_wins = [], crosstable.stage.scoring.lowest_wins
        for cell in crosstable.cells[entry]:
            if cell[1].met:
                if (margin := _margin(cell, lowest_wins)) is None:
                    return None
                margins.append(margin)
        left_out = max(margins, default=0) if self.leaves_out_best else 0
        return exact(*(sum(margins) - left_out).as_integer_ratio())

    def explain(self, crosstable: Crosstable, entry: EntryId, tie: Tie) -> Iterator[Note]:
        lowest_wins = crosstable.stage.scoring.lowest_wins
        margins = {c[0]: _margin(c, lowest_wins) for c in crosstable.cells[entry] if c[1].met}
        for number, margin in margins.items():
            facts = {"round": number, "margin": written(margin)}
            note = Note(_("Round %(round)s: a spread of %(margin)s.") % facts)
            yield _no_scores(number) if margin is None else note
        if self.leaves_out_best and margins and None not in margins.values():
            best = max(margins, key=lambda number: margins[number] or 0)
            yield Note(_("The best match, in round %s, is left out.") % best)


class Spread(TotalSpread):
    key = "spread"
    name = gettext_noop("Points spread")
    heading = gettext_noop("Spread")
    description = gettext_noop(
        "The player's scores minus the opponents', leaving out the best match. "
        "At a larger table, the best opponent's score is used."
    )
    leaves_out_best = True


def _margin(cell: Cell, lowest_wins: bool) -> Score | None:
    _round, result, match, seat = cell
    met = result.met
    margin: Score = 0
    for _number, places, scores, _left in match.games if result.complete else _games(cell):
        if scores is None:
            return None
        if len(met) == 1:
            rival = scores[met[0]]
        else:
            rivals = [score for i in met if places[i] and (score := scores[i]) is not None]
            rival = (min if lowest_wins else max)(rivals) if rivals else None
        if rival is None or (own := scores[seat]) is None:
            return None
        margin += own - rival
    return -margin if lowest_wins else margin


class ScoreShare(TieBreak):
    key = "score-share"
    name = gettext_noop("Share of the winner's score")
    heading = gettext_noop("Share")
    description = gettext_noop(
        "The score as a share of the table winner's, averaged over all games played. "
        "It is 0 for a player who resigned or was out."
    )

    def figure(self, crosstable: Crosstable, entry: EntryId, tie: Tie) -> Figure:
        lowest_wins = crosstable.stage.scoring.lowest_wins
        total, unit, count = 0, 1, 0
        for cell in crosstable.cells[entry]:
            for game in _games(cell):
                if (share := _share(game, cell[3], lowest_wins)) is None:
                    return None
                part, whole = share
                total, unit, count = total * whole + part * unit, unit * whole, count + 1
        return Fraction(total, unit * (count or 1))

    def explain(self, crosstable: Crosstable, entry: EntryId, tie: Tie) -> Iterator[Note]:
        for cell in crosstable.cells[entry]:
            for game in sorted(_games(cell), key=lambda game: game.number):
                share = _share(game, cell[3], crosstable.stage.scoring.lowest_wins)
                if game.scores is None:
                    yield _no_scores(cell[0])
                    continue
                if share is None:
                    text = _("Round %s has a negative score, or a winner who scored 0.")
                    yield Note(text % cell[0])
                    continue
                facts = {
                    "round": cell[0],
                    "game": game.number,
                    "score": written(game.scores[cell[3]]),
                    "share": written(Fraction(*share)),
                }
                text = _("Round %(round)s, game %(game)s: scored %(score)s, a share of %(share)s.")
                if cell[3] in game.left:
                    text = _("Round %(round)s, game %(game)s: resigned or was out, a share of 0.")
                yield Note(text % facts)


def _share(game: GameResult, seat: int, lowest_wins: bool) -> tuple[int, int] | None:
    """Return the share as (numerator, denominator), inverted if the lowest score wins."""
    _number, places, scores, left = game
    if scores is None or (own := scores[seat]) is None:
        return None
    winner = own if places[seat] == 1 else scores[places.index(1)] if 1 in places else None
    if winner is None or winner <= 0 or own < 0:
        return None
    if seat in left:
        return 0, 1
    part, whole = (winner, own) if lowest_wins else (own, winner)
    if part >= whole:
        return 1, 1
    if type(part) is int and type(whole) is int:
        return part, whole
    (a, b), (c, d) = part.as_integer_ratio(), whole.as_integer_ratio()
    return a * d, b * c
