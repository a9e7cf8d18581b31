"""A hall whose every result is a record, with or without the analyses that those bring."""

import asyncio
import json
import time
from random import Random

from benchmarks.load.client import Connection, sleep_until, summary
from benchmarks.load.hall import Hall
from games.sheep import Board, Pasture

STOPPED_SHARE = 0.05
SECONDS_BETWEEN_TRIES = 2


def use_records(hall: Hall, analysed: bool) -> None:
    """If `analysed`, some of the games are stopped on time, and every record is reviewed."""
    hall.analysed = analysed
    revision = hall.site.api("GET", "olympiads/1/")["revision"]
    reviews = "automatic" if analysed else "officials"
    hall.site.api("PATCH", "olympiads/1/", {"revision": revision, "game_reviews": reviews})
    for match, players in hall.tables.items():
        chance = Random(match)
        board = Board(Pasture.random(match, 4 * len(players)), len(players))
        stops = analysed and chance.random() < STOPPED_SHARE
        while board.turn is not None:
            stop = stops and len(board.moves) == 5 * len(players)
            board.push("time" if stop else chance.choice(board.legal_moves))
        hall.records[match] = board.record()


async def try_moves(hall: Hall, until: float) -> None:
    """Players open the replays of saved games, and try a move in each."""
    replies: list[asyncio.Task[float | None]] = []
    due = time.perf_counter()
    while (due := due + SECONDS_BETWEEN_TRIES) < until - 10:
        await sleep_until(due)
        replies.append(asyncio.create_task(_try_move(hall, hall.saved[-1], until)))
    waits = [wait for wait in await asyncio.gather(*replies) if wait is not None]
    print(f"  Of {len(replies)} tried moves, those that had a reply by the end: {summary(waits)}")


async def _try_move(hall: Hall, match: int, until: float) -> float | None:
    phone, began, path = (
        Connection(hall.site.port),
        time.perf_counter(),
        f"/matches/{match}/games/1/",
    )
    line = str(Board.from_record(hall.records[match], upto=8).legal_moves[0])
    await phone.request("GET", path)
    body = json.dumps({"move": 8, "line": line}).encode()
    sent = await phone.request(
        "POST", f"/api/v1{path}try/", {"Content-Type": "application/json"}, body
    )
    wait = None
    while sent.status == 202 and wait is None and time.perf_counter() < until:
        await asyncio.sleep(1)  # as the page does
        page = await phone.request("GET", f"{path}try/?move=8&line={line}", {"Accept-Encoding": ""})
        wait = time.perf_counter() - began if b"After your move" in page.body else None
    phone.close()
    return wait


def report(hall: Hall) -> None:
    counts = hall.rows(
        "SELECT requester, status, count(*) FROM tournaments_analysis GROUP BY 1, 2 ORDER BY 1, 2"
    )
    print("  Analyses: " + "; ".join(f"{who} {status} {count}" for who, status, count in counts))
