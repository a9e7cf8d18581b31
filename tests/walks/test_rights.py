"""Every route as every role. Who should get in is written here, apart from the code."""

import re

import pytest
from django.db import connection
from django.test import Client

from tests.support.events import api_as, appoint, make_event
from tests.support.world import BORN, CONTACT, visits
from tournaments.models import Event, Match, Olympiad, User

# The first line that fits "METHOD route" gives the least that it takes. Pages and API share it.
LEAST = [
    ("anyone", r"\w+ (|welcome/.*|sign-.*|invited/.*|slips?/.*|schema/|docs/)"),
    ("anyone", r"GET olympiads/"),
    ("account", r"\w+ (account/.*|olympiads/(new/|import/)?|events/|invitations/accept/)"),
    ("public", r"POST events/ID/(register|sign-ups)/"),
    ("official", r"GET .*(certificates/|clashes/|events/ID/log/)"),
    ("owner", r"\w+ (events/ID/(copy|delete|medals/award|medals/reopen)|people/ID/merge)/"),
    ("owner", r"DELETE events/ID/"),
    ("owner", r"\w+ (officials|invitations)/.*|\w+ groups/ID/.+"),
    ("owner", r"GET olympiads/ID/(archive|files|import|events/new|titles/new|settings|log).*"),
    ("owner", r"GET olympiads/ID/(people|officials|invitations|pentamind/settings).*"),
    ("owner", r"GET (people/ID/edit|titles/ID/settings)/"),
    ("scorer", r"\w+ matches/ID/(forfeit|games/ID/(enter|clear|sheet))/"),
    ("scorer", r"(PUT|DELETE) matches/ID/games/ID/|POST .*/analys(e|es)/"),
    ("scorer", r"GET events/ID/(desk|hall|print|reports|review|progress)/.*"),
    ("scorer", r"GET rounds/ID/(print/.*|slips/)"),
    ("arbiter", r"GET events/ID/(seat|settings|files|import|kits/new|kits/ID/edit|planner)/.*"),
    ("arbiter", r"GET events/ID/(players|sign-ups|stages|teams|take-back)/.*"),
    ("arbiter", r"GET entries/ID/(manage|team|byes|kept-apart|penalties)/"),
    ("arbiter", r"GET (stages/ID/(settings|ties)|rounds/ID/swap|checks/ID/accept)/"),
    ("public", r"GET .*"),
    ("owner", r"\w+ (olympiads|people|groups|titles)/.*"),
    ("arbiter", r".*"),
]
# Where a page is a form, the API's route of the same name only reads; and the other way round.
EXCEPT = {
    "GET olympiads/ID/groups/": "owner",
    "GET groups/ID/": "owner",
    "GET events/ID/registration/": "arbiter",
    "GET events/ID/sessions/": "arbiter",
    "GET sessions/ID/": "arbiter",
    "GET stages/ID/repair/": "arbiter",
    "GET events/ID/affected/accept/": "arbiter",
    "GET api/people/ID/": "owner",
}
SQLITE_ONLY = pytest.mark.sqlite_only
LADDER = ["anyone", "public", "account", "official", "scorer", "arbiter", "owner"]


def least_for(visit):
    if exception := EXCEPT.get(f"{visit.method} {visit.route}"):
        return exception
    line = f"{visit.method} {visit.route.removeprefix('api/')}"
    return next(least for least, pattern in LEAST if re.fullmatch(pattern, line))


def visitor(olympiad, who):
    if who == "stranger":
        return None
    if who == "another owner":
        user = User.objects.create_user("rival")
        make_event(user)
        return user
    if who == "another event's arbiter":
        elsewhere = make_event(olympiad.organiser, 0, olympiad)
        return appoint(olympiad, "arbiter", only=[elsewhere])
    return appoint(olympiad, who)


def turned_away(response):
    to_sign_in = response.status_code == 302 and response.url.startswith("/sign-in/?next=")
    return to_sign_in or response.status_code in (401, 403, 404)


@pytest.mark.parametrize(
    ("who", "reaches", "public"),
    [
        ("stranger", "public", True),
        pytest.param("stranger", "public", False, marks=SQLITE_ONLY),
        pytest.param("another owner", "account", True, marks=SQLITE_ONLY),
        pytest.param("another owner", "account", False, marks=SQLITE_ONLY),
        pytest.param("another event's arbiter", "official", False, marks=SQLITE_ONLY),
        ("scorer", "scorer", False),
        pytest.param("arbiter", "arbiter", False, marks=SQLITE_ONLY),
        ("owner", "owner", False),
    ],
)
def test_every_route_lets_in_just_those_who_should(world, undone, who, reaches, public):
    olympiad, values = world
    Olympiad.objects.filter(pk=olympiad.pk).update(public=public)
    user = visitor(olympiad, who)
    allowed = set(LADDER[: LADDER.index(reaches) + 1])
    if not public and "official" not in allowed:
        allowed.remove("public")
    web, api = Client(), api_as(user) if user else Client()
    if user:
        web.force_login(user, "django.contrib.auth.backends.ModelBackend")
    wrong, statements = [], []

    def note(execute, sql, *arguments):
        statements.append(sql)
        return execute(sql, *arguments)

    for visit in visits(values):
        # The schema is slow to build, and it is the same for everyone.
        repeated = visit.route in ("api/schema/", "api/docs/") and who not in ("stranger", "owner")
        if visit.route == "sign-out/" or repeated:
            continue
        client = api if visit.route.startswith("api/") else web
        statements.clear()
        with undone(), connection.execute_wrapper(note):
            response = client.generic(visit.method, visit.path)
        wrote = any(sql.startswith(("INSERT", "UPDATE", "DELETE")) for sql in statements)
        lets_in = least_for(visit) in allowed
        if turned_away(response) == lets_in or (wrote and not lets_in):
            wrong.append(f"{visit.method} {visit.route}: {response.status_code}")
    assert wrong == []


def test_an_event_cannot_be_made_in_another_owners_olympiad(world, db):
    olympiad, _ = world
    api = api_as(visitor(olympiad, "another owner"))
    body = {"olympiad": olympiad.pk, "name": "Mine", "game": "generic"}
    assert api.post("/api/v1/events/", body).status_code == 403
    assert not Event.objects.filter(name="Mine").exists()


@pytest.mark.parametrize("for_children", [False, True])
def test_nothing_private_is_public(world, db, client, for_children):
    olympiad, values = world
    Olympiad.objects.filter(pk=olympiad.pk).update(short_names=for_children)
    private = [CONTACT, BORN.isoformat(), "March 2011", "Mar 2011", "17/03/2011"]
    private += Match.objects.exclude(secret=values["secret"]).values_list("secret", flat=True)
    if for_children:
        names = olympiad.participants.values_list("person__name", flat=True)
        private += [name.split()[1] for name in names if " " in name]
    leaks = []
    for visit in visits(values):
        if visit.method == "GET" and least_for(visit) in ("anyone", "public"):
            text = client.get(visit.path, {"q": "a"}).getvalue().decode(errors="replace")
            leaks += [(visit.route, word) for word in private if word in text]
    assert leaks == []
