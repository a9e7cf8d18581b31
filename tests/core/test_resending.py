"""What was typed survives an expired sign-in or a stale CSRF token, if it came from this site."""

import pytest
from django.contrib.sessions.models import Session
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.events import FIVE_THREE, appoint, make_event, seat
from tests.support.forms import PASSWORD, SITE, Browser, Form
from tournaments.core.views import resending
from tournaments.models import Game, Olympiad, Score, User
from tournaments.registration import services as registration

OLGA = {"username": "olga", "password": PASSWORD}
RESULT = {"scores_0": "16", "scores_1": "14"}


@pytest.fixture
def olga(owner):
    return Browser(owner)


@pytest.fixture
def match(owner):
    return seat(make_event(owner, 2, game="battle-sheep", games_per_match=1), ("Ada", "Ben"))[0]


@pytest.fixture
def result_form(olga, match):
    return olga.form(f"/matches/{match.pk}/games/1/enter/")


def saved():
    return [score.units / 10_000 for score in Score.objects.order_by("seat_id")]


def expire(browser):
    Session.objects.all().delete()


def sign_out_in_another_tab(browser):
    browser.send(browser.form("/account/", "/sign-out/"))


def lose_every_cookie(browser):
    browser.cookies.clear()


@pytest.mark.parametrize("end_session", [expire, sign_out_in_another_tab, lose_every_cookie])
def test_a_result_is_saved_by_signing_in(olga, match, result_form, end_session):
    end_session(olga)
    resend_page = olga.send(result_form, **RESULT)
    assert (resend_page.status_code, saved()) == (403, [])
    assert "no-store" in resend_page["Cache-Control"]
    done = olga.send(Form(resend_page), **OLGA)
    assert saved() == [16, 14]
    assert done.url.startswith(f"/events/{match.round.stage.event_id}/desk/")
    assert olga.get(done.url).status_code == 200


def test_a_stale_token_takes_one_press_and_no_password(olga, owner, result_form):
    olga.sign_in(owner)
    resend_page = olga.send(result_form, **RESULT)
    assert (resend_page.status_code, saved()) == (403, [])
    assert 'type="password"' not in resend_page.text
    olga.send(Form(resend_page))
    assert saved() == [16, 14]


def test_the_form_survives_a_wrong_password_and_a_sign_in_on_another_tab(olga, owner, result_form):
    expire(olga)
    resend_page = olga.send(
        Form(olga.send(result_form, **RESULT)), username="olga", password="not-this-one"
    )
    assert "correct username and password" in resend_page.text
    assert "not-this-one" not in resend_page.text
    olga.sign_in(owner)
    resend_page = olga.send(Form(resend_page), **OLGA)
    assert (PASSWORD in resend_page.text, saved()) == (False, [])
    olga.send(Form(resend_page))
    assert saved() == [16, 14]


def test_wrong_passwords_lock_the_name_and_someone_else_can_send_the_form(olga, match, result_form):
    Browser(appoint(match.round.stage.event.olympiad, "scorer", "sam"))
    del olga.cookies["sessionid"]
    resend_page = olga.send(result_form, **RESULT)
    for password in ["guess"] * 5 + [PASSWORD]:
        resend_page = olga.send(Form(resend_page), username="olga", password=password)
    assert (resend_page.status_code, saved()) == (429, [])
    olga.send(Form(resend_page), username="sam", password=PASSWORD)
    assert saved() == [16, 14]


@pytest.mark.parametrize(("public", "status"), [(True, 403), (False, 404)])
def test_an_account_without_the_right_saves_nothing_and_loses_nothing(
    olga, result_form, public, status
):
    Olympiad.objects.update(public=public)
    Browser(User.objects.create_user("rival"))
    expire(olga)
    resend_page = olga.send(
        Form(olga.send(result_form, **RESULT)), username="rival", password=PASSWORD
    )
    assert (resend_page.status_code, saved()) == (status, [])
    olga.send(Form(resend_page), **OLGA)
    assert saved() == [16, 14]


