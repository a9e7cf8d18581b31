"""Ready-made all-play-all schedules at tables of three or four, for up to 40 players.

They were found by computer search, and are exact designs where the search reached one. In
designs.json a round lists the players table by table. The first `moving` players stand in rings of
`ring`; each `turned` round is played once for every turn of the rings, each `once` round as it is.
A running event is matched to its design by its rounds, so changing a design reschedules it.
"""

import json
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from itertools import islice
from typing import Any

from tournaments.rules.seating.sizes import table_sizes


def design(players: int, size: int) -> list[list[tuple[int, ...]]] | None:
    entry = _stored().get(f"{players} at {size}")
    if entry is None:
        return None
    ring, moving = entry["ring"], entry["moving"]
    rounds = [
        [p - p % ring + (p + turn) % ring if p < moving else p for p in order]
        for order in entry["turned"]
        for turn in range(ring)
    ]
    return [_tables(order, size) for order in rounds + entry["once"]]


def _tables(order: Sequence[int], size: int) -> list[tuple[int, ...]]:
    # Renumbered so that the last three never share a table: a smaller field goes without them.
    waiting = ((player - 1) % len(order) for player in order)
    return [tuple(islice(waiting, seats)) for seats in table_sizes(len(order), size)]


@cache
def _stored() -> dict[str, Any]:
    return json.loads(files(__package__).joinpath("designs.json").read_text(encoding="utf-8"))
