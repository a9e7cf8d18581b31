"""What format 1 did not store, worked out from its log, for a database and an archive alike."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

_RULED = ("Stage {number}: ruled on a tie", "Stage {number}: a play-off gave")
_CLEARED = ("Stage {number}: withdrew the rulings", "Stage {number} is being played again")

Line = tuple[str, Mapping[str, Any], Sequence[int]]  # a log line's text, values and entries


def ruling_groups(log: Iterable[Line], stage_number: int) -> dict[int, int]:
    """By entry, a number shared by those whom one ruling compared. `log` is the event's."""
    groups: dict[int, int] = {}
    for group, (text, values, entries) in enumerate(log, 1):
        if values.get("number") != str(stage_number):
            continue
        if text.startswith(_CLEARED):
            groups = {}
        elif text.startswith(_RULED):
            joined = {groups[entry] for entry in entries if entry in groups}
            linked = [entry for entry, old in groups.items() if old in joined]
            groups |= dict.fromkeys([*entries, *linked], group)
    return groups