def test_an_uploaded_record_is_kept_and_the_site_stores_nothing(olga, result_form):
    record = SimpleUploadedFile("gäme.txt", FIVE_THREE.format("Ada", "Ben").encode())
    expire(olga)
    cache.clear()
    with CaptureQueriesContext(connection) as queries:
        resend_page = olga.send(result_form, file=record)
    assert all(query["sql"].startswith("SELECT") for query in queries)
    assert not cache._cache
    olga.send(Form(resend_page), **OLGA)
    assert saved() == [5, 3]
    assert "a1-d1:8" in Game.objects.get().record


def test_a_file_too_large_to_keep_is_asked_for_again(olga, result_form, monkeypatch):
    monkeypatch.setattr(resending, "LARGEST_FILES", 10)
    record = FIVE_THREE.format("Ada", "Ben").encode()
    expire(olga)
    resend_page = olga.send(result_form, file=SimpleUploadedFile("game.txt", record))
    assert "game.txt is too large to keep" in resend_page.text
    olga.send(Form(resend_page), file=SimpleUploadedFile("game.txt", record), **OLGA)
    assert saved() == [5, 3]


def test_a_mistake_comes_back_in_its_own_form(olga, result_form):
    expire(olga)
    page = olga.send(Form(olga.send(result_form, scores_0="16", scores_1="x4")), **OLGA)
    assert page.context["form"].errors.keys() == {"scores_1"}
    assert 'value="x4"' in page.text
    assert PASSWORD not in page.text
    olga.send(Form(page), **RESULT)
    assert saved() == [16, 14]


def test_a_resent_button_redirects_to_its_own_page(olga, match):
    desk = f"/events/{match.round.stage.event_id}/desk/"
    button = olga.form(desk, "/close/")
    expire(olga)
    assert olga.send(Form(olga.send(button)), **OLGA).url == SITE + desk


def test_a_form_outside_any_olympiad_is_kept_too_and_sent_once(olga):
    form = olga.form("/olympiads/new/")
    expire(olga)
    resend_page = Form(olga.send(form, name='"Winter" <Games>', time_zone="UTC"))
    first = olga.send(resend_page, **OLGA)
    # The second click already carries the cookies of the first, so its token is stale.
    second = olga.send(Form(olga.send(resend_page, **OLGA)))
    assert first.url == second.url
    assert Olympiad.objects.get().name == '"Winter" <Games>'


def test_a_player_with_a_stale_token_is_not_asked_to_sign_in(owner):
    event, phone = make_event(owner, 0), Browser()
    registration.set_registration(owner, event, 1, open=True)
    form = phone.form(f"/events/{event.pk}/register/")
    lose_every_cookie(phone)
    resend_page = phone.send(form, name="Zoë Øster")
    assert 'type="password"' not in resend_page.text
    phone.send(Form(resend_page))
    assert event.entries.count() == 1


def test_no_password_is_sent_back(olga):
    form = olga.form("/account/", "/account/")
    expire(olga)
    new = "another-long-one"
    resend_page = olga.send(form, old_password=PASSWORD, new_password1=new, new_password2=new)
    assert "A password is never kept" in resend_page.text
    assert PASSWORD not in resend_page.text
    assert new not in resend_page.text


@pytest.mark.parametrize(
    "headers",
    [
        {},
        {"Origin": "http://other.example"},
        {"Origin": "null", "Referer": f"{SITE}/"},
        {"Origin": f"{SITE}:8001"},
        {"Referer": "http://other.example/"},
        {"Referer": f"{SITE}/", "Sec-Fetch-Site": "cross-site"},
    ],
)
@pytest.mark.parametrize("extra", [{}, {"resend-token": "x", "resend-as": "1", **OLGA}])
def test_a_post_from_another_site_is_never_offered_again(olga, result_form, headers, extra):
    result_form.hidden["csrfmiddlewaretoken"] = "x" * 64
    refused = olga.send(result_form, headers, **RESULT, **extra)
    assert (refused.status_code, saved()) == (403, [])
    assert "<form" not in refused.text
    assert "scores_0" not in refused.text


@pytest.mark.parametrize("junk", ["", "[1]", '["file", "", ""]', '["file", "a", "é"]', "[" * 9999])
def test_a_damaged_file_is_treated_as_missing(olga, junk):
    form = olga.form("/olympiads/import/")
    page = olga.send(form, **{"resend-token": "", "resend-file": junk})
    assert "file" in page.context["form"].errors
