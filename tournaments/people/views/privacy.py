"""The page that shows an owner what the public can see."""

from django.conf import settings
from django.http import HttpResponse

from tournaments.core.entrants import person_label, team_labels
from tournaments.core.permissions import Right
from tournaments.core.views.base import Request, page, paged, view_of
from tournaments.models import Member, Olympiad
from tournaments.people.queries.custom_fields import values_of
from tournaments.people.queries.people import count_doubtful, search


@view_of(Olympiad, Right.OWN)
def privacy(request: Request, olympiad: Olympiad) -> HttpResponse:
    listed, short = paged(request, search(olympiad.participants.all())), olympiad.short_names
    fields, values = list(olympiad.custom_fields.all()), values_of(listed)
    public = [field for field in fields if field.public]
    teams = team_labels(Member.objects.filter(event__olympiad=olympiad), short)
    context = {
        "listed": listed,
        "rows": [
            (
                one,
                person_label(one.named, short),
                [one.club, one.country, *(values[one.pk].get(field) for field in public)],
            )
            for one in listed
        ],
        "public_fields": public,
        "private_fields": [field for field in fields if not field.public],
        "teams": sorted(set(filter(None, teams.values()))),
        "doubtful_names": short and count_doubtful(olympiad),
        "has_copy": olympiad.pk in settings.PUBLIC_COPIES,
    }
    return page(request, "people/privacy.html", context, "olympiad-settings")
