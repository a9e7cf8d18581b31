"""Every route as every role. The expected access is listed here, independently of the code."""

import re

import pytest
from django.db import connection
from django.test import Client

from tests.support.events import api_as, appoint, make_event
from tests.support.sample_olympiad import BORN, CONTACT, route_requests
from tournaments.models import Event, Match, Olympiad, User

# The lowest access level for each "METHOD route", on pages and in the API. The first match wins.
LEAST = [
    ("anyone", r"\w+ (|welcome/.*|sign-.*|invited/.*|slips?/.*|b/ID/|schema/|docs/)"),
    ("anyone", r"\w+ (me|manual|language)/.*"),
    ("anyone", r"GET (olympiads|presets)/"),
    ("owner", r"\w+ (people/ID/link|events/ID/next-night)/"),
    ("arbiter", r"POST olympiads/ID/announcements/"),
    ("account", r"\w+ (account/.*|olympiads/(new/|import/)?|events/|invitations/accept/)"),
    ("its user", r"\w+ jobs/.*|DELETE presets/ID/"),
    ("public", r"POST events/ID/(register|sign-ups)/"),
    ("public", r"\w+ olympiads/ID/book/.*|POST matches/ID/games/ID/(ask|try)/"),
    ("front desk", r"\w+ \w+/ID/front-desk/.*|GET olympiads/ID/people/suggestions/"),
    ("owner", r"\w+ fields/.*"),
    ("owner", r"GET olympiads/ID/(copy/|programme[./].*)"),
    ("front desk", r"\w+ (extras|payments|prizes|purchases)/.*|\w+ events/ID/prizes/"),
    ("front desk", r"\w+ olympiads/ID/(extras|money|prices|prizes)/.*"),
    ("front desk", r"\w+ people/ID/(account|concession|payments|purchases)/"),
    ("official", r"GET .*(certificates/|clashes/|today/|events/ID/log/)"),
    ("owner", r"\w+ (events/ID/(copy|preset|delete|medals/award|medals/reopen)|people/ID/merge)/"),
    ("owner", r"DELETE events/ID/"),
    ("owner", r"\w+ (officials|invitations)/.*|\w+ groups/ID/.+"),
    ("owner", r"GET olympiads/ID/(archive|files|import|events/new|titles/new|settings|log/).*"),
    ("owner", r"GET olympiads/ID/(people|officials|invitations|pentamind/settings|public-copy).*"),
    ("owner", r"GET (people/ID/(edit|leftovers)|titles/ID/settings)/"),
    ("scorer", r"\w+ matches/ID/(forfeit|games/ID/(enter|clear|sheet|row))/|\w+ rounds/ID/grid/"),
    ("scorer", r"(PUT|DELETE) matches/ID/games/ID/|POST .*/analys(e|es)/"),
    ("scorer", r"GET events/ID/(desk|hall|print|reports|review|progress)/.*"),
    ("scorer", r"\w+ (entries/ID/out|(events|stages)/ID/poker|stages/ID/print/bracket)/"),
    ("scorer", r"GET rounds/ID/(print/.*|slips/)"),
    ("arbiter", r"GET events/ID/(seat|settings|files|import|kits/new|kits/ID/edit|planner)/.*"),
    ("arbiter", r"GET events/ID/(players|registration/reviews|sign-ups|stages|teams|take-back)/.*"),
    ("arbiter", r"GET entries/ID/(manage|team|byes|kept-apart|penalties)/"),
    (
        "arbiter",
        r"GET (stages/ID/(settings|ties)|rounds/ID/(swap|change|change/by-hand)|checks/ID/accept)/",
    ),
    ("public", r"GET .*"),
    ("owner", r"\w+ (olympiads|people|groups|titles|rooms)/.*"),
    ("arbiter", r".*"),
]
# Routes whose page and endpoint need different levels, such as a form beside a read-only GET.
EXCEPTIONS = {
    "GET olympiads/ID/groups/": "owner",
    "GET groups/ID/": "owner",
    "GET events/ID/registration/": "arbiter",
    "GET events/ID/sessions/": "arbiter",
    "GET olympiads/ID/rooms/": "owner",
    "GET rooms/ID/": "owner",
    "GET sessions/ID/": "arbiter",
    "GET stages/ID/repair/": "arbiter",
    "GET events/ID/affected/accept/": "arbiter",
    "GET olympiads/ID/announcements/": "arbiter",
    "GET events/ID/announcements/": "arbiter",
    "GET api/people/ID/": "owner",
    "GET api/olympiads/ID/people/fields/": "public",
}
SQLITE_ONLY = pytest.mark.sqlite_only
# "anyone" needs nothing. "public" needs no account either, but only in a public olympiad.
LEVELS = ["anyone", "public", "account", "official", "scorer", "arbiter", "owner", "its user"]
# "front desk" stands beside these: it is for reception and owners.


