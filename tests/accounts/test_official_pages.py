import re
from pathlib import Path

import pytest
from django.test import Client
from django.urls import reverse

from tests.support.awards import winter_games
from tests.support.events import appoint, make_event
from tournaments.accounts.queries import revision_of, rights_table
from tournaments.accounts.services import accounts, invitations
from tournaments.models import User

PASSWORD = "sheep-on-the-hill"


@pytest.fixture
def olympiad(owner):
    return winter_games(owner)


def link_to(olympiad, role):
    return reverse("invitation", args=[invitations.invite(olympiad.organiser, olympiad, role)[1]])


def test_a_newcomer_makes_an_account_and_runs_only_their_event(web, owner, olympiad, settings):
    settings.PUBLIC_URL = "http://hall.example:8000"
    theirs, other = make_event(owner, 2, olympiad), make_event(owner, 2, olympiad)
    form = {"role": "arbiter", "scope": "some", "events": [theirs.pk], "days": 7}
    made = web.post(reverse("officials", args=[olympiad.pk]), form)
    link = re.search(r'value="http://hall.example:8000(/[^"]+)"', made.text)[1]
    assert "no-store" in made["Cache-Control"]
    sam = Client()
    assert "Help to run Winter Games" in sam.get(link).text
    assert "too short" in sam.post(link, {"username": "sam", "password": "baa"}).text
    assert "name is taken" in sam.post(link, {"username": "Olga", "password": PASSWORD}).text
    for _click in range(2):
        response = sam.post(link, {"username": "sam", "password": PASSWORD})
        assert response.url == olympiad.get_absolute_url()
    statuses = [sam.get(reverse("desk", args=[e.pk])).status_code for e in (theirs, other)]
    assert statuses == [200, 403]
    assert "has been used" in Client().get(link).text


def test_someone_with_an_account_signs_in_and_accepts(client, olympiad):
    sam, link = accounts.create_account("sam", PASSWORD), link_to(olympiad, "scorer")
    sign_in = re.search(r'href="([^"]+)">Sign in to accept', client.get(link).text)[1]
    response = client.post(sign_in, {"username": "sam", "password": PASSWORD}, follow=True)
    assert "Accept as sam" in response.text
    assert not sam.posts.exists()
    client.post(link)
    assert sam.posts.get().role == "scorer"


def test_an_owner_who_tries_their_own_link_stays_an_owner(web, owner, olympiad):
    assert "stays unused" in web.post(link_to(olympiad, "scorer")).text
    assert owner.posts.get().role == "owner"


def test_revoking_changing_and_removing(web, owner, olympiad):
    link = link_to(olympiad, "owner")
    web.post(reverse("revoke-invitation", args=[olympiad.invitations.get().pk]))
    assert Client().post(link, {"username": "sam", "password": PASSWORD}).status_code == 404
    assert User.objects.count() == 1
    official = appoint(olympiad, "scorer").posts.get()
    form = {"role": "arbiter", "scope": "all", "revision": revision_of(official)}
    web.post(reverse("official", args=[official.pk]), form)
    assert olympiad.officials.get(pk=official.pk).role == "arbiter"
    for one in (official, owner.posts.get()):
        response = web.post(reverse("remove-official", args=[one.pk]), follow=True)
    assert "must be an owner" in response.text
    assert olympiad.officials.get().user == owner


def test_an_arbiter_cannot_invite_or_promote(client, olympiad):
    arbiter = appoint(olympiad, "arbiter")
    client.force_login(arbiter, "django.contrib.auth.backends.ModelBackend")
    for name, row in (("officials", olympiad), ("official", arbiter.posts.get())):
        assert client.post(reverse(name, args=[row.pk]), {"role": "owner"}).status_code == 403


def test_the_manual_and_the_page_show_the_rights_table(web, olympiad):
    manual = (Path(__file__).parents[2] / "docs/organiser/officials.md").read_text(encoding="utf-8")
    page = web.get(reverse("officials", args=[olympiad.pk])).text
    shown = {"all": "Yes", "own": "Their events", "": "No"}
    for right, reaches in rights_table():
        assert f"| {right} | {' | '.join(shown[reach] for reach in reaches)} |" in manual
    assert re.findall(r'class="reach-\w+">\s*([^<]+?)\s*<', page) == [
        shown[reach] for _right, reaches in rights_table() for reach in reaches
    ]


def test_five_wrong_passwords_lock_only_that_name(client, db):
    for name in ("sam", "tim"):
        accounts.create_account(name, PASSWORD)

    def sign_in(name, password):
        return client.post(reverse("sign-in"), {"username": name, "password": password})

    assert [sign_in("sam", "wrong").status_code for _try in range(5)] == [200] * 4 + [429]
    locked = sign_in("sam", PASSWORD)
    assert locked.status_code == 429
    assert "paused for 15 minutes" in locked.text
    assert "password NAME</code>" in locked.text
    assert sign_in("tim", PASSWORD).status_code == 302
