"""Answers one question on several cores.

Each core has its own tree and table. Every millisecond or so, they pass each other the
positions that they have decided. So no memory is shared, and nothing needs a lock.
"""

from collections import deque
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from games.sheep.search.best_first import go_on, start
from games.sheep.search.state import UNKNOWN, Position, State, Stopped, Words
from games.sheep.search.table import read_inbox

SLICE = 2000  # nodes between two exchanges


class _Team:
    def __init__(self, position: Position, cores: int) -> None:
        self.position, self.surplus, self.stopping = position, UNKNOWN, False
        self.inboxes = [deque[Words]() for _ in range(cores)]

    def receive(self, s: State) -> None:
        while self.inboxes[s.core]:
            entries = self.inboxes[s.core].popleft()
            s.inbox[: len(entries)] = entries
            read_inbox(s, len(entries))

    def send(self, s: State) -> None:
        entries, s.outgoing = s.outbox[: s.outgoing].copy(), 0
        for inbox in self.inboxes[: s.core] + self.inboxes[s.core + 1 :]:
            inbox.append(entries)

    def search(self, s: State) -> None:
        """Whichever core ends first, with an answer or an exception, stops the others."""
        try:
            surplus = start(s, self.position) if s.core else UNKNOWN
            while surplus == UNKNOWN and not self.stopping:
                self.receive(s)
                surplus = go_on(s, self.position, SLICE)
                self.send(s)
            if surplus != UNKNOWN:
                self.surplus = surplus
        finally:
            self.stopping = True


def solve_together(states: Sequence[State], position: Position) -> int:
    """Return the surplus. The first state has the position and the limits, and has been started."""
    (main, *helpers), team = states, _Team(position, len(states))
    for s in helpers:
        s.spare[:], s.every_split, s.out_of_time = main.spare, main.every_split, 0
    with ThreadPoolExecutor(len(states)) as pool:
        try:
            jobs = [pool.submit(team.search, s) for s in helpers]
            team.search(main)
        finally:
            for s in helpers:
                s.out_of_time = 1
    for job in jobs:
        with suppress(Stopped):
            job.result()
    for s in states:
        team.receive(s)
    assert team.surplus != UNKNOWN
    return int(team.surplus)
