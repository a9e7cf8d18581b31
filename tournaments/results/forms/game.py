"""The form for one game's result. Its fields depend on the game."""

from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from games.base import ScoreError
from games.record import MAX_BYTES, RecordError, decode
from tournaments.core.errors import Refused
from tournaments.core.forms.fields import NumberField, RevisionField
from tournaments.models import Game
from tournaments.results.queries.matches import MatchDetail, SavedGame
from tournaments.rules.entered_results import DRAW, EnteredResult, validate
from tournaments.rules.result_buttons import (
    button_from_line,
    button_line,
    is_unusual,
    result_buttons,
)
from tournaments.rules.result_versions import agree

SHARED = "shared"
BUTTON = "result"  # the name of every result button
COUNT = {"inputmode": "numeric", "autocomplete": "off"}


class Line(NamedTuple):
    """One player's fields."""

    name: str
    first: bool  # moves first in this game
    score: forms.BoundField
    extras: list[forms.BoundField]
    marks: list[forms.BoundField]
    place: forms.BoundField | None


class Button(NamedTuple):
    label: str
    winner: str | None  # a name, or None for a draw
    value: str  # the result itself, so that an open form outlasts a change to the event's buttons


class RecordField(forms.CharField):
    def has_changed(self, initial: Any, data: Any) -> bool:
        """Ignore line endings, which browsers rewrite."""
        return (initial or "").strip().splitlines() != (data or "").strip().splitlines()


def check_seating(expected: str | None, detail: MatchDetail) -> None:
    """Refuse a form that was opened for other players. A form without `seating` is accepted."""
    if expected and expected != detail.seating:
        message = _(
            "Nothing was saved. That form was opened for “%(old)s”, but this is now “%(new)s”."
        )
        raise Refused(message % {"old": expected, "new": detail.seating})


