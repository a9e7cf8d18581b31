"""Buttons that each enter a whole result at a table of two, such as "1–0".

One is stored as {"label": "½–½", "scores": ["0.5", "0.5"]} or, for a result without scores, as
{"label": "1–0", "places": [1, 2]}. Like every result, it is in seat order, whoever moves first.
"""

import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any, NamedTuple

from games.messages import _
from tournaments.rules.entered_results import EnteredResult

MAX_BUTTONS = 8
MAX_LABEL = 20
_SCORE = re.compile(r"-?[0-9]{1,9}(\.[0-9]{1,4})?")
_PLACES = ([1, 2], [1, 1], [2, 1])


class ResultButton(NamedTuple):
    label: str
    result: EnteredResult


def result_buttons(stored: Iterable[Mapping[str, Any]]) -> list[ResultButton]:
    return [
        ResultButton(
            button["label"],
            EnteredResult(scores=tuple(map(Decimal, button["scores"])))
            if "scores" in button
            else EnteredResult(places=tuple(button["places"])),
        )
        for button in stored
    ]


def checked_buttons(stored: Any) -> list[dict[str, Any]]:
    """Return the buttons if they are as stored. Otherwise raise `ValueError`, saying why."""
    if type(stored) is not list or len(stored) > MAX_BUTTONS:
        raise ValueError(_("Give a list of up to %(most)d buttons.") % {"most": MAX_BUTTONS})
    for number, button in enumerate(stored, 1):
        if not _is_button(button):
            message = _(
                "Button %(number)d needs a label of up to %(most)d characters, and either two "
                "scores or two places."
            )
            raise ValueError(message % {"number": number, "most": MAX_LABEL})
    if len({button["label"] for button in stored}) < len(stored):
        raise ValueError(_("Give each button a different label."))
    return stored


def _is_button(button: Any) -> bool:
    if type(button) is not dict or button.keys() not in ({"label", "scores"}, {"label", "places"}):
        return False
    label, values = button["label"], button.get("scores", button.get("places"))
    if type(label) is not str or not (label.strip() and label.isprintable()):
        return False
    if len(label) > MAX_LABEL or type(values) is not list or len(values) != 2:
        return False
    if "places" in button:
        return all(type(place) is int for place in values) and values in _PLACES
    return all(type(score) is str and _SCORE.fullmatch(score) for score in values)
