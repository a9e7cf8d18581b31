"""A form that is sent twice is processed once, and both clicks lead to the same page."""

import re
from datetime import timedelta

import pytest
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tests.support.events import make_event, seat
from tests.support.forms import PASSWORD, Browser, Form
from tournaments.accounts.services import accounts, invitations
from tournaments.files.archive.packing import archive_of
from tournaments.models import Change, Olympiad, User
from tournaments.models.invitations import Invitation
from tournaments.models.submissions import Submission
from tournaments.registration import services as registration

WINTER = {"name": "Winter", "time_zone": "UTC"}
TITLE = {"scope": "all", "formula": "current", "best": 5, "per_category": 3, "long": 2}
EVENT = {"game": "generic", "format": "swiss", "table_size": 2, "games_per_match": 1}
SCORER = {"role": "scorer", "scope": "all", "days": 7}


@pytest.fixture
def olga(owner):
    return Browser(owner)


@pytest.fixture
def event(owner):
    return make_event(owner)


def messages_after(browser, response):
    return [str(message) for message in browser.get(response.url, follow=True).context["messages"]]


def link_on(page):
    return re.search(r'id="link" value="([^"]+)"', page.text)[1]


@pytest.mark.parametrize(
    ("path", "typed"),
    [
        ("/olympiads/new/", WINTER),
        ("/olympiads/{olympiad}/events/new/", {"name": "Blitz", **EVENT}),
        ("/olympiads/{olympiad}/groups/", {"name": "Juniors", "hand_picked": "on"}),
        ("/olympiads/{olympiad}/titles/new/", {"name": "Cards", **TITLE}),
        ("/olympiads/{olympiad}/people/new/", {"name": "Ida Berg"}),
        ("/events/{event}/copy/", {"name": "Open 2"}),
        ("/events/{event}/players/", {"names": "Ida Berg"}),
    ],
)
def test_the_second_click_changes_nothing_and_gets_the_same_redirect(olga, event, path, typed):
    path = path.format(olympiad=event.olympiad_id, event=event.pk)
    form, before = olga.form(path, path), Change.objects.count()
    first = olga.send(form, **typed)
    after = Change.objects.count()
    assert olga.send(form, **typed).url == first.url
    assert before < after == Change.objects.count()


def test_deleting_twice_does_not_end_on_a_missing_page(olga, event):
    form = olga.form(f"/events/{event.pk}/settings/", "/delete/")
    first, second = olga.send(form), olga.send(form)
    assert second.url == first.url
    assert messages_after(olga, second) == ["The event is deleted."]


def test_a_player_who_taps_twice_is_told_of_their_one_place(owner):
    event, phone = make_event(owner, 0), Browser()
    registration.set_registration(owner, event, 1, open=True)
    form = phone.form(f"/events/{event.pk}/register/")
    phone.send(form, name="")
    assert not Submission.objects.exists()
    phone.send(form, name="Ida Berg")
    del phone.cookies["messages"]  # the browser dropped the first response
    (message,) = messages_after(phone, phone.send(form, name="Ida Berg"))
    assert message.startswith("Ida Berg has a place")
    assert event.entries.count() == 1


def test_a_late_repeat_says_that_the_form_was_already_sent(olga):
    form = olga.form("/olympiads/new/")
    olga.send(form, **WINTER)
    cache.clear()
    assert "sent already" in messages_after(olga, olga.send(form, **WINTER))[0]
    assert Olympiad.objects.count() == 1


def test_other_values_or_a_fresh_page_are_a_new_submission(olga):
    form = olga.form("/olympiads/new/")
    olga.send(form, **WINTER)
    olga.send(form, **WINTER | {"name": "Spring"})
    olga.send(olga.form("/olympiads/new/"), **WINTER | {"name": "Spring"})
    assert [one.name for one in Olympiad.objects.all()] == ["Spring", "Spring", "Winter"]


def test_what_was_undone_can_be_done_again_from_the_old_page(olga):
    form = olga.form("/olympiads/new/")
    olga.send(form, **WINTER)
    olga.send(olga.form(f"/olympiads/{Olympiad.objects.get().pk}/settings/", "/delete/"))
    olga.send(form, **WINTER)
    assert Olympiad.objects.count() == 1


