"""Buttons that each enter a whole result at a table of two, such as "1–0".

One is stored as {"label": "½–½", "scores": ["0.5", "0.5"]} or, for a result without scores, as
{"label": "1–0", "places": [1, 2]}. Like every result, it is in seat order, whoever moves first.
As a line of text, those two are "½–½ = 0.5 0.5" and "1–0 = seat 1".
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from games.base import Game, OptionValue, ScoreError, Setup
from games.messages import _
from tournaments.rules.entered_results import EnteredResult, GameContext, plain, validate
from tournaments.rules.names import tidy

MAX_BUTTONS = 8
MAX_LABEL = 20
_SCORE = re.compile(r"-?[0-9]{1,9}(\.[0-9]{1,4})?")
_PLACES = {"seat 1": [1, 2], "draw": [1, 1], "seat 2": [2, 1]}
_TYPED_SCORE = r"(-?(?:[0-9]{0,9}½|[0-9]{1,9}(?:\.[0-9]{1,4}|,[0-9]{1,2})?))"
_TYPED_SCORES = re.compile(rf"{_TYPED_SCORE}(?: ?[–:] ?| - |-|,? ){_TYPED_SCORE}")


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


def is_unusual(buttons: Sequence[ResultButton], scores: Sequence[Decimal | None]) -> bool:
    """Where every button has scores, as in chess, any others are most likely a slip."""
    listed = [button.result.scores for button in buttons]
    return bool(listed) and all(listed) and tuple(scores) not in listed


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


def check_playable(
    stored: Iterable[Mapping[str, Any]], game: Game, options: Mapping[str, OptionValue]
) -> None:
    """Raise `ValueError` if the game would refuse the result of one of the buttons."""
    context = GameContext(game, Setup(2, options), 1, 2, (0, 1))
    for label, result in result_buttons(stored):
        try:
            validate(result, context, ())
        except ScoreError as error:
            message = _("The button “%(label)s” gives a result that is not possible. %(why)s")
            raise ValueError(message % {"label": label, "why": error}) from error


def button_line(button: Mapping[str, Any]) -> str:
    if "scores" in button:
        return f"{button['label']} = {' '.join(button['scores'])}"
    winner = next(words for words, places in _PLACES.items() if places == button["places"])
    return f"{button['label']} = {winner}"


def button_from_line(line: str) -> dict[str, Any] | None:
    """Return the button to store, or None if the line is unreadable. "2–1" is its own label."""
    label, equals, result = (part.strip() for part in tidy(line).rpartition("="))
    label = label if equals else result
    if places := _PLACES.get(result.casefold()):
        return {"label": label, "places": list(places)}
    if typed := _TYPED_SCORES.fullmatch(result.replace("−", "-")):
        scores = (Decimal(text.replace("½", ".5").replace(",", ".")) for text in typed.groups())
        return {"label": label, "scores": [plain(score) for score in scores]}
    return None


def _is_button(button: Any) -> bool:
    if type(button) is not dict or button.keys() not in ({"label", "scores"}, {"label", "places"}):
        return False
    label, values = button["label"], button.get("scores", button.get("places"))
    if type(label) is not str or not (label.strip() and label.isprintable()):
        return False
    if len(label) > MAX_LABEL or type(values) is not list or len(values) != 2:
        return False
    if "places" in button:
        return all(type(place) is int for place in values) and values in _PLACES.values()
    return all(type(score) is str and _SCORE.fullmatch(score) for score in values)
