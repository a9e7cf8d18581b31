"""Setting up the drill's made-up events, and reading them back, through the API."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import count
from math import ceil

from benchmarks.drill.audit import Shown
from benchmarks.drill.results import Game
from tests.support.site import Site

EVENTS = 2
GAMES_PER_MATCH = 2
PLAN = {"game": "battle-sheep", "format": "swiss", "table_size": 2, "tiebreaks": ["wins"]}


def seat_games(site: Site, wanted: int) -> list[Game]:
    """Seat at least this many games, and return them with the events interleaved."""
    tables = ceil(wanted / EVENTS / GAMES_PER_MATCH)
    olympiad = site.api("POST", "olympiads/", {"name": "Drill"})["id"]
    plan = {**PLAN, "olympiad": olympiad, "games_per_match": GAMES_PER_MATCH}
    plan["options"] = {"new_pasture_each_game": False}  # so a verdict depends on another game
    games = []
    for letter in "ABCD"[:EVENTS]:
        event = site.api("POST", "events/", {**plan, "name": f"Event {letter}"})["id"]
        players = [{"name": f"Player {letter}{n}"} for n in range(2 * tables)]
        entries = site.api("POST", f"events/{event}/entries/", players)
        names = {entry["id"]: entry["name"] for entry in entries}
        pairs = list(zip(list(names)[::2], list(names)[1::2], strict=True))
        seated = site.api("POST", f"events/{event}/rounds/", {"tables": pairs})["matches"]
        games.append(
            [
                Game(event, match["id"], number, tuple(names[entry] for entry in match["seats"]))
                for match in seated
                for number in range(1, GAMES_PER_MATCH + 1)
            ]
        )
    return [game for together in zip(*games, strict=True) for game in together]


def read_back(site: Site, games: Collection[Game]) -> Shown:
    events = {game.event for game in games}
    responses = {game: site.request("GET", game.path) for game in games}
    by_player = {(name, game.number): game for game in games for name in game.names}
    logs = defaultdict(list)
    for event in events:
        for line in reversed(list(_log(site, event))):
            if about := re.search(r"game (\d+) \((Player \w+)", line["text"]):
                logs[by_player[about[2], int(about[1])]].append(line["after"])
    return Shown(
        {game: one.json() for game, one in responses.items() if one.status_code != 404},
        dict(logs),
        {event: site.api("GET", f"events/{event}/standings/", name=None) for event in events},
    )


def _log(site: Site, event: int) -> Iterator[dict]:
    for number in count(1):
        page = site.api("GET", f"events/{event}/log/?page_size=1000&page={number}")
        yield from page["results"]
        if not page["next"]:
            return
