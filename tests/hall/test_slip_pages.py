"""The pages behind a slip's QR code."""

import re

import pytest
from django.test import Client
from django.urls import reverse

from tests.support.events import FIVE_THREE, ids, make_event, play, seat
from tournaments.models import Event, Game, Olympiad, Round, Seat
from tournaments.models.reports import Report
from tournaments.results.services import results
from tournaments.rules.entered_results import EnteredResult

NAMES = ["Ada Lovelace", "Ben Okafor", "Cy Twombly", "Di Nielsen"]
MOVES = FIVE_THREE[FIVE_THREE.index("[Board") :]


@pytest.fixture
def match(owner):
    return seat(make_event(owner, NAMES, game="battle-sheep"), NAMES[:2], NAMES[2:])[0]


@pytest.fixture
def phone():
    return Client()


def link(match, name, page="slip-seat", *more):
    return reverse(page, args=[match.secret, ids(match.round.stage.event)[NAMES[name]], *more])


def test_an_impossible_score_is_refused_at_the_form_and_kept(match, phone):
    page = phone.post(link(match, 0, "slip-report", 1), {"scores_0": "17", "scores_1": "14"})
    assert page.context["form"].errors.keys() == {"scores_0"}
    assert 'value="17"' in page.text
    assert not Report.objects.exists()


def test_a_private_olympiad_shows_its_match_and_nothing_else(match, phone, owner):
    Olympiad.objects.update(public=False, short_names=True)
    results.save_game(owner, match, 1, EnteredResult(record=FIVE_THREE.format(*NAMES[:2])))
    paths = [link(match, 0, page, 1) for page in ("slip-report", "slip-sheet")]
    for path in (reverse("slip", args=[match.secret]), link(match, 0), *paths):
        page = phone.get(path)
        assert "Ben O." in page.text
        for hidden in ("Lovelace", "Okafor", "Cy T", "Club night", "/events/", "/olympiads/"):
            assert hidden not in page.text, path
        assert page["Referrer-Policy"] == "same-origin"
        assert "no-store" in page["Cache-Control"]


def test_the_score_sheet_makes_a_report_and_saves_nothing(match, phone):
    sheet = link(match, 1, "slip-sheet", 1)
    assert sheet in phone.get(link(match, 1)).text
    assert phone.post(sheet, {"play": "nonsense"}).context["refusal"]
    page = phone.post(sheet, {"play": MOVES}, follow=True)
    assert "Ben Okafor reports, with the game" in page.text
    assert Report.objects.get().result["scores"] == ["5", "3"]
    assert not Game.objects.exists()


def test_a_closed_round_and_an_unknown_code_say_what_to_do(match, phone):
    for secret in ("unknown", "%00", "x" * 500):
        page = phone.get(f"/slip/{secret}/")
        assert (page.status_code, "Ask at the desk" in page.text) == (404, True)
    Round.objects.update(closed=True)
    page = phone.post(link(match, 0, "slip-report", 1), {"scores_0": "16", "scores_1": "14"})
    assert (page.status_code, "Ada" in page.text) == (403, False)
    assert "Reports from phones are stopped" in page.text and "go to the desk" in page.text
    assert "Your report was not sent" in page.text
    assert page.context["entered"] == [("Scores, seat 1", "16"), ("Scores, seat 2", "14")]
    assert phone.get(link(match, 0), headers={"HX-Request": "true"})["HX-Refresh"] == "true"
    assert not Report.objects.exists()


def test_bad_input_changes_nothing(match, phone):
    huge = 10**30
    play(match, 16, 14)
    for path, data in (
        (link(match, 0, "slip-confirm"), {"report": huge}),
        (link(match, 0, "slip-confirm"), {"report": "\0"}),
        (link(match, 0, "slip-dispute", huge), {}),
        (link(match, 0, "slip-dispute", 1), {"revision": "-1"}),
        (link(match, 2, "slip-dispute", 1), {"revision": "1"}),
        (link(match, 0, "slip-report", 0), {}),
        (reverse("slip-report", args=[match.secret, huge, 1]), {}),
    ):
        assert 'role="alert"' in phone.post(path, data, follow=True).text, path
    assert (Report.objects.count(), Game.objects.get().revision) == (0, 1)


