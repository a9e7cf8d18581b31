"""The forms on the page "Change this round". Each makes its change with `save`."""

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.core.errors import Refused
from tournaments.core.forms.fields import RevisionField
from tournaments.models import Round, User
from tournaments.rounds.forms.name_fields import NameField
from tournaments.rounds.forms.seating import SwapForm, entries_in, lines_field
from tournaments.rounds.queries.entry_names import Names
from tournaments.rounds.services import changes
from tournaments.rounds.services.reseating import Outcome


class OfferForm(forms.Form):
    """The button that was pressed: an `Offer`'s action, the player to seat, and the other one."""

    revision = RevisionField()
    offer = forms.RegexField(r"^(add|play|replace|join) [0-9]{1,9} [0-9]{1,9}$")

    def save(self, actor: User, round_: Round, names: Names) -> Outcome:
        action, *players = self.cleaned_data["offer"].split()
        (entry, other), revision = map(int, players), self.cleaned_data["revision"]
        if action == "replace":
            return changes.replace_player(actor, round_, other, entry, revision, seen_absent=True)
        if action == "join":
            return changes.join_table(actor, round_, entry, other, revision)
        table = [other, entry] if action == "play" else [entry]
        return changes.add_table(actor, round_, table, revision)


class SwapSeatsForm(SwapForm):
    def save(self, actor: User, round_: Round, names: Names) -> Outcome:
        first, second = (names.find(self.cleaned_data[key], key) for key in ("first", "second"))
        return changes.swap(actor, round_, first, second, self.cleaned_data["revision"])


class ReplaceForm(forms.Form):
    revision = RevisionField()
    missing = NameField(_("Replace"))
    substitute = NameField(_("By"))

    def save(self, actor: User, round_: Round, names: Names) -> Outcome:
        typed = self.cleaned_data
        missing, substitute = (names.find(typed[key], key) for key in ("missing", "substitute"))
        return changes.replace_player(actor, round_, missing, substitute, typed["revision"])


class AddTableForm(forms.Form):
    revision = RevisionField()
    players = lines_field(
        _("Players"), rows=4, help_text=_("One name to a line. The first moves first.")
    )

    def save(self, actor: User, round_: Round, names: Names) -> Outcome:
        groups = entries_in(self.cleaned_data["players"], names, "players")
        table = [entry for group in groups for entry in group]
        if len(table) < min(2, round_.stage.table_size):
            raise Refused(str(_("Name the players of the new table, one to a line.")), "players")
        return changes.add_table(actor, round_, table, self.cleaned_data["revision"])
