"""The desk's form for one game: its result and who is absent, which are saved together."""

from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from tournaments.core.errors import Refused
from tournaments.core.forms.fields import RevisionField
from tournaments.results.forms.game import GameResultForm, check_seating
from tournaments.results.queries.matches import MatchDetail
from tournaments.rules.entered_results import EnteredResult


class Absences:
    """The "absent" checkboxes: as submitted, as the page was opened, and as stored now."""

    def __init__(self, data: QueryDict | None, detail: MatchDetail) -> None:
        self.absent = self.seen = self.stored = detail.result.absent
        if data is not None:
            check_seating(data.get("seating"), detail)
            self.absent, self.seen = (_entries(data, key, detail) for key in ("absent", "seen"))

    @property
    def changed(self) -> bool:
        return self.absent != self.seen

    @property
    def ticked(self) -> frozenset[int]:
        """The stored absences with this user's changes applied."""
        return (self.stored | (self.absent - self.seen)) - (self.seen - self.absent)


def _entries(data: QueryDict, key: str, detail: MatchDetail) -> frozenset[int]:
    seated = {str(entry): entry for entry in detail.result.seats}
    if not seated.keys() >= set(data.getlist(key)):
        raise Refused(_("Name only players who sit at this table."))
    return frozenset(seated[entry] for entry in data.getlist(key))


class ResultForm(GameResultForm):
    seen_report = RevisionField()  # the game's latest report that the page showed
    has_keyboard = True

    def __init__(self, data: Any, files: Any, detail: MatchDetail, number: int) -> None:
        # Ignore the checkboxes if the form does not name the players, or was opened for others.
        ours = data is not None and data.get("seating") == detail.seating
        self.absences = Absences(data if ours else None, detail)
        # A player who was not ticked keeps their fields, so no typed value is silently dropped.
        away = self.absences.absent & detail.result.absent
        players = [player._replace(absent=player.entrant.id in away) for player in detail.players]
        super().__init__(data, files, replace(detail, players=players), number)

    def clean(self) -> None:
        super().clean()
        absences = self.absences
        if absences.stored not in (absences.seen, absences.absent):
            message = _("Someone else has changed who is absent. Check the ticks, and save again.")
            raise forms.ValidationError(message)
        if "forfeit" in self.data and not (absences.absent or absences.seen):
            raise forms.ValidationError(_("Tick whoever is absent."))

    def only_absences(self) -> bool:
        """Whether the user changed nothing but who is absent."""
        typed = any(not self[name].is_hidden for name in self.changed_data)
        empty = self.entered() == EnteredResult(marks=("",) * self.game_context.size)
        return self.absences.changed and (empty or not typed)