def level_needed(request):
    if exception := EXCEPTIONS.get(f"{request.method} {request.route}"):
        return exception
    line = f"{request.method} {request.route.removeprefix('api/')}"
    return next(least for least, pattern in LEAST if re.fullmatch(pattern, line))


def user_for(olympiad, who):
    if who == "anonymous":
        return None
    if who == "another owner":
        user = User.objects.create_user("rival")
        make_event(user)
        return user
    if who == "another event's arbiter":
        other_event = make_event(olympiad.organiser, 0, olympiad)
        return appoint(olympiad, "arbiter", only=[other_event])
    return appoint(olympiad, who)


def is_denied(response):
    to_sign_in = response.status_code == 302 and response.url.startswith("/sign-in/?next=")
    return to_sign_in or response.status_code in (401, 403, 404)


@pytest.mark.parametrize(
    ("who", "level", "public"),
    [
        ("anonymous", "public", True),
        pytest.param("anonymous", "public", False, marks=SQLITE_ONLY),
        pytest.param("another owner", "account", True, marks=SQLITE_ONLY),
        pytest.param("another owner", "account", False, marks=SQLITE_ONLY),
        pytest.param("another event's arbiter", "official", False, marks=SQLITE_ONLY),
        pytest.param("reception", "official", False, marks=SQLITE_ONLY),
        ("scorer", "scorer", False),
        pytest.param("arbiter", "arbiter", False, marks=SQLITE_ONLY),
        ("owner", "owner", False),
    ],
)
def test_every_route_allows_only_the_expected_roles(
    sample_olympiad, rolled_back, who, level, public
):
    olympiad, values = sample_olympiad
    Olympiad.objects.filter(pk=olympiad.pk).update(public=public)
    user = user_for(olympiad, who)
    allowed = set(LEVELS[: LEVELS.index(level) + 1])
    allowed |= {"front desk"} if who in ("reception", "owner") else set()
    if not public and "official" not in allowed:
        allowed.remove("public")
    web, api = Client(), api_as(user) if user else Client()
    if user:
        web.force_login(user, "django.contrib.auth.backends.ModelBackend")
    wrong, statements = [], []

    def record_sql(execute, sql, *arguments):
        statements.append(sql)
        return execute(sql, *arguments)

    for request in route_requests(values):
        # The schema is slow to build, and it is the same for everyone.
        is_schema = request.route in ("api/schema/", "api/docs/")
        repeated = is_schema and who not in ("anonymous", "owner")
        if request.route == "sign-out/" or repeated:
            continue
        client = api if request.route.startswith("api/") else web
        statements.clear()
        with rolled_back(), connection.execute_wrapper(record_sql):
            response = client.generic(request.method, request.path)
        wrote = any(sql.startswith(("INSERT", "UPDATE", "DELETE")) for sql in statements)
        permitted = level_needed(request) in allowed
        if is_denied(response) == permitted or (wrote and not permitted):
            wrong.append(f"{request.method} {request.route}: {response.status_code}")
    assert wrong == []


def test_an_event_cannot_be_made_in_another_owners_olympiad(sample_olympiad, db):
    olympiad, _ = sample_olympiad
    api = api_as(user_for(olympiad, "another owner"))
    body = {"olympiad": olympiad.pk, "name": "Mine", "game": "generic"}
    assert api.post("/api/v1/events/", body).status_code == 403
    assert not Event.objects.filter(name="Mine").exists()


@pytest.mark.parametrize("for_children", [False, True])
def test_nothing_private_is_public(sample_olympiad, db, client, for_children):
    olympiad, values = sample_olympiad
    Olympiad.objects.filter(pk=olympiad.pk).update(short_names=for_children)
    private = [CONTACT, BORN.isoformat(), "March 2011", "Mar 2011", "17/03/2011"]
    private += Match.objects.exclude(secret=values["secret"]).values_list("secret", flat=True)
    if for_children:
        names = olympiad.participants.values_list("person__name", flat=True)
        private += [name.split()[1] for name in names if " " in name]
    leaks = []
    for request in route_requests(values):
        if request.method == "GET" and level_needed(request) in ("anyone", "public"):
            text = client.get(request.path, {"q": "a"}).getvalue().decode(errors="replace")
            leaks += [(request.route, word) for word in private if word in text]
    assert leaks == []
