"""The arbiter's page for one entry: withdrawal, rating, byes, penalties and so on."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.core.entrants import entrants_of
from tournaments.core.errors import Refused
from tournaments.core.forms.fields import NumberField, SettingsForm
from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, back, number_in, page, refusals_in, view_of
from tournaments.entries.services import attendance, notes
from tournaments.models import ByeRequest, Entry, KeptApart, Penalty, User
from tournaments.models.events import BYE_KINDS
from tournaments.results.queries.matches import match_details
from tournaments.results.queries.open_matches import unfinished_by
from tournaments.rounds.forms.name_fields import NameField, offered_names
from tournaments.rounds.queries.entry_names import Names
from tournaments.standings.queries.progress import progress_of


class DetailsForm(SettingsForm):
    rating = NumberField(label=_("Rating"), required=False, help_text=_("It seeds round 1."))

    class Meta:
        model = Entry
        fields = ["rating", "fixed_table"]
        help_texts = {"fixed_table": _("For a player who cannot move about.")}

    def save_as(self, actor: User, entry: Entry) -> None:
        values = dict(self.cleaned_data)
        if values["rating"] is not None:
            values["rating"] = float(values["rating"])
        notes.change_entry(actor, entry, **values)


class ByeForm(forms.Form):
    round = forms.IntegerField(label=_("Round"), min_value=1)
    kind = forms.ChoiceField(label=_("The bye earns"), choices=BYE_KINDS, initial="half")

    def save_as(self, actor: User, entry: Entry) -> None:
        notes.request_bye(actor, entry, self.cleaned_data["round"], self.cleaned_data["kind"])


class ApartForm(forms.Form):
    other = NameField(_("Keep apart from"))

    def save_as(self, actor: User, entry: Entry) -> None:
        other = Names(entry.event).find(self.cleaned_data["other"], "other")
        notes.keep_apart(actor, entry, other)


class PenaltyForm(forms.Form):
    points = NumberField(label=_("Points taken off"))
    reason = forms.CharField(label=_("Reason for the penalty"), max_length=300)

    def save_as(self, actor: User, entry: Entry) -> None:
        notes.penalise(actor, entry, **self.cleaned_data)


class DisqualifyForm(forms.Form):
    reason = forms.CharField(label=_("Reason for the disqualification"), max_length=300)

    def save_as(self, actor: User, entry: Entry) -> None:
        attendance.disqualify(actor, entry, **self.cleaned_data)


@view_of(Entry, Right.RUN, "GET", "POST")
def manage(request: Request, entry: Entry) -> HttpResponse:
    event, sent = entry.event, request.POST.get("form")
    progress = progress_of(event)
    coming, next_round = progress.stage_to_seat, progress.next_round

    def form_args(name: str) -> dict[str, Any]:
        return {"data": request.POST if sent == name else None, "prefix": name}

    rating = {} if entry.rating is None else {"rating": f"{entry.rating:.12g}"}
    forms_: dict[str, Any] = {
        "details": DetailsForm(row=entry, initial=rating, **form_args("details")),
        "bye": ByeForm(initial={"round": next_round}, **form_args("bye")),
        "apart": ApartForm(**form_args("apart")),
        "penalty": PenaltyForm(**form_args("penalty")),
        "disqualify": DisqualifyForm(**form_args("disqualify")),
    }
    if (form := forms_.get(sent or "")) and form.is_valid():
        with refusals_in(form):
            form.save_as(request.user, entry)
            messages.success(request, _("That is saved."))
            return redirect("manage-entry", entry.pk)
        entry.refresh_from_db()
    pairs = event.kept_apart.filter(Q(first=entry) | Q(second=entry))
    others = {pair: pair.first_id + pair.second_id - entry.pk for pair in pairs}
    entrants = entrants_of(event, [entry.pk, *others.values()])
    byes = entry.bye_requests.filter(stage=coming, round_number__gte=next_round)
    context = {
        "entry": entry,
        "entrant": entrants[entry.pk],
        "forms": forms_,
        "names": offered_names(event),
        "unfinished": match_details(progress.stage, unfinished_by(entry, progress.stage)),
        "forfeits": progress.stage.format_rules.withdrawal_forfeits,
        "seated": entry.seats.exists(),
        "played": entry.seats.filter(round__published=True).exists(),
        "takes_byes": coming.format_rules.takes_bye_requests,
        "byes": byes.order_by("round_number"),
        "apart": [(pair, entrants[other]) for pair, other in others.items()],
        "penalties": entry.penalties.order_by("id"),
    }
    return page(request, "entries/entry.html", context, tab="players")


@view_of(Entry, Right.RUN, "POST")
def withdraw(request: Request, entry: Entry) -> HttpResponse:
    asked = "asked" in request.POST
    attendance.withdraw(request.user, entry, "forfeit" in request.POST if asked else None)
    messages.success(request, _("They are withdrawn. You can still bring them back."))
    return redirect("manage-entry", entry.pk)


@view_of(Entry, Right.RUN, "POST")
def bring_back(request: Request, entry: Entry) -> HttpResponse:
    attendance.bring_back(request.user, entry)
    done = _("They are back from the next round. To undo a forfeit, open its match.")
    if entry.starts.exclude(went_out=None).exists():
        done = _("They are back in the event. To seat them again, press “Not out” at the desk.")
    messages.success(request, done)
    return redirect("manage-entry", entry.pk)


@view_of(Entry, Right.RUN, "POST")
def no_show(request: Request, entry: Entry) -> HttpResponse:
    if (match := number_in(request.POST, "match")) is None:
        raise Refused(gettext("Choose the match that they missed."))
    attendance.no_show(request.user, entry, match)
    messages.success(request, _("The forfeit is saved. If they are not coming, withdraw them too."))
    return redirect("manage-entry", entry.pk)


@view_of(ByeRequest, Right.RUN, "POST")
def cancel_bye(request: Request, bye: ByeRequest) -> HttpResponse:
    notes.cancel_bye(request.user, bye)
    messages.success(request, _("The bye is cancelled."))
    return redirect("manage-entry", bye.entry_id)


@view_of(KeptApart, Right.RUN, "POST")
def let_meet(request: Request, pair: KeptApart) -> HttpResponse:
    notes.let_meet(request.user, pair)
    messages.success(request, _("They are no longer kept apart."))
    return back(request, "manage-entry", pair.first_id)


@view_of(Penalty, Right.RUN, "POST")
def lift_penalty(request: Request, penalty: Penalty) -> HttpResponse:
    notes.lift_penalty(request.user, penalty)
    messages.success(request, _("The penalty is lifted."))
    return redirect("manage-entry", penalty.entry_id)
