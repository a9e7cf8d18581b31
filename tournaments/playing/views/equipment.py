"""An event's kits: their pages, their editor, and the one that a table must copy."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.core.errors import Refused
from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, number_in, page, posted, refusals_in, view_of
from tournaments.models import Equipment, Event, Match
from tournaments.playing import spreadsheets as files
from tournaments.playing.forms import KitForm, RandomForm
from tournaments.playing.queries import equipment as queries
from tournaments.playing.queries.analyses import (
    analyses_of_kit,
    finished,
    offers,
    studies_of_kit,
    usual_players,
)
from tournaments.playing.services import analyses, equipment
from tournaments.playing.views.replays import SECONDS
from tournaments.results.queries.matches import match_detail


@view_of(Event, Right.VIEW)
def one_kit(request: Request, event: Event, kit_id: int) -> HttpResponse:
    kit, rights = queries.find_kit(event, kit_id, request.access), request.access.rights
    in_use = queries.kit_in_use(event)
    found = finished(analyses_of_kit(event, kit), Right.INSIDE in rights)
    context = {
        "kit": kit,
        "kit_id": kit_id,
        "picture": queries.kits_part(event).picture(kit.text),
        "in_use": in_use is not None and in_use.pk == kit.pk,
        "frozen": Right.RUN in rights and queries.is_frozen(event, kit),
        "settled": queries.has_results(event),
        "offers": offers(studies_of_kit(event), found),
        "ask_at": reverse("analyse-kit", args=[event.pk, kit_id]),
        "budgets": SECONDS,
        "usual_players": usual_players(event),
    }
    return page(request, "playing/equipment.html", context, tab="about")


@view_of(Match, Right.VIEW)
def kit_of_game(request: Request, match: Match, number: int) -> HttpResponse:
    detail, part = match_detail(match), queries.kits_part(match.round.stage.event)
    text = part.for_table(detail.game_context(number).setup)
    if not text or not 1 <= number <= max([detail.due, *detail.saved]):
        raise Http404
    context = {"match": match, "number": number, "picture": part.picture(text)}
    return page(request, "playing/game_equipment.html", context, tab="tables")


@view_of(Event, Right.RUN, "GET", "POST")
def new_kit(request: Request, event: Event) -> HttpResponse:
    """It starts blank, from a copy, or from one made at random."""
    part, draft = queries.kits_part(event), Equipment()
    chance = RandomForm(request.GET if "seed" in request.GET else None, event)
    if (original := number_in(request.GET, "copy")) is not None:
        source = queries.find_kit(event, original, request.access)
        draft = Equipment(name=_("%(name)s, copy") % {"name": source.name[:50]}, text=source.text)
    elif part.random_options and chance.is_valid():
        draft = chance.kit()
    form = KitForm(posted(request), request.FILES or None, part, draft)
    if form.is_valid():
        with refusals_in(form):
            kit = equipment.create_kit(
                request.user, event, form.cleaned_data["name"], form.kit_text()
            )
            return _saved(request, event, kit)
    context = {"form": form, "chance": chance if part.random_options else None}
    return page(request, "playing/edit_equipment.html", context, tab="event-settings")


@view_of(Event, Right.RUN, "GET", "POST")
def edit_kit(request: Request, event: Event, kit_id: int) -> HttpResponse:
    kit = queries.find_kit(event, kit_id, request.access)
    if request.method == "GET" and queries.is_frozen(event, kit):
        return redirect("kit", event.pk, kit_id)
    form = KitForm(posted(request), request.FILES or None, queries.kits_part(event), kit)
    if form.is_valid():
        with refusals_in(form):
            revision, name = form.cleaned_data["revision"], form.cleaned_data["name"]
            equipment.change_kit(request.user, event, kit, revision, name, form.kit_text())
            return _saved(request, event, kit)
    context = {"form": form, "kit": kit, "kit_id": kit_id}
    return page(request, "playing/edit_equipment.html", context, tab="event-settings")


def _saved(request: Request, event: Event, kit: Equipment) -> HttpResponse:
    messages.success(request, _("“%(name)s” is saved.") % {"name": kit})
    return redirect("kit", event.pk, kit.pk)


@view_of(Event, Right.RUN, "POST")
def delete_kit(request: Request, event: Event, kit_id: int) -> HttpResponse:
    equipment.delete_kit(request.user, event, queries.find_kit(event, kit_id, request.access))
    messages.success(request, _("It is deleted."))
    return redirect("event-settings", event.pk)


@view_of(Event, Right.RUN, "POST")
def use_kit(request: Request, event: Event) -> HttpResponse:
    kit_id = number_in(request.POST, "kit")
    if kit_id is None:
        raise Refused(_("Choose what to play with."))
    kit = queries.find_kit(event, kit_id, request.access) if kit_id else None
    equipment.use_kit(request.user, event, kit, number_in(request.POST, "revision"))
    messages.success(request, _("The choice is saved."))
    return redirect("event-settings", event.pk)


@view_of(Event, Right.VIEW)
def download_kit(request: Request, event: Event, kit_id: int, extension: str) -> HttpResponse:
    kit = queries.find_kit(event, kit_id, request.access)
    return files.download(queries.kits_part(event), kit, extension).response()


@view_of(Event, Right.SCORE, "POST")
def analyse_kit(request: Request, event: Event, kit_id: int) -> HttpResponse:
    kit, kind = queries.find_kit(event, kit_id, request.access), request.POST.get("kind", "")
    seconds, players = (number_in(request.POST, key) for key in ("seconds", "players"))
    analyses.analyse_kit(request.user, event, kit, kind, seconds, players)
    return redirect(f"{reverse('kit', args=[event.pk, kit_id])}#study-{kind}")
