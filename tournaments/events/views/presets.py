"""The pages for saving an event's settings as a preset, and for one's own presets."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, page, posted, refusals_in, signed_in, view_of
from tournaments.events.forms.presets import SavePresetForm
from tournaments.events.services import presets
from tournaments.models import Event


@view_of(Event, Right.OWN, "GET", "POST")
def save(request: Request, event: Event) -> HttpResponse:
    form = SavePresetForm(posted(request))
    if form.is_valid():
        with refusals_in(form):
            preset = presets.save_preset(request.user, event, **form.cleaned_data)
            done = _("The preset “%(name)s” is saved. You can choose it for a new event.")
            messages.success(request, done % {"name": preset.name})
            return redirect("event-settings", event.pk)
    context = {"form": form, **_own(request)}
    return page(request, "events/presets/save.html", context, tab="event-settings")


@signed_in
@require_http_methods(["GET", "HEAD", "POST"])
def own(request: Request) -> HttpResponse:
    if request.method != "POST":
        return render(request, "events/presets/list.html", _own(request))
    if presets.delete_preset(request.user, request.POST.get("delete", "")):
        messages.success(request, _("The preset is deleted."))
    else:
        messages.warning(request, _("You have no such preset. It may be deleted already."))
    return redirect("presets")


def _own(request: Request) -> dict[str, object]:
    listed = [preset for preset in presets.presets_for(request.user) if preset.own]
    return {"presets": listed, "most": presets.MAX_PRESETS}
