"""The public pages of a title: its ranking, and each person's scores."""

from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from tournaments.awards.queries import titles
from tournaments.awards.queries.awarding import title_obstacle
from tournaments.awards.queries.groups import undated, who_belongs, without_value
from tournaments.awards.queries.medals import holders
from tournaments.awards.views.leagues import league_context
from tournaments.awards.views.shared import ReopenForm, olympiad_page, tab_of
from tournaments.core.lists import abbreviated_list
from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, number_in, paged, view_of
from tournaments.models import Participant
from tournaments.models.awards import Title
from tournaments.rules.names import fold


def ranking(request: Request, title: Title) -> HttpResponse:
    def context() -> dict[str, Any]:
        access, owner = request.access, Right.OWN in request.access.rights
        found = titles.ranking_of(title, access.top)
        places, search = found.places, request.GET.get("q", "")
        if key := fold(search):
            # Search the displayed names, so that a search cannot reveal a hidden surname.
            people = holders(title.olympiad, None, access.short_names)
            matching = {who for who, holder in people.items() if key in fold(holder.name)}
            places = [place for place in places if place.participant in matching]
        listed = paged(request, places)
        people = holders(title.olympiad, [p.participant for p in listed], access.short_names)
        lines = [
            (p, people.get(p.participant), [(found.events[e], score) for e, score in p.counted])
            for p in listed
        ]
        league = league_context(found, list(listed)) if title.is_league else {}
        return {
            **_about(found),
            **league,
            "titles": [t for t in titles.titles_of(title.olympiad) if t.kind == title.kind],
            "search": search,
            "listed": listed,
            "lines": lines,
            "league_lines": list(zip(lines, league.get("weeks", ()), strict=False)),
            "who": title.group and who_belongs(title.group, owner),
            "obstacle": owner and not title.awarded_at and title_obstacle(title),
            "undated": owner and title.group and undated(title.group).count(),
            "without_value": owner and title.group and without_value(title.group).count(),
            "merged": owner and titles.has_merged_people(title),
            "form": ReopenForm(),
        }

    return olympiad_page(request, "awards/title.html", context, tab_of(title))


@view_of(Participant, Right.VIEW)
def scores(request: Request, participant: Participant) -> HttpResponse:
    access, olympiad = request.access, request.access.olympiad
    if (pk := number_in(request.GET, "title")) is None:
        title = titles.main_title(olympiad)
    else:
        title = get_object_or_404(olympiad.titles, pk=pk)
    if title.is_league:  # its table has every score
        return redirect(title)

    def context() -> dict[str, Any]:
        found = titles.ranking_of(title, access.top)
        place = titles.place_of(found, participant.pk)
        if place is None and access.top:
            raise Http404
        return {
            **_about(found),
            "holder": holders(olympiad, [participant.pk], access.short_names)[participant.pk],
            "place": place,
            "lines": titles.score_lines(found, place, access.top) if place else [],
            "only_counted": bool(access.top),
        }

    return olympiad_page(request, "awards/scores.html", context, "pentamind")


def _about(found: titles.Ranking) -> dict[str, Any]:
    unsettled = titles.unsettled(found.title)
    return {
        "title": found.title,
        "rule": titles.scoring_rule(found.title),
        "formula": titles.formula_in_words(found.title),
        "not_final": abbreviated_list(unsettled),
        "unsettled": set(unsettled),
        "counting": found.events.values(),
    }