def test_the_secret_is_in_no_public_page_or_api_response(match, phone):
    event, round_ = match.round.stage.event, match.round_id
    phone.post(link(match, 0, "slip-report", 1), {"scores_0": "16", "scores_1": "14"})
    public = [f"matches/{match.pk}/", f"rounds/{round_}/", f"events/{event.pk}/projector/"]
    public += [f"olympiads/{event.olympiad_id}/where/?name=ada", f"events/{event.pk}/"]
    for path in public:
        for page in (phone.get(f"/{path}"), phone.get(f"/api/v1/{path}")):
            assert (page.status_code, match.secret in page.text) == (200, False), path
    assert phone.get(reverse("print-slips", args=[round_])).status_code == 302
    assert phone.get(f"/api/v1/rounds/{round_}/slips/").status_code == 401


def report(phone, match, name, *values):
    url = link(match, name, "slip-report", 1)
    typed = {f"scores_{seat}": value for seat, value in enumerate(values)}
    return phone.post(url, typed, follow=True)


def test_a_dispute_is_withdrawn_on_the_page_and_no_message_stays(match, phone):
    report(phone, match, 0, 16, 14)
    page = report(phone, match, 1, 14, 16).text
    above, live = page.split('id="live"')
    assert ("arbiter" in above, "The arbiter will decide" in live) == (False, True)
    refused = phone.post(link(match, 1, "slip-confirm"), {"report": 0}, follow=True).text
    assert refused.count("no such report") == 1
    assert re.search(r'role="alert"\s+data-until-change>This table has no such report', refused)

    withdraw = link(match, 1, "slip-withdraw", 1)
    assert withdraw in live
    page = phone.post(withdraw, follow=True).text
    assert ("That is right" in page, "will decide" in page) == (True, False)


def test_the_phone_and_the_desk_show_that_one_phone_reported_and_confirmed(match, phone, web):
    report(phone, match, 0, 16, 14)
    assert "on one phone" in report(phone, match, 1, 16, 14).text
    report(Client(), match, 1, 14, 16)
    assert "on one phone" in web.get(reverse("desk", args=[match.round.stage.event_id])).text


def test_if_a_second_phone_is_required_only_another_phone_can_confirm(match, phone):
    Event.objects.update(second_phone=True)
    report(phone, match, 0, 16, 14)
    page = phone.get(link(match, 1)).text
    assert ("That is right" in page, "on another phone" in page) == (False, True)
    confirmation = link(match, 1, "slip-confirm"), {"report": Report.objects.get().pk}
    phone.post(*confirmation)
    assert not Game.objects.exists()
    other = Client()
    assert "That is right" in other.get(link(match, 1)).text
    other.post(*confirmation)
    assert not Game.objects.get().same_phone


def test_the_desk_attaches_a_record_that_came_after_the_score(match, phone, web):
    play(match, 5, 3)
    sheet = link(match, 0, "slip-sheet", 1)
    assert sheet in phone.get(link(match, 0)).text
    assert "waits for the arbiter" in phone.post(sheet, {"play": MOVES}, follow=True).text
    assert "Attach the record" in web.get(reverse("desk", args=[match.round.stage.event_id])).text
    web.post(reverse("accept-report", args=[Report.objects.get().pk]))
    assert "d1-c1:1" in Game.objects.get().record


def test_a_game_sent_to_a_closed_round_is_shown_again_without_javascript(match, phone):
    Round.objects.update(closed=True)
    page = phone.post(link(match, 0, "slip-sheet", 1), {"play": MOVES, "game": "7"})
    assert (page.status_code, "d1-c1:1" in page.text) == (403, True)
    assert "sent-7" not in page.cookies


def test_a_page_opened_for_another_pair_changes_nothing(match, phone):
    form = link(match, 0, "slip-report", 1)
    seating = phone.get(form).context["form"]["seating"].value()
    match.seats.filter(position=1).delete()
    Seat.objects.filter(entry=ids(match.round.stage.event)[NAMES[3]]).update(match=match)
    page = phone.post(form, {"scores_0": 16, "scores_1": 14, "seating": seating})
    assert ("Nothing was saved" in page.text, Report.objects.exists()) == (True, False)

    report(phone, match, 3, 2, 9)
    assert 'name="seating"' in phone.get(link(match, 0)).text
    stale = {"report": Report.objects.get().pk, "revision": 0, "seating": seating}
    for url in (link(match, 0, "slip-confirm"), link(match, 0, "slip-dispute", 1)):
        assert "Nothing was saved" in phone.post(url, stale, follow=True).text
    assert (Report.objects.count(), Game.objects.count()) == (1, 0)
