"""Remembers what was printed on a round's slips, so that the desk can tell when it is outdated."""

import logging
from collections.abc import Iterable

from django.db import DatabaseError, transaction

from tournaments.core.addresses import reaches_phones
from tournaments.core.changes import renew_version
from tournaments.models import Match, Round

logger = logging.getLogger(__name__)


def note_printed(round_: Round, address: str, *, to_the_end: bool) -> None:
    """An earlier address is forgotten only once the round's slips are printed `to_the_end`."""
    earlier = round_.slips_address
    if address == earlier or not reaches_phones(address) or (earlier and not to_the_end):
        return
    try:
        with transaction.atomic():
            Round.objects.filter(pk=round_.pk).update(slips_address=address)
            if earlier:  # so that open desks drop their warning
                renew_version(round_.stage.event, whole=False)
    except DatabaseError as error:  # paper matters most when the disk is full
        logger.warning("Could not record the address on the slips: %s", error)


def note_changed_slips_printed(round_: Round, matches: Iterable[Match]) -> None:
    printed = [match.pk for match in matches if match.needs_slip]
    if not printed:
        return
    try:
        with transaction.atomic():
            # The event's row comes first, as in a change, so that the two cannot deadlock.
            renew_version(round_.stage.event, whole=False)
            Match.objects.filter(pk__in=printed).update(needs_slip=False)
    except DatabaseError as error:
        logger.warning("Could not record that the changed slips are printed: %s", error)
