"""Derives from the log what version 1 databases and archives did not store."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

_RULED = ("Stage {number}: ruled on a tie", "Stage {number}: a play-off gave")
_CLEARED = ("Stage {number}: withdrew the rulings", "Stage {number} is being played again")

Line = tuple[str, Mapping[str, Any], Sequence[int]]  # a log line's text, values and entries


def ruling_groups(log: Iterable[Line], stage_number: int) -> dict[int, int]:
    """Return each entry's `ruling_group` in a stage, given the event's log."""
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
