"""Whether the QR codes on printed slips still lead to the site."""

from collections.abc import Iterable

from tournaments.core.cache import TemporaryValues
from tournaments.hall.queries.desk import Overview
from tournaments.models import Round

# The site's address, while the computer no longer has it. `serve` renews this every few seconds.
lost_address = TemporaryValues("lost-address", 10)


def printed_elsewhere(overviews: Iterable[Overview], address: str) -> list[Round]:
    """Return the rounds that wait for results from slips which carry another address."""
    waiting = [
        overview.round.pk
        for overview in overviews
        if any(table.state != "done" for table in overview.tables)
    ]
    rounds = Round.objects.filter(pk__in=waiting, closed=False).select_related("stage")
    return list(rounds.exclude(slips_address__in=["", address]))
