"""Keeping the public's standings of a large event nearly current, at no cost to the web process.

A request that finds its edition outdated asks a worker for the next, and is shown the old one
meanwhile, but never one that is more than `LAG` behind.
"""

import time

from django.core.cache import cache

from tournaments.queries.editions import Edition, State, new_edition
from tournaments.queries.sharing import Shelf, in_turn
from tournaments.queries.standings import KEPT_SECONDS, standings_of, worked_out
from tournaments.services.doorbell import ring

TASK = "tournaments.rank"
PULSE = "worker:standings"
WANTED = "editions-wanted"
LAG = 1.85  # seconds, which leaves time to draw and send the page within two
DUE = 1.45  # the age of an edition at which the next should be ready
PATIENCE = 4  # with a worker, before a request does the work itself

shelf: Shelf[Edition] = Shelf(32)  # by event


def edition_for(event: int, state: State, read_at: float) -> Edition | None:
    """One that is current or, in a large event, nearly so. `state` was read after `read_at`."""

    def good_enough() -> Edition | None:
        edition = _latest(event, state)
        if edition is None:
            return None
        if edition.token == state.token:
            edition.true_at = max(edition.true_at, read_at)
            return edition
        if edition.large and abs(read_at - edition.true_at) > DUE - edition.took:
            _ask_for_next(event)
        return edition if may_show(edition.true_at, read_at, edition.large) else None

    if found := good_enough():
        return found
    give_up = time.monotonic() + PATIENCE
    while cache.get(_asked(event)) and cache.get(PULSE) and time.monotonic() < give_up:
        time.sleep(0.01)
        if found := good_enough():
            return found
    with in_turn(("edition", event)):
        if found := good_enough():
            return found
        found = new_edition(event, standings_of)
        return found and shelf.put(event, found)


def may_show(true_at: float, read_at: float, large: bool) -> bool:
    # One from the future is from before the clock was set back.
    return read_at - (LAG if large else 0) < true_at <= time.time()


def worker_wanted() -> bool:
    return cache.get(WANTED, False)


def make_edition(event: int) -> None:
    """The worker's part."""
    # Of several messages that waited for a worker, only the first need be heeded.
    if cache.get(_asked(event)) and (edition := new_edition(event, worked_out)):
        cache.set(f"edition:{event}", edition, KEPT_SECONDS)
        cache.set(_made(event), edition.true_at, KEPT_SECONDS)
    cache.delete(_asked(event))


def _latest(event: int, state: State) -> Edition | None:
    """A change to the olympiad, such as to what is private, outdates every edition at once."""
    edition = shelf.get(event)
    if edition is None or edition.token != state.token:
        made = cache.get(_made(event), 0)
        if made > (edition.true_at if edition else 0):
            with in_turn(("unpacking", event)):
                edition = shelf.get(event)
                if edition is None or made > edition.true_at:
                    newer = cache.get(f"edition:{event}")
                    edition = shelf.put(event, newer) if newer else edition
    return edition if edition and edition.olympiad_token == state.olympiad_token else None


def _ask_for_next(event: int) -> None:
    if not cache.get(_asked(event)) and cache.add(_asked(event), True, 2 * PATIENCE):
        cache.set(WANTED, True, PATIENCE)
        ring(TASK, event)


def _asked(event: int) -> str:
    return f"edition-asked:{event}"


def _made(event: int) -> str:
    return f"edition-made:{event}"
