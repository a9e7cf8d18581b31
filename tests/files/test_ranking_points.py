"""An imported ranking's points, and those who did not finish."""

from fractions import Fraction

import pytest

from tests.files.sheets import causes, upload
from tests.support.events import ids, make_event, table
from tournaments.awards.queries.medals import medal_list
from tournaments.awards.queries.titles import main_title, ranking_of
from tournaments.standings.queries.standings import order_of


@pytest.fixture
def event(owner):
    return make_event(owner, 0)


@pytest.fixture
def rank(api, event):
    def send(file):
        response = upload(api, f"events/{event.pk}/ranking", file)
        event.refresh_from_db()
        return response

    return send


def medals(event):
    return [(one.medal, one.name) for one in medal_list(event.olympiad)]


def totals(event):
    names = {one.pk: str(one) for one in event.olympiad.participants.all()}
    return {names[p.participant]: p.total for p in ranking_of(main_title(event.olympiad)).places}


def test_those_level_on_points_share_a_position_but_not_a_medal(web, rank, event):
    rank("Place,Name,Pts\n1,Ada,4½\n2,Ben,4.5/5\n3,Cy,3\n4,Di,0")
    assert table(event) == [(1, "Ada", 4.5), (2, "Ben", 4.5), (3, "Cy", 3), (4, "Di", 0)]
    assert [one.position for one in order_of(event)] == [Fraction(3, 2), Fraction(3, 2), 3, 4]
    assert medals(event) == [("gold", "Ada"), ("silver", "Ben"), ("bronze", "Cy")]
    assert totals(event)["Ada"] == totals(event)["Ben"] > totals(event)["Cy"]
    assert '<td class="number points">3</td>' in web.get(f"/events/{event.pk}/").text


def test_a_blank_place_is_level_with_the_line_above_only_on_the_same_points(rank, event):
    assert "other points" in causes(rank("Place,Name,Points\n1,Ada,3\n,Ben,2"))[0]
    rank("Place,Name,Points\n1,Ada,3\n,Ben,3\n3,Cy,1")
    assert [row[0] for row in table(event)] == [1, 1, 3]


def test_without_places_the_points_must_be_in_order(rank, event):
    assert "sort the lines" in rank("Name,Points\nAda,1\nBen,2").json()["detail"]
    rank("Name,Points\nAda,2\nBen,2\nCy,1")
    assert [row[0] for row in table(event)] == [1, 1, 3]


def test_points_that_are_not_numbers_are_left_out_with_a_warning(rank, event):
    [warning] = rank("Place,Name,Score\n1,Ada,3\n2,Ben,3-1").json()["warnings"]
    assert "line 3" in warning and table(event) == [(1, "Ada", 0), (2, "Ben", 0)]


@pytest.mark.parametrize(
    "file",
    [
        "Place,Name\nDQ,Zed\n2,Ada\n3,Ben\nDNF,Cy\nDNS,Di",
        "Place,Name,Status\n1,Zed,Disqualified\n2,Ada,\n3,Ben,\n,Cy,Withdrawn\n,Di,No show",
        "Place,Name\n1,Ada\n2,Ben\n-,Cy (withdrawn)\n-,Zed (DSQ)",
    ],
)
def test_those_who_did_not_finish_count_in_the_field_and_win_nothing(rank, event, file):
    rank(file)
    assert [row[:2] for row in table(event)] == [(1, "Ada"), (2, "Ben"), (3, "Cy"), (4, "Zed")]
    assert medals(event) == [("gold", "Ada"), ("silver", "Ben")]
    flags = [(one.withdrawn, one.disqualified) for one in order_of(event)]
    assert flags == [(False, False), (False, False), (True, False), (True, True)]
    assert not totals(event).get("Cy") and not totals(event).get("Zed") and totals(event)["Ben"]


def test_our_own_standings_import_with_their_notes(api, owner, rank, event):
    rank("Place,Name,Points,Status\n1,Ada,3,\n2,Ben,2,withdrawn\n3,Cy,2,\nDNF,Di,,\nDQ,Zed,4,")
    file = api.get(f"/api/v1/events/{event.pk}/standings/export/").content
    copy = make_event(owner, 0, event.olympiad, name="Copy")
    upload(api, f"events/{copy.pk}/ranking", file)
    copy.refresh_from_db()
    assert [one[1:] for one in order_of(copy)] == [one[1:] for one in order_of(event)]


def test_a_corrected_ranking_drops_whoever_is_no_longer_in_it(api, owner):
    event = make_event(owner, ["Never came"])
    upload(api, f"events/{event.pk}/ranking", "Place,Name\n1,Wrong\n2,Ada\nDQ,Ben")
    upload(api, f"events/{event.pk}/ranking", "Place,Name\n1,Ada\n2,Ben")
    assert sorted(ids(event)) == ["Ada", "Ben", "Never came"]
    assert table(event) == [(1, "Ada", 0), (2, "Ben", 0)]
    assert medals(event) == [("gold", "Ada"), ("silver", "Ben")]


def test_entrants_who_are_not_in_the_ranking_are_named(api, owner):
    event = make_event(owner, ["Ada", "Ben", "Cy"])
    [warning] = upload(api, f"events/{event.pk}/ranking", "1 Ada\n2 Zed").json()["warnings"]
    assert "not in the file: Ben, Cy." in warning
