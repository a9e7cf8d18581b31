"""Tie-breaks by the scores in games: hexes, cards, or whatever the game counts."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction

from games.messages import _, gettext_noop
from tournaments.rules.figures import Figure, exact, written
from tournaments.rules.ledger import Ledger, Outing
from tournaments.rules.results import EntryId, GameResult, Note
from tournaments.rules.tiebreaks.base import Tie, TieBreak

Score = int | Decimal


def _scored_games(outing: Outing) -> Sequence[GameResult] | None:
    """The games that this seat played, or None if one of them has no scores."""
    _number, tally, match, seat = outing
    counted = tally.outcome.games if tally.outcome else {}
    games = []
    for game in match.games:
        number, places, scores = game
        if places[seat] and number in counted:
            if scores is None or (
                None in scores
                and any(at and s is None for at, s in zip(places, scores, strict=True))
            ):
                return None
            games.append(game)
    return games


def _no_scores(number: int) -> Note:
    return Note(_("Round %s has a result without scores.") % number)


class Spread(TieBreak):
    key = "spread"
    name = gettext_noop("Points spread")
    heading = gettext_noop("Spread")
    description = gettext_noop(
        "Own scores less the opponents', leaving out the best match; "
        "at a larger table, less the best of the others'."
    )

    def figure(self, ledger: Ledger, entry: EntryId, tie: Tie) -> Figure:
        margins = []
        for outing in ledger.outings[entry]:
            if outing[1].met:
                if (margin := self._margin(ledger, outing)) is None:
                    return None
                margins.append(margin)
        return exact(*(sum(margins) - max(margins, default=0)).as_integer_ratio())

    def working(self, ledger: Ledger, entry: EntryId, tie: Tie) -> Iterator[Note]:
        margins = {o[0]: self._margin(ledger, o) for o in ledger.outings[entry] if o[1].met}
        for number, margin in margins.items():
            facts = {"round": number, "margin": written(margin)}
            told = Note(_("Round %(round)s: a spread of %(margin)s.") % facts)
            yield _no_scores(number) if margin is None else told
        if margins and None not in margins.values():
            best = max(margins, key=lambda number: margins[number] or 0)
            yield Note(_("The best match, in round %s, is left out.") % best)

    def _margin(self, ledger: Ledger, outing: Outing) -> Score | None:
        if (games := _scored_games(outing)) is None:
            return None
        seat, met = outing[3], outing[1].met
        lowest_wins = ledger.stage.scoring.lowest_wins
        margin: Score = 0
        for _number, places, scores in games:
            assert scores
            if len(met) == 1:
                rival = scores[met[0]] or 0
            else:
                rival = (min if lowest_wins else max)([scores[i] or 0 for i in met if places[i]])
            margin += (scores[seat] or 0) - rival
        return -margin if lowest_wins else margin


class ScoreShare(TieBreak):
    key = "score-share"
    name = gettext_noop("Share of the winner's score")
    heading = gettext_noop("Share")
    description = gettext_noop(
        "The score as a share of the table winner's, averaged over all games played."
    )

    def figure(self, ledger: Ledger, entry: EntryId, tie: Tie) -> Figure:
        lowest_wins = ledger.stage.scoring.lowest_wins
        total, unit, count = 0, 1, 0
        for outing in ledger.outings[entry]:
            if (games := _scored_games(outing)) is None:
                return None
            for game in games:
                part, whole = self._share(game, outing[3], lowest_wins)
                if unit % whole:
                    total, unit = total * whole, unit * whole
                total += part * (unit // whole)
            count += len(games)
        return Fraction(total, unit * (count or 1))

    def working(self, ledger: Ledger, entry: EntryId, tie: Tie) -> Iterator[Note]:
        lowest_wins = ledger.stage.scoring.lowest_wins
        for outing in ledger.outings[entry]:
            if (games := _scored_games(outing)) is None:
                yield _no_scores(outing[0])
            for game in sorted(games or (), key=lambda game: game.number):
                assert game.scores
                facts = {
                    "round": outing[0],
                    "game": game.number,
                    "score": written(game.scores[outing[3]]),
                    "share": written(Fraction(*self._share(game, outing[3], lowest_wins))),
                }
                text = _("Round %(round)s, game %(game)s: scored %(score)s, a share of %(share)s.")
                yield Note(text % facts)

    def _share(self, game: GameResult, seat: int, lowest_wins: bool) -> tuple[int, int]:
        """As a numerator and a denominator. Where the lowest wins, it is turned upside down."""
        _number, places, scores = game
        if places[seat] == 1:
            return 1, 1
        assert scores
        if places.count(1) == 1:
            winner = scores[places.index(1)] or 0
        else:
            winners = [score or 0 for at, score in zip(places, scores, strict=True) if at == 1]
            winner = (min if lowest_wins else max)(winners, default=0)
        own = scores[seat] or 0
        part, whole = (winner, own) if lowest_wins else (own, winner)
        if whole <= 0:  # no share can be taken of nothing
            return int(part >= whole), 1
        if type(part) is int and type(whole) is int:
            return part, whole
        return (Fraction(part) / Fraction(whole)).as_integer_ratio()