def test_a_repeat_is_detected_after_another_laptop_uses_the_same_account(olga, owner):
    other = Browser()
    other.sign_in(owner)
    form = olga.form("/olympiads/new/")
    olga.send(form, **WINTER)
    other.send(other.form("/olympiads/new/"), **WINTER)
    olga.send(form, **WINTER)
    assert Olympiad.objects.count() == 2


def test_a_refused_form_can_be_sent_again(olga, event):
    form = olga.form(f"/events/{event.pk}/settings/", "/delete/")
    round_ = seat(event)[0].round
    assert "has rounds" in messages_after(olga, olga.send(form))[0]
    round_.delete()
    assert messages_after(olga, olga.send(form)) == ["The event is deleted."]


def test_uploads_are_compared_by_their_content(olga, owner):
    archives = [archive_of(owner, make_event(owner).olympiad).response().getvalue() for _ in "ab"]
    form = olga.form("/olympiads/import/")
    for content in (archives[0], archives[0], archives[1]):
        assert olga.send(form, file=SimpleUploadedFile("a.zip", content), again="on").url
    assert Olympiad.objects.count() == 4


def test_after_a_crash_it_asks_before_sending_again(olga, settings):
    settings.LOCK_WAIT_SECONDS = 0
    form = olga.form("/olympiads/new/")
    olga.send(form, **WINTER)
    Submission.objects.update(location="")
    asked = olga.send(form, **WINTER)
    assert (asked.status_code, Olympiad.objects.count()) == (409, 1)
    olga.send(Form(asked))
    assert Olympiad.objects.count() == 2


def test_old_submissions_are_deleted(olga):
    Submission.objects.create(key="old", at=timezone.now() - timedelta(hours=2))
    olga.send(olga.form("/olympiads/new/"), **WINTER)
    assert Submission.objects.get().key != "old"


def test_both_clicks_show_one_invitation_and_a_revoked_link_is_not_reused(olga, owner, event):
    form = olga.form(f"/olympiads/{event.olympiad_id}/officials/")
    link = link_on(olga.send(form, **SCORER))
    assert link_on(olga.send(form, **SCORER)) == link
    assert Browser().get(link).status_code == 200
    invitations.revoke(owner, Invitation.objects.get())
    assert link_on(olga.send(form, **SCORER)) != link
    assert Browser().get(link).status_code == 404


def test_a_newcomer_who_clicks_twice_is_signed_in(owner, event):
    _invitation, key = invitations.invite(owner, event.olympiad, "scorer")
    browser = Browser()
    form = browser.form(f"/invited/{key}/")
    cookies = browser.cookies["csrftoken"].value
    for password, status in ((PASSWORD, 302), ("another-password", 404), (PASSWORD, 302)):
        browser.cookies.clear()
        browser.cookies["csrftoken"] = cookies
        assert browser.send(form, username="sam", password=password).status_code == status
    assert browser.get(f"/events/{event.pk}/desk/").status_code == 200


def test_the_first_organiser_who_clicks_twice_is_signed_in(db, client):
    link, account = accounts.first_account_path(), {"username": "olga", "password": PASSWORD}
    client.post(link, account)
    client.cookies.clear()
    assert client.get(client.post(link, account).url).status_code == 200
    assert User.objects.count() == 1


def test_saving_a_result_does_not_query_submissions(olga, event):
    form = olga.form(f"/matches/{seat(event)[0].pk}/games/1/enter/")
    with CaptureQueriesContext(connection) as queries:
        first, second = (olga.send(form, scores_0=1, scores_1=0) for _click in range(2))
    assert first.url == second.url
    assert not [query for query in queries if "submission" in query["sql"]]


def test_identical_api_calls_are_both_processed(api):
    made = [api.post("/api/v1/olympiads/", {"name": "Winter"}).json()["id"] for _call in range(2)]
    for _call in range(2):
        api.post("/api/v1/events/", {"olympiad": made[0], "name": "Open", "game": "generic"})
        api.post(f"/api/v1/olympiads/{made[0]}/invitations/", {"role": "scorer"})
    olympiad = Olympiad.objects.get(pk=made[0])
    assert (len(set(made)), olympiad.events.count(), olympiad.invitations.count()) == (2, 2, 2)
