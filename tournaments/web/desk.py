"""The desk: what to do next, which tables are still out, and what waits for the arbiter."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.utils.translation import gettext as _

from tournaments.errors import Refused
from tournaments.models import Event, Match
from tournaments.queries.matches import card_of, cards_of
from tournaments.queries.progress import progress_of
from tournaments.queries.review import checks_to_review, with_cards
from tournaments.queries.rights import Right
from tournaments.web.doors import Request, door, number_in, page, paged
from tournaments.web.results import just_saved

SHOWN = 30


@door(Event, Right.SCORE)
def desk(request: Request, event: Event) -> HttpResponse:
    progress = progress_of(event)
    listed = paged(request, progress.open_matches, SHOWN)
    still_out = Match.objects.filter(pk__in=listed.object_list).select_related("round__stage")
    to_review = checks_to_review(event)
    context = {
        "progress": progress,
        "listed": listed,
        "cards": cards_of(progress.stage, still_out.order_by("id")),
        "to_review": with_cards(event, to_review[:SHOWN]),
        "review_count": to_review.count(),
        "saved": just_saved(request),
    }
    return page(request, "desk/desk.html", context)


@door(Event, Right.SCORE)
def go_to_table(request: Request, event: Event) -> HttpResponse:
    """Slips come to the desk in any order: open the match that is out at that table."""
    table = number_in(request.GET, "table")
    there = Match.objects.filter(round__stage__event=event, round__published=True, table=table or 0)
    match = there.filter(pk__in=progress_of(event).open_matches).first() or there.last()
    if match is None:
        raise Refused(_("No match is seated at that table. Give a table's number."))
    number = card_of(match).next_game
    return redirect("enter", match.pk, number) if number else redirect(match)


urlpatterns = [
    path("events/<int:pk>/desk/", desk, name="desk"),
    path("events/<int:pk>/desk/table/", go_to_table, name="go-to-table"),
]
