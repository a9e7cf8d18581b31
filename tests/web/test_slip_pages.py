"""The pages behind a slip's QR code."""

import pytest
from django.test import Client
from django.urls import reverse

from tests.support.events import FIVE_THREE, ids, make_event, play, seat
from tournaments.models import Game, Olympiad, Round
from tournaments.models.reports import Report
from tournaments.rules.slips import Slip
from tournaments.services import results

NAMES = ["Ada Lovelace", "Ben Okafor", "Cy Twombly", "Di Nielsen"]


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
    results.save_game(owner, match, 1, Slip(record=FIVE_THREE.format(*NAMES[:2])))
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
    page = phone.post(sheet, {"play": FIVE_THREE[FIVE_THREE.index("[Board") :]}, follow=True)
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


def test_the_secret_is_on_no_public_page_or_answer(match, phone):
    event, round_ = match.round.stage.event, match.round_id
    phone.post(link(match, 0, "slip-report", 1), {"scores_0": "16", "scores_1": "14"})
    public = [f"matches/{match.pk}/", f"rounds/{round_}/", f"events/{event.pk}/projector/"]
    public += [f"olympiads/{event.olympiad_id}/where/?name=ada", f"events/{event.pk}/"]
    for path in public:
        for page in (phone.get(f"/{path}"), phone.get(f"/api/v1/{path}")):
            assert (page.status_code, match.secret in page.text) == (200, False), path
    assert phone.get(reverse("print-slips", args=[round_])).status_code == 302
    assert phone.get(f"/api/v1/rounds/{round_}/slips/").status_code == 401
