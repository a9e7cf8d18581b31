"""What players do from their own pages."""

from datetime import time, timedelta

import pytest
from django.test import Client

from tests.support.awards import set_privacy
from tests.support.events import ids, make_event, play, seat, table
from tests.support.my_page import page_of
from tests.support.pages import as_shown, text, url
from tests.support.rounds import entry
from tournaments.entries.services import attendance, entries
from tournaments.entries.services.entries import NewEntry
from tournaments.hall.services.slip_codes import close_round
from tournaments.models import ByeRequest, Game, Seat
from tournaments.rounds.services import changes
from tournaments.rounds.services.rounds import seat_next
from tournaments.schedule.queries import today_in
from tournaments.schedule.services import add_session

ALL = {"players_check_in": True, "players_withdraw": True, "players_byes": "half"}


@pytest.fixture
def event(owner):
    event = make_event(owner, 6, format="swiss", rounds_planned=3)
    set_privacy(event.olympiad, **ALL)
    return event


def press(event, name, of=None, **button):
    path = f"{page_of(event, name)}entries/{ids(event)[of or name]}/"
    return text(Client().post(path, button, follow=True))


def report(phone, path, *scores):
    form = as_shown(phone.get(path + "games/1/").context["form"])
    return phone.post(path + "games/1/", form | {"scores_0": scores[0], "scores_1": scores[1]})


def first_table(event):
    match = seat(event, ("Ada", "Ben"), ("Cy", "Di"), ("Eve", "Flo"))[0]
    return match, *(f"{page_of(event, name)}matches/{match.pk}/" for name in ("Ada", "Ben"))


def test_one_player_reports_and_the_other_confirms(event):
    match, adas, bens = first_table(event)
    ada, ben = Client(), Client()
    assert report(ada, adas, 3, 1).url == adas
    assert "Your report waits to be confirmed." in text(ada.get(page_of(event, "Ada")))
    assert "Another player has reported a result." in text(ben.get(page_of(event, "Ben")))
    sent = {"report": match.reports.get().pk}
    assert "must confirm your report" in text(ada.post(adas + "confirm/", sent, follow=True))
    ben.post(bens + "confirm/", sent)
    assert (table(event)[0], Game.objects.get().same_phone) == ((1, "Ada", 1), False)


def test_a_player_is_never_given_the_slips_secret_or_another_table(client, event):
    match, adas, _bens = first_table(event)
    for path in (page_of(event, "Ada"), adas, adas + "games/1/"):
        assert match.secret not in client.get(path).text
    cys = f"{page_of(event, 'Cy')}matches/{match.pk}/games/1/"
    assert client.post(cys, {"scores_0": 0, "scores_1": 9}).status_code == 404
    assert not match.reports.exists()


def test_one_phone_is_known_through_a_link_and_a_slip_alike(client, event):
    match, adas, _bens = first_table(event)
    report(client, adas, 3, 1)
    sent = {"report": match.reports.get().pk}
    client.post(f"/slip/{match.secret}/{ids(event)['Ben']}/confirm/", sent)
    assert Game.objects.get().same_phone


@pytest.mark.parametrize("cause", ["switched off", "closed", "swapped"])
def test_a_report_that_cannot_be_taken_is_shown_back(client, owner, event, cause):
    match, adas, _bens = first_table(event)
    if cause == "switched off":
        set_privacy(event.olympiad, players_report=False)
    elif cause == "closed":
        close_round(owner, match.round)
    else:
        changes.swap(owner, match.round, ids(event)["Ben"], ids(event)["Cy"])
    page = client.post(adas + "games/1/", {"scores_0": "31", "scores_1": "17"})
    assert page.status_code in (403, 404)
    assert all(word in text(page) for word in ("was not sent", "31", "17", "Back to my page"))


def test_the_score_sheet_opens_from_the_page(client, owner):
    sheep = make_event(owner, 2, game="battle-sheep")
    (match,) = seat(sheep)
    sheet = f"{page_of(sheep, 'Ada')}matches/{match.pk}/games/1/sheet/"
    assert sheet in client.get(page_of(sheep, "Ada")).text
    assert 'id="sheet"' in client.get(sheet).text


