"""Pages that show, edit and choose an event's equipment."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.core.errors import Refused
from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, number_in, page, posted, refusals_in, view_of
from tournaments.core.views.languages import for_programs
from tournaments.models import Equipment, Event, Match
from tournaments.playing import spreadsheets
from tournaments.playing.forms import EquipmentForm, RandomForm
from tournaments.playing.queries import analyses
from tournaments.playing.queries import equipment as queries
from tournaments.playing.services import equipment as services
from tournaments.playing.services.analyses import analyse_equipment
from tournaments.playing.views.replays import SECONDS
from tournaments.results.queries.matches import match_detail


@view_of(Event, Right.VIEW)
def show(request: Request, event: Event, kit_id: int) -> HttpResponse:
    equipment = queries.find_equipment(event, kit_id, request.access)
    found = analyses.visible_analyses(analyses.equipment_analyses(event, equipment), request.access)
    context = {
        "kit": equipment,  # a game's own templates may read it by this name
        "kit_id": kit_id,
        "picture": queries.equipment_rules(event).picture(equipment.text),
        "in_use": queries.is_in_use(event, equipment),
        "frozen": Right.RUN in request.access.rights and queries.is_frozen(event, equipment),
        "offers": analyses.offers(analyses.equipment_analysers(event), found),
        "analyse_url": reverse("analyse-kit", args=[event.pk, kit_id]),
        "time_limits": SECONDS,
        "usual_players": queries.usual_players(event),
    }
    return page(request, "playing/equipment.html", context, tab="about")


@view_of(Match, Right.VIEW)
def of_game(request: Request, match: Match, number: int) -> HttpResponse:
    detail, rules = match_detail(match), queries.equipment_rules(match.round.stage.event)
    text = rules.for_table(detail.game_context(number).setup)
    if not text or not 1 <= number <= max([detail.due, *detail.saved]):
        raise Http404
    context = {"match": match, "number": number, "picture": rules.picture(text)}
    return page(request, "playing/game_equipment.html", context, tab="tables")


@view_of(Event, Right.RUN, "GET", "POST")
def create(request: Request, event: Event) -> HttpResponse:
    """The editor starts blank, from a copy, or from randomly generated equipment."""
    rules, draft = queries.equipment_rules(event), Equipment()
    random_form = RandomForm(request.GET if "seed" in request.GET else None, event)
    if (original := number_in(request.GET, "copy")) is not None:
        source = queries.find_equipment(event, original, request.access)
        draft = Equipment(name=_("%(name)s, copy") % {"name": source.name[:50]}, text=source.text)
    elif rules.random_options and random_form.is_valid():
        draft = random_form.generate()
    form = EquipmentForm(posted(request), request.FILES or None, rules, draft)
    if form.is_valid():
        with refusals_in(form):
            name, text = form.cleaned_data["name"], form.equipment_text()
            equipment = services.create_equipment(request.user, event, name, text)
            return _saved(request, event, equipment)
    context = {"form": form, "random_form": random_form if rules.random_options else None}
    return page(request, "playing/edit_equipment.html", context, tab="event-settings")


@view_of(Event, Right.RUN, "GET", "POST")
def edit(request: Request, event: Event, kit_id: int) -> HttpResponse:
    equipment = queries.find_equipment(event, kit_id, request.access)
    if request.method == "GET" and queries.is_frozen(event, equipment):
        return redirect("kit", event.pk, kit_id)
    rules = queries.equipment_rules(event)
    form = EquipmentForm(posted(request), request.FILES or None, rules, equipment)
    if form.is_valid():
        with refusals_in(form):
            revision, name = form.cleaned_data["revision"], form.cleaned_data["name"]
            services.change_equipment(
                request.user, event, equipment, revision, name, form.equipment_text()
            )
            return _saved(request, event, equipment)
    context = {"form": form, "kit": equipment, "kit_id": kit_id}
    return page(request, "playing/edit_equipment.html", context, tab="event-settings")


def _saved(request: Request, event: Event, equipment: Equipment) -> HttpResponse:
    messages.success(request, _("“%(name)s” is saved.") % {"name": equipment})
    return redirect("kit", event.pk, equipment.pk)


@view_of(Event, Right.RUN, "POST")
def delete(request: Request, event: Event, kit_id: int) -> HttpResponse:
    equipment = queries.find_equipment(event, kit_id, request.access)
    services.delete_equipment(request.user, event, equipment)
    messages.success(request, _("It is deleted."))
    return redirect("event-settings", event.pk)


@view_of(Event, Right.RUN, "POST")
def choose(request: Request, event: Event) -> HttpResponse:
    kit_id = number_in(request.POST, "kit")
    if kit_id is None:
        raise Refused(_("Choose the equipment to use."))
    equipment = queries.find_equipment(event, kit_id, request.access) if kit_id else None
    services.use_equipment(request.user, event, equipment, number_in(request.POST, "revision"))
    messages.success(request, _("The choice is saved."))
    return redirect("event-settings", event.pk)


@view_of(Event, Right.VIEW)
@for_programs
def download(request: Request, event: Event, kit_id: int, extension: str) -> HttpResponse:
    equipment = queries.find_equipment(event, kit_id, request.access)
    return spreadsheets.download(event, equipment, extension)


@view_of(Event, Right.SCORE, "POST")
def analyse(request: Request, event: Event, kit_id: int) -> HttpResponse:
    equipment = queries.find_equipment(event, kit_id, request.access)
    kind = request.POST.get("kind", "")
    seconds, players = (number_in(request.POST, key) for key in ("seconds", "players"))
    analyse_equipment(request.user, event, equipment, kind, seconds, players)
    return redirect(f"{reverse('kit', args=[event.pk, kit_id])}#study-{kind}")
