"""What the desk and the print pages say about the address in the QR codes."""

from typing import Any

from tournaments.core.addresses import reaches_phones
from tournaments.hall.queries.slip_addresses import lost_address


def address_warnings(address: str) -> dict[str, Any]:
    """The context of the notices that say when phones cannot open this address."""
    return {
        "address": address,
        "unreachable": not reaches_phones(address),
        "lost_address": lost_address.get(),
    }
