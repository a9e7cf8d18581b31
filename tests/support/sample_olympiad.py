"""An olympiad with a row for every model that a route names, and a valid path for each route."""

import re
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from flockmaster.demo import make_demo
from tests.support.events import make_event, play, scores, seat
from tests.support.pictures import picture
from tournaments.about import services as about
from tournaments.accounts.services import invitations
from tournaments.announcements.services import announce
from tournaments.awards.services import groups, titles
from tournaments.entries.services import notes
from tournaments.events.services import olympiads
from tournaments.fees.services import extras, payments, prizes
from tournaments.front_desk.queries.bookings import Typed, Wish
from tournaments.front_desk.services import badges, bookings
from tournaments.hall.services import reports
from tournaments.models import Check, Person
from tournaments.models.analyses import Analysis
from tournaments.models.jobs import Job
from tournaments.my_page.services import links
from tournaments.people.services import custom_fields
from tournaments.playing.services import equipment
from tournaments.registration import services as registration
from tournaments.timetable.services import add_room
from tournaments.urls import URL_MODULES

BORN = date(2011, 3, 17)
CONTACT = "hidden@example.org"
METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")


class RouteRequest(NamedTuple):
    method: str
    route: str  # such as "api/events/ID/entries/"
    path: str


def make_sample_olympiad():
    """Return the olympiad, and a value for each model or parameter that a route names."""
    olympiad = make_demo()
    owner = olympiad.organiser
    sheep, birds = olympiad.events.all()
    Person.objects.update(born=BORN, contact=CONTACT)

    about.change_about(owner, olympiad, olympiad.revision, "In the town hall.", picture())
    knockout = make_event(owner, 4, olympiad, name="Knockout", format="knockout")
    for match in seat(knockout):
        play(match, 1, 0)
    poker = make_event(owner, 4, olympiad, name="Poker", format="poker")
    seat(poker)
    swiss = make_event(owner, 6, olympiad, name="Swiss", game="battle-sheep", format="swiss")
    pasture = equipment.create_equipment(owner, swiss, "Strip", "a1 b1 a2 b2, c1 d1 c2 d2")
    equipment.use_equipment(owner, swiss, pasture, swiss.revision)
    open_match = seat(swiss)[0]
    first, second = (one.entry for one in open_match.seats.all())
    reports.report_game(open_match.secret, first.pk, 1, scores(2, 1))
    registration.set_registration(owner, sheep, 1, open=True)

    allowed = {"players_check_in": True, "players_withdraw": True, "players_byes": "half"}
    olympiads.change_olympiad(owner, olympiad, olympiad.revision, **allowed)
    titles.create_title(owner, olympiad, name="Season", kind="league", best=2, events=[sheep.pk])

    pairs = make_event(owner, 0, olympiad, name="Pairs", fee=Decimal(10))
    registration.set_registration(owner, pairs, 1, open=True)
    link, wishes = "a-private-link-of-a-booking", {pairs.pk: Wish("Wim")}
    bookings.book(owner, olympiad, link, Typed("Vi", events=wishes))
    badge = badges.issue_badges(owner, olympiad)[0]

    flagged = Check.objects.flagged().get()
    match = sheep.stages.get().rounds.first().matches.first()
    game = match.games.first()
    invitation, key = invitations.invite(owner, olympiad, "scorer")
    participant = olympiad.participants.order_by("id").first()
    shirt = extras.create_extra(owner, olympiad, name="T-shirt", price=Decimal(8))
    rows = [
        olympiad,
        sheep,
        knockout.stages.get(),
        match.round,
        match,
        game,
        flagged,
        match.seats.first().entry,
        participant,
        shirt,
        extras.buy(owner, participant, shirt.pk),
        payments.record_payment(owner, participant, Decimal(5), "cash", "first").payment,
        prizes.create_prize_list(owner, sheep, [Decimal(50), Decimal(25)]),
        olympiad.officials.get(user=owner),
        invitation,
        sheep.sessions.get(),
        add_room(owner, olympiad, "Main hall", range(1, 41)),
        open_match.reports.get(),
        notes.request_bye(owner, first, 2, "half"),
        notes.keep_apart(owner, first, second.pk),
        notes.penalise(owner, second, Decimal(1), "Late"),
        groups.create_group(owner, olympiad, name="Juniors", max_age=17, age_on=date(2026, 8, 20)),
        titles.create_title(owner, olympiad, name="Cards title"),
        announce(owner, olympiad, "Lunch is at one.", None),
        custom_fields.create_field(
            owner, olympiad, name="Shirt", kind="choice", options=["S", "M"]
        ),
        Analysis.objects.create(
            event=sheep, game=game, revision=1, kind="review", players=2, seconds=1, status="failed"
        ),
    ]
    values = {type(row).__name__: row.pk for row in rows}
    return olympiad, values | {
        "kit_id": pasture.pk,
        "extension": "csv",
        "number": 1,
        "day": sheep.sessions.get().starts_at.date().isoformat(),
        "job": Job.objects.create(user=owner, kind="export-archive", olympiad=olympiad).pk,
        "key": key,
        "link": link,
        "code": badge.code,
        "secret": open_match.secret,
        "entry": second.pk,
        "personal": links.link_of(owner, second.members.get().participant).key,
        "own": second.pk,
        "match": open_match.pk,
        "language": "de",
        "topic": "host/glossary",
        "picture": "pictures/desk",
        # Other values, for the routes that match these patterns.
        "by_route": {
            "<slug:extension>": {"pk": birds.pk, "kit_id": 0},
            "^events.*trf|<int:kit_id>": {"pk": swiss.pk},
            "^stages.*poker": {"pk": poker.stages.get().pk},
            "<int:number>/kit/": {"pk": open_match.pk},
        },
    }


def route_requests(values):
    """Yield a request for every method of every route."""
    for kind, prefix in (("pages", "/"), ("endpoints", "/api/v1/")):
        for route in (route for urls in URL_MODULES for route in getattr(urls, kind)):
            model, methods = _model_and_methods(route.callback)
            pattern = str(route.pattern)
            known = {**values, "pk": values.get(model and model.__name__)}
            known |= next((v for k, v in values["by_route"].items() if re.search(k, pattern)), {})
            path = prefix + re.sub(r"<\w+:(\w+)>", lambda name, k=known: str(k[name[1]]), pattern)
            name = ("api/" if kind == "endpoints" else "") + re.sub(r"<\w+:\w+>", "ID", pattern)
            yield from (RouteRequest(method, name, path) for method in methods)


def _model_and_methods(view):
    if hasattr(view, "view_of"):
        return view.view_of[0], view.view_of[2]
    if hasattr(view, "cls"):
        offered = [method for method in METHODS if hasattr(view.cls, method.lower())]
        return getattr(view.cls, "model", None), offered
    return None, ("GET", "POST")
