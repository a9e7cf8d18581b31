"""Buchholz and Sonneborn-Berger against FIDE's own checker."""

import random
from decimal import Decimal

import pytest
from gacrux.tiebreak import tiebreak

from tests.rules.stages import DRAW, LOSS, WIN, match, stage
from tests.support.cases import cases
from tournaments.rules.results import Bye, ByeKind, Format
from tournaments.rules.standings import standings

CODES = {
    "points": "PTS",
    "buchholz": "BH",
    "buchholz-cut-1": "BH/C1",
    "buchholz-median": "BH/M1",
    "sonneborn-berger": "SB",
    "progressive": "PS",
    "wins": "WON",
}
# Our places, who is absent, and the checker's letters.
RESULTS = {
    "1-0": (WIN, [], "WL"),
    "0-1": (LOSS, [], "LW"),
    "draw": (DRAW, [], "DD"),
    "first absent": (None, [0], "ZW"),
    "second absent": (None, [1], "WZ"),
    "both absent": (None, [0, 1], "ZZ"),
}
BYES = {"full": "W", "half": "D", "zero": "Z", "rest": "Z"}


def ours(event, format=Format.SWISS):
    rounds = list(enumerate(event["rounds"], 1))
    matches = [
        match(n, tuple(seats), RESULTS[result][0], absent=[seats[i] for i in RESULTS[result][1]])
        for n, each in rounds
        for *seats, result in each["games"]
    ]
    byes = [Bye(n, entry, ByeKind(kind)) for n, each in rounds for entry, kind in each["byes"]]
    results = stage(
        event["players"],
        *matches,
        format=format,
        byes=byes,
        tiebreaks=list(CODES)[1:],
        rounds_seated=len(rounds),
    )
    return {row.entry: {"points": row.points, **row.tiebreaks} for row in standings(results).rows}


def theirs(event, format):
    games = []
    for number, each in enumerate(event["rounds"], 1):
        for white, black, result in each["games"]:
            places, _absent, letters = RESULTS[result]
            sides = {
                "white": {"cid": white, "result": letters[0]},
                "black": {"cid": black, "result": letters[1]},
            }
            games.append({"round": number, "played": bool(places), **sides})
        for entry, kind in each["byes"]:
            side = {"cid": entry, "result": BYES[kind]}
            games.append({"round": number, "played": kind == "full", "white": side})
    worth = {"W": Decimal(1), "D": Decimal("0.5"), "L": Decimal(0), "Z": Decimal(0)}
    tournament = {
        "tournamentType": "",
        "numRounds": len(event["rounds"]),
        "scoreSystem": {"game": worth},
        "competitors": [{"cid": cid, "random": cid} for cid in range(1, event["players"] + 1)],
        "gameList": games,
    }
    swiss = format is Format.SWISS
    params = {
        "swiss": swiss,
        "pre_determined": not swiss,
        "tiebreak": list(CODES.values()),
        "check": False,
    }
    answer = tiebreak(tournament, -1, params).compute_tiebreaks(tournament, params)
    return {
        each["cid"]: dict(zip(CODES, each["tiebreakScore"], strict=True))
        for each in answer["competitors"]
    }


def some_result(rng):
    return rng.choices(list(RESULTS), [6, 6, 4, 1, 1, 1])[0]


def some_swiss(rng):
    players, length = rng.randint(4, 14), rng.randint(1, 7)
    stays = {
        entry: range(rng.choice([0, 0, 0, 2]), rng.choice([length, length, rng.randint(1, length)]))
        for entry in range(1, players + 1)
    }
    rounds = []
    for number in range(length):
        field = [entry for entry, stay in stays.items() if number in stay]
        rng.shuffle(field)
        byes = [[field.pop(), rng.choice(["half", "zero"])] for _ in field[: rng.randint(0, 2)]]
        byes += [[field.pop(), "full"]] if len(field) % 2 else []
        games = [[*field[i : i + 2], some_result(rng)] for i in range(0, len(field), 2)]
        rounds.append({"games": games, "byes": byes})
    return {"players": players, "rounds": rounds}


def some_all_play_all(rng):
    players = rng.randint(3, 9)
    circle = [*range(1, players + 1), *[None] * (players % 2)]
    rounds = []
    for _ in range((len(circle) - 1) * rng.randint(1, 2)):
        pairs = [(circle[i], circle[-1 - i]) for i in range(len(circle) // 2)]
        games = [[a, b, some_result(rng)] for a, b in pairs if a and b]
        rounds.append(
            {"games": games, "byes": [[a or b, "rest"] for a, b in pairs if not (a and b)]}
        )
        circle.insert(1, circle.pop())
    return {"players": players, "rounds": rounds}


@pytest.mark.parametrize(
    ("format", "generate"), [(Format.SWISS, some_swiss), (Format.ROUND_ROBIN, some_all_play_all)]
)
def test_generated_events_agree_with_the_checker(format, generate):
    for seed in range(200):
        event = generate(random.Random(seed))
        assert ours(event, format) == theirs(event, format), seed


def test_reference_events():
    for event in cases("tiebreaks.jsonl"):
        figures = ours(event)
        for entry, expected in event["expected"].items():
            assert {key: figures[int(entry)][key] for key in expected} == expected