@pytest.mark.parametrize("button", ["check_in", "withdraw", "bye"])
def test_nothing_is_allowed_until_the_organiser_says_so(owner, button):
    event = make_event(owner, 4, format="swiss")
    attendance.check_in(owner, event, here=False)
    assert "only at the desk" in press(event, "Ada", **{button: 1})
    ada = entry(event, "Ada")
    assert (ada.checked_in, ada.status, ByeRequest.objects.count()) == (False, "playing", 0)


def test_nobody_acts_on_anothers_entry(event):
    assert "no longer your entry" in press(event, "Ada", of="Ben", withdraw=1)
    assert entry(event, "Ben").status == "playing"


def test_checking_in_works_only_on_the_day(owner, event):
    attendance.check_in(owner, event, here=False)
    hours, today = {"start": time(0), "end": time(23, 59)}, today_in(event.olympiad)
    add_session(owner, event, day=today + timedelta(days=2), **hours)
    assert "on the day" in press(event, "Ada", check_in=1)
    add_session(owner, event, day=today, **hours)
    assert "check me in" in text(Client().get(page_of(event, "Ada")))
    assert "Ada is checked in for Open." in press(event, "Ada", check_in=1)
    assert list(event.entries.filter(checked_in=True)) == [entry(event, "Ada")]


def test_a_pair_is_checked_in_once_both_have_said_that_they_are_here(owner, event):
    (pair,) = entries.add_entries(
        owner, event, [NewEntry("", members=["Gus", "Hal"], checked_in=False)]
    )
    for name, expected in (("Gus", False), ("Hal", True)):
        press(event, name, of="Gus & Hal", check_in=1)
        pair.refresh_from_db()
        assert pair.checked_in is expected


def test_only_the_first_bye_earns_half_the_points_and_never_the_last_round(event):
    press(event, "Ada", bye=1, kind="half")
    assert "earns has changed" in press(event, "Ada", bye=2, kind="half")  # from a second tab
    press(event, "Ada", bye=2, kind="zero")
    press(event, "Ben", bye=3)
    asked = ByeRequest.objects.order_by("round_number").values_list("kind", flat=True)
    assert list(asked) == ["half", "zero", "zero"]
    seat(event)
    assert Seat.objects.get(entry=ids(event)["Ada"]).bye == "half"
    assert "takes no more byes" in press(event, "Ada", play=1)
    assert "You will be seated in round 2." in press(event, "Ada", play=2)


def test_a_round_that_is_a_draft_takes_no_change_of_bye(owner, event):
    press(event, "Ada", bye=1)
    seat_next(owner, event)
    assert "takes no more byes" in press(event, "Ada", play=1)
    assert "takes no more byes" in press(event, "Ben", bye=1)


def test_a_draft_is_not_published_unseen_after_a_player_has_left(web, owner, event):
    draft = seat_next(owner, event)

    def publish_from_page(meanwhile=lambda: None):
        seen = web.get(draft.get_absolute_url()).context["staleness_seen"]
        meanwhile()
        web.post(url("publish", draft), {"revision": draft.revision, "seen": seen})
        draft.refresh_from_db()
        return draft.published

    assert not publish_from_page(lambda: press(event, "Ada", withdraw=1))
    assert "Ada has left, but is still in this round." in text(web.get(draft.get_absolute_url()))
    assert publish_from_page()


def test_a_player_withdraws_only_between_matches(event):
    match, *_paths = first_table(event)
    assert "You have a match to play." in press(event, "Ada", withdraw=1)
    for one in match.round.matches.all():
        play(one, 1, 0)
    assert "Ada has withdrawn from Open." in press(event, "Ada", withdraw=1)
    seated = seat(event)[0].round.seats.values_list("entry", flat=True)
    assert (len(seated), ids(event)["Ada"] in seated) == (5, False)


def test_the_api_takes_the_same_actions_with_the_key_alone(client, event):
    me = "/api/v1" + page_of(event, "Ada")
    own = f"{me}entries/{client.get(me).json()['entries'][0]['id']}/"
    assert client.put(own + "byes/2/").json() == {"round": 2, "earns": "half"}
    assert client.delete(own + "byes/2/").status_code == 204
    assert client.post(own + "withdraw/").json()["entries"][0]["status"] == "withdrawn"
    assert not ByeRequest.objects.exists()
