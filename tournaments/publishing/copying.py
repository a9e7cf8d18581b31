"""One update of one copy, from the database to the destination."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from typing import NamedTuple

from django.utils import timezone

from tournaments.jobs.services.process_locks import Work, process_lock
from tournaments.models import Olympiad
from tournaments.publishing.building import build, check_settings
from tournaments.publishing.destinations import Destination
from tournaments.publishing.inventory import Inventory
from tournaments.publishing.problems import NotPublished, Problem
from tournaments.publishing.sending import Sender, Sent
from tournaments.publishing.stamps import stamp_files
from tournaments.publishing.stores.connections import Connections
from tournaments.publishing.versions import digest, identity_of


class Update(NamedTuple):
    sent: Sent
    failed: int  # pages that could not be rendered


def update_copy(
    number: int,
    olympiad: Olympiad | None,
    destination: Destination,
    *,
    thorough: bool = True,
    wait: float = 0,
) -> Update:
    """Write the public pages or, if `olympiad` is private or None, remove them.

    Without `thorough`, it trusts that nobody has deleted single files there since the last update.
    Raises `NotPublished`, or `Outdated` if it should be called again with a fresh `olympiad`.
    """
    with _sender(number, olympiad, destination, wait) as sender:
        inventory, began = sender.inventory, timezone.now()
        # First, so that nothing is rendered while the internet is down.
        sender.survey(thorough, removing=not (olympiad and olympiad.public))

        def watch() -> None:
            inventory.save()
            if olympiad:
                check_settings(olympiad)

        try:
            files = build(olympiad, inventory)
            inventory.empty_outbox(keep=set(files.values()))
            stamp = {}
            if olympiad and files:
                stamp = stamp_files(began, olympiad.time_zone, olympiad.language)
            sent = sender.send(files, stamp, watch)
            inventory.current_at = began.timestamp()
            inventory.empty_outbox()
        finally:
            inventory.save()
    return Update(sent, inventory.failed)


def check_destination(olympiad: Olympiad, destination: Destination, wait: float) -> None:
    """Raises `NotPublished` unless it answers, and holds nothing that rules the copy out."""
    with _sender(olympiad.pk, olympiad, destination, wait) as sender:
        sender.survey(thorough=True)
        sender.store.make_folder("")


def inventory_of(number: int, destination: Destination) -> Inventory:
    return Inventory(destination.state_folder / str(number))


def lock_on(destination: Destination, wait: float = 0) -> AbstractContextManager[bool]:
    return process_lock(Work.PUBLISHING, int(digest(str(destination))[:7], 16), wait)


@contextmanager
def _sender(
    number: int, olympiad: Olympiad | None, destination: Destination, wait: float
) -> Iterator[Sender]:
    with lock_on(destination, wait) as held:
        if not held:
            raise NotPublished(Problem.BUSY)
        inventory = inventory_of(number, destination)
        # Of an olympiad that is gone, only a copy that this install wrote is removed.
        identity = identity_of(olympiad) if olympiad else inventory.olympiad
        with closing(Connections(destination)) as connections:
            yield Sender(connections, inventory, identity)
