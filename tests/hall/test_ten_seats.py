"""Tables of ten, from the result to paper, spreadsheets and ratings."""

import csv
import io

import pytest
from django.urls import reverse

from tests.files.sheets import upload
from tests.support.events import api_as, ids, make_event, play, scores, seat, table
from tests.support.pages import text
from tournaments.hall.services import reports
from tournaments.models import Event, User
from tournaments.results.services import results
from tournaments.rules.ratings import RatedGame, ratings

NAMES = ["Ada", "Ben", "Cy", "Di", "Eve", "Flo", "Gus", "Hal", "Ivy", "Jo"]


def at_one_table(owner, **settings):
    usual = {"format": "swiss", "table_size": 10, "games_per_match": 1}
    event = make_event(owner, NAMES, **usual | settings)
    return event, seat(event, NAMES)[0]


def import_results(api, event, content):
    response = upload(api, f"events/{event.pk}/results", content)
    assert response.status_code < 300, response.json()


def test_the_api_takes_ten_scores_and_refuses_eleven(api, owner):
    url = f"/api/v1/matches/{at_one_table(owner)[1].pk}/games/1/"
    assert api.put(url, {"scores": list(range(11))}, "json").status_code == 400
    body = {"scores": list(range(10)), "resigned": [False] * 9 + [True]}
    assert api.put(url, body, "json").json()["places"] == [9, 8, 7, 6, 5, 4, 3, 2, 1, 10]


def test_the_ninth_place_breaks_a_tie_and_is_exported(api, owner):
    event, match = at_one_table(owner, tiebreaks=["placings"])
    play(match, *range(10, 0, -1))
    assert [(rank, name) for rank, name, _points in table(event)] == list(enumerate(NAMES, 1))
    file = api.get(f"/api/v1/events/{event.pk}/standings/export/").content.decode("utf-8-sig")
    placings = {row["Name"]: row["Placings"] for row in csv.DictReader(io.StringIO(file))}
    assert (placings["Ada"], placings["Ivy"]) == ("1-0-0-0-0-0-0-0-0-0", "0-0-0-0-0-0-0-0-1-0")


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
@pytest.mark.parametrize("table_size", [4, 10])  # a larger table can be seated by hand
def test_exported_results_import(api, owner, kind, table_size):
    (played, match), (blank, other) = (at_one_table(owner, table_size=table_size) for _ in (1, 2))
    results.set_absent(owner, match, [ids(played)["Ivy"]])
    play(match, 1, 2, 3, 4, 5, 6, 7, 8, None, 9.5)
    import_results(
        api, blank, api.get(f"/api/v1/events/{played.pk}/results/export/?type={kind}").content
    )
    scores = api.get(f"/api/v1/matches/{other.pk}/games/1/").json()["scores"]
    assert scores == [1, 2, 3, 4, 5, 6, 7, 8, None, 9.5]


def test_columns_may_be_lettered_up_to_j(api, owner):
    event, match = at_one_table(owner)
    header = [f"{stem} {letter}" for stem in ("Player", "Score") for letter in "ABCDEFGHIJ"]
    line = [*reversed(NAMES), *map(str, range(10))]
    import_results(api, event, f"{','.join(header)}\n{','.join(line)}\n".encode())
    assert api.get(f"/api/v1/matches/{match.pk}/games/1/").json()["scores"] == [*range(9, -1, -1)]


def test_a_slip_has_a_row_for_each_player_and_three_games_across(web, owner):
    _event, match = at_one_table(owner, games_per_match=4)
    page = text(web.get(reverse("print-slips", args=[match.round_id])))
    assert "Player Game 1 Game 2 Game 3 Signed" in page and "Player Game 4 Signed" in page
    assert "1. Ada moves first 2. Ben moves first 3. Cy moves first 4. Di 5. Eve" in page
    assert "3. Cy 4. Di moves first 5. Eve" in page and page.count("10. Jo") == 2


def test_the_other_printouts_have_every_seat(web, owner):
    event, match = at_one_table(owner)
    play(match, *range(10, 0, -1))
    assert " ".join(NAMES) in text(web.get(reverse("print-tables", args=[match.round_id])))
    assert ", ".join(NAMES[1:]) in text(web.get(reverse("print-names", args=[match.round_id])))
    crosstable = text(web.get(reverse("print-crosstable", args=[event.pk])))
    assert "Ada 1 v2, 3, 4, 5, 6, 7, 8, 9, 10 1" in crosstable


def test_a_final_of_ten_is_awarded_and_archived(api, owner, checked):
    event = make_event(owner, NAMES, format="final", table_size=10, games_per_match=1)
    with checked():
        play(seat(event)[0], *range(10, 0, -1))
    assert api.post(f"/api/v1/events/{event.pk}/medals/award/").status_code < 300
    file = api.get(f"/api/v1/olympiads/{event.olympiad_id}/archive/").content
    other = api_as(User.objects.create_user("other"))
    copy = Event.objects.get(olympiad=upload(other, "olympiads", file).json()["id"])
    assert copy.awarded_at and table(copy) == table(event)
    assert [rank for rank, _name, _points in table(copy)] == list(range(1, 11))


def test_ratings_follow_the_places_at_a_table_of_ten():
    rated = ratings([RatedGame(1, [[person] for person in range(10)], range(1, 11))])
    assert all(rated[person].rating > rated[person + 1].rating for person in range(9))


def test_many_rematches_at_one_table_make_one_warning(api, owner):
    event, match = at_one_table(owner, rounds_planned=2)
    play(match, *range(10))
    warnings = api.post(f"/api/v1/events/{event.pk}/rounds/").json()["warnings"]
    # Ten players make 10 × 9 / 2 pairs.
    assert [text.split(", ")[-1] for text in warnings if "met" in text] == [
        "45 pairs have met before."
    ]


def test_every_seat_of_ten_can_report_twice(owner):
    match = at_one_table(owner)[1]
    for number, entry in enumerate([*match.seats.values_list("entry", flat=True)] * 2):
        reports.report_game(match.secret, entry, 1, scores(number, *range(9)))
    assert match.reports.count() == 20