class GameResultForm(forms.Form):
    revision = RevisionField()
    seating = forms.CharField(required=False, strip=False, widget=forms.HiddenInput)
    misplaced: SavedGame | None = None  # what was typed, if it was for other players
    has_keyboard = False  # a phone's would open over the result buttons

    def __init__(self, data: Any, files: Any, detail: MatchDetail, number: int) -> None:
        self.detail, self.game_context = detail, detail.game_context(number)
        self.game = self.game_context.game
        super().__init__(data, files, initial=self._saved(number))
        self.fields["seating"].initial = detail.seating
        playing = self.game_context.playing
        for seat in playing:
            self._add_fields(seat)
        if len(playing) > 1:
            choices = [(str(seat), detail.names[seat]) for seat in playing]
            self.fields["winner"] = forms.ChoiceField(
                label=_("Winner"),
                required=False,
                widget=forms.RadioSelect,
                choices=[("", _("Go by the scores")), *choices, (SHARED, _("A draw"))],
            )
        if self.game.takes_records:
            self.fields["record"] = RecordField(
                label=_("Paste the record"),
                required=False,
                strip=False,
                help_text=_("The score is then taken from it."),
                widget=forms.Textarea({"rows": 8, "spellcheck": "false", "class": "record"}),
            )
            self.fields["file"] = forms.FileField(label=_("Or choose its file"), required=False)

    def _add_fields(self, seat: int) -> None:
        self.fields[f"scores_{seat}"] = NumberField(label=_(self.game.score.label), required=False)
        for extra in self.game.extras:
            self.fields[f"{extra.key}_{seat}"] = _count(_(extra.label))
        for mark in self.game.marks:
            self.fields[f"{mark.key}_{seat}"] = forms.BooleanField(
                label=_(mark.label), required=False
            )
        if len(self.game_context.playing) > 2:
            self.fields[f"places_{seat}"] = _count(_("Place"))

    def _saved(self, number: int) -> dict[str, Any]:
        played = self.detail.saved.get(number)
        if played is None:
            return {"revision": 0}
        result = played.result
        initial: dict[str, Any] = {"revision": played.game.revision, "record": result.record}
        with suppress(ScoreError):  # such as when one of the record's players has left the table
            record_only = EnteredResult(record=result.record)
            if validate(record_only, self.game_context, self.detail.names) == result:
                return initial  # leave the scores empty, so that a corrected record sets them
        columns = {"scores": result.scores or (), **result.extras}
        if result.places and not result.scores:
            firsts = [seat for seat, place in enumerate(result.places) if place == 1]
            just_a_winner = len(firsts) == 1 and set(result.places) <= {1, 2, None}
            if len(self.game_context.playing) > 2 and (any(result.marks) or not just_a_winner):
                columns["places"] = result.places
            else:
                initial["winner"] = str(firsts[0]) if len(firsts) == 1 else SHARED
        for key, values in columns.items():
            initial |= {f"{key}_{seat}": value for seat, value in enumerate(values)}
        return initial | {f"{mark}_{seat}": True for seat, mark in enumerate(result.marks) if mark}

    def lines(self) -> list[Line]:
        return [
            Line(
                self.detail.names[seat],
                len(self.game_context.playing) > 1 and seat == self.game_context.rotation[0],
                self[f"scores_{seat}"],
                [self[f"{extra.key}_{seat}"] for extra in self.game.extras],
                [self[f"{mark.key}_{seat}"] for mark in self.game.marks],
                self[f"places_{seat}"] if f"places_{seat}" in self.fields else None,
            )
            for seat in self.game_context.playing
        ]

    def buttons(self) -> list[Button]:
        """The event's result buttons, if this is a table of two."""
        if not self._seats_two():
            return []
        stored, buttons = self.detail.match.round.stage.event.result_buttons, []
        for button, (label, result) in zip(stored, result_buttons(stored), strict=True):
            if valid := self._validated(result):
                seat = _winner(valid)
                name = None if seat is None else self.detail.names[seat]
                buttons.append(Button(label, name, button_line(button)))
        return buttons

    def _seats_two(self) -> bool:
        return self.game_context.size == len(self.game_context.playing) == 2

    def _validated(self, result: EnteredResult) -> EnteredResult | None:
        try:
            return validate(result, self.game_context, self.detail.names)
        except ScoreError:
            return None

    def unfolded(self) -> bool:
        """Whether to open the extra fields, because one has a value or an error."""
        plain = ("scores_", "record", "file")
        more = (field for field in self.visible_fields() if not field.name.startswith(plain))
        return any(field.errors or field.value() for field in more)

    def focused(self) -> "GameResultForm":
        """Autofocus the first field with an error, or else the first score."""
        fields = [field for field in self.visible_fields() if field.errors]
        if not fields and (self.has_keyboard or not self.buttons()):
            fields = self.visible_fields()
        for field in fields[:1]:
            field.field.widget.attrs["autofocus"] = True
        return self

    def clean_file(self) -> str:
        upload = self.cleaned_data["file"]
        if upload is None:
            return ""
        try:
            text = decode(upload.read(MAX_BYTES + 1))
        except RecordError as error:
            raise forms.ValidationError(str(error)) from error
        # Browsers forget the file when a form is shown again, so copy its text to the textarea.
        self.fill_in(record=text)
        return text

    def clean_record(self) -> str:
        typed, saved = self.cleaned_data["record"], self.initial.get("record", "")
        return str(typed if self.fields["record"].has_changed(saved, typed) else saved)

    def clean(self) -> None:
        if BUTTON in self.data:
            self._press(self.data[BUTTON])
        try:
            check_seating(self.cleaned_data.get("seating"), self.detail)
        except Refused as refusal:
            # Reset the fields, so that a second click cannot credit the wrong players.
            self.misplaced, self.data = SavedGame(Game(), self.entered(), None), QueryDict()
            self.errors.clear()
            self.fill_in(**{f.name: f.initial for f in self if f.initial is not None})
            raise forms.ValidationError(refusal.message) from refusal
        if not self.errors and self._may_mean_both_absent():
            message = _("0–0 would be a draw. If neither came, clear it and mark both as absent.")
            raise forms.ValidationError(message)

    def _may_mean_both_absent(self) -> bool:
        """As 0–0 does in chess."""
        buttons = result_buttons(self.detail.match.round.stage.event.result_buttons)
        entered = self.entered()
        only_zeros = entered.scores == (0, 0) and not (any(entered.marks) or entered.record)
        return only_zeros and is_unusual(buttons, entered.scores or ())

    def _press(self, line: str) -> None:
        """Put a button's result in the fields, so that it is saved or refused as if it were typed.

        It replaces what they hold, unless that is the same result in more detail. A record stays.
        """
        button = button_from_line(line)
        if button is None or not self._seats_two():
            self.add_error(None, _("That button does not fit this table. Enter the result again."))
            return
        result = result_buttons([button])[0].result
        names = self.fields.keys() - {"record", "file", *(f.name for f in self.hidden_fields())}
        typed, pressed = (
            self._validated(replace(self.entered(), record="")),
            self._validated(result),
        )
        values: dict[str, Any] = {}
        if names & self.errors.keys() or not (typed and pressed and agree(typed, pressed)):
            values = dict.fromkeys(names)
        if result.scores:
            values |= {f"scores_{seat}": score for seat, score in enumerate(result.scores)}
        else:
            values["winner"] = SHARED if (seat := _winner(result)) is None else str(seat)
        for name in values:
            self.errors.pop(name, None)
        self.cleaned_data |= values
        self.fill_in(
            **{name: "" if value is None else str(value) for name, value in values.items()}
        )

    def fill_in(self, **values: Any) -> None:
        """Change the values shown when a bound form is rendered again."""
        self.data = self.data.copy()  # type: ignore[attr-defined]
        for name, value in values.items():
            self.data[name] = value

    def entered(self) -> EnteredResult:
        data, seats = self.cleaned_data, range(self.game_context.size)

        def column(key: str) -> Any:
            values = tuple(data.get(f"{key}_{seat}") for seat in seats)
            return values if any(value is not None for value in values) else None

        marks = [
            [mark.key for mark in self.game.marks if data.get(f"{mark.key}_{s}")] for s in seats
        ]
        winner = data.get("winner")
        return EnteredResult(
            scores=column("scores"),
            places=column("places"),
            extras={
                extra.key: values for extra in self.game.extras if (values := column(extra.key))
            },
            marks=tuple(keys[-1] if keys else "" for keys in marks),
            record=data.get("file") or data.get("record", ""),
            winner=DRAW if winner == SHARED else int(winner) if winner else None,
        )


def _winner(result: EnteredResult) -> int | None:
    """The seat that won at a table of two, or None for a draw."""
    return {(1, 2): 0, (2, 1): 1}.get(result.places)  # type: ignore[arg-type]


def _count(label: str) -> forms.IntegerField:
    return forms.IntegerField(label=label, required=False, widget=forms.TextInput(COUNT))
