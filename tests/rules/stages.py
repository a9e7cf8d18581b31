"""Short ways to write down a stage, by hand or at random."""

from fractions import Fraction
from itertools import count

from tournaments.rules.results import (
    Bye,
    ByeKind,
    Format,
    GameResult,
    MatchResult,
    Penalty,
    PointSystem,
    Scoring,
    SharedFirst,
    StageResults,
)
from tournaments.rules.standings import standings
from tournaments.rules.tiebreaks import TIEBREAKS

WIN, DRAW, LOSS = (1, 2), (1, 1), (2, 1)

_ids = count(1)


def scored(*scores, lowest_wins=False):
    """A game's places and scores, from its scores."""
    sign = -1 if lowest_wins else 1
    played = [sign * score for score in scores if score is not None]
    places = [None if s is None else 1 + sum(other > sign * s for other in played) for s in scores]
    return GameResult(0, tuple(places), scores)


def match(round, seats, *games, absent=(), **options):
    """Each game is its places, or comes from `scored`; None leaves a gap."""
    results = tuple(
        game._replace(number=number) if isinstance(game, GameResult) else GameResult(number, game)
        for number, game in enumerate(games, 1)
        if game is not None
    )
    return MatchResult(next(_ids), round, seats, results, frozenset(absent), **options)


def stage(players, *matches, format=Format.SWISS, games=1, **options):
    rules = {key: options.pop(key) for key in list(options) if key in Scoring.__annotations__}
    options.setdefault("rounds_seated", max((each.round for each in matches), default=0))
    for key in ("withdrawn", "disqualified"):
        options[key] = frozenset(options.get(key, ()))
    return StageResults(
        format, range(1, players + 1), scoring=Scoring(games, **rules), matches=matches, **options
    )


def ranks(results):
    return [(row.entry, row.rank) for row in standings(results).rows]


def column(results, name):
    """A tie-break's figures, or a field of the rows, in seed order."""
    rows = sorted(standings(results).rows)
    return [row.tiebreaks[name] if name in row.tiebreaks else getattr(row, name) for row in rows]


def random_stage(rng):
    """Any format and scoring, with gaps, forfeits, byes, penalties, withdrawals and rulings."""
    format, players, games = rng.choice(list(Format)), rng.randint(1, 11), rng.randint(1, 3)
    size = 1 if format is Format.SCORE_LIST else rng.randint(2, 4)
    matches, byes = [], []
    for number in range(1, rng.randint(1, 6)):
        field = [entry for entry in range(1, players + 1) if rng.random() < 0.9]
        rng.shuffle(field)
        for start in range(0, len(field), size):
            seats = tuple(field[start : start + size])
            if len(seats) == 1 < size:
                byes.append(Bye(number, seats[0], rng.choice(list(ByeKind))))
            else:
                matches.append(_random_match(rng, number, seats, games))
    withdrawn = [entry for entry in range(1, players + 1) if rng.random() < 0.2]
    return stage(
        players,
        *matches,
        format=format,
        games=games,
        table_size=size,
        byes=byes,
        penalties=[Penalty(1, 1, Fraction(1, 5))] * rng.randint(0, 1),
        withdrawn=withdrawn,
        disqualified=withdrawn[:1],
        tiebreaks=rng.sample(list(TIEBREAKS), rng.choice([0, 1, len(TIEBREAKS)])),
        rulings={entry: rng.randint(1, 3) for entry in range(1, rng.choice([1, players]))},
        advance=rng.randint(1, 2),
        system=rng.choice(list(PointSystem)),
        shared_first=rng.choice(list(SharedFirst)),
        stop_when_decided=rng.random() < 0.3,
        lowest_wins=rng.random() < 0.3,
    )


def _random_match(rng, number, seats, games):
    absent = [entry for entry in seats if rng.random() < 0.1]
    results = []
    for _ in range(games + rng.randint(0, 1)):
        away = absent if rng.random() < 0.7 else ()
        game = scored(*(None if entry in away else rng.randint(-1, 3) for entry in seats))
        results.append(rng.choices([game, game.places, None], [18, 1, 2])[0])
    return match(number, seats, *results, absent=absent, ended=rng.random() < 0.05)
