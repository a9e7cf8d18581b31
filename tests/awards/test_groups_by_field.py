"""Groups whose members have certain values in a custom field."""

import pytest
from django.test import Client
from rest_framework.test import APIClient

from tests.support.awards import (
    juniors,
    person,
    podium,
    ranked_event,
    set_birth_dates,
    totals,
    winter_games,
)
from tournaments.awards.queries.groups import members_of, undated, who_belongs, without_value
from tournaments.awards.services import groups, titles
from tournaments.core.log import log_lines
from tournaments.events.services import olympiads
from tournaments.models import Olympiad
from tournaments.models.awards import Group
from tournaments.models.custom_fields import CustomField


@pytest.fixture
def olympiad(owner):
    return winter_games(owner)


@pytest.fixture
def event(olympiad):
    return ranked_event(olympiad, ["Ada", "Ben", "Cy", "Di", "Eve"])


@pytest.fixture
def house(olympiad, event):
    field = olympiad.custom_fields.create(name="House")
    for name, text in {"Ada": "Oak", "Ben": "ERABLE", "Cy": "Elm", "Di": "érable"}.items():
        field.values.create(participant=person(olympiad, name), text=text)
    return field


@pytest.fixture
def maples(owner, olympiad, house):
    return groups.create_group(owner, olympiad, name="Maples", field=house, field_values=["Érable"])


def names(people):
    return sorted(map(str, people))


def test_medals_and_titles_go_to_those_with_one_of_the_values(owner, olympiad, event, maples):
    title = titles.create_title(owner, olympiad, name="Best maple", group=maples.pk)
    assert podium(event, maples) == [("gold", "Ben"), ("silver", "Di")]
    assert [name for _rank, name, _total in totals(title)] == ["Ben", "Di"]
    groups.change_group(owner, maples, 1, field_values=["Érable", " elm ", "", "elm"])
    assert podium(event, maples) == [("gold", "Ben"), ("silver", "Cy"), ("bronze", "Di")]
    assert [name for _rank, name, _total in totals(title)] == ["Ben", "Cy", "Di"]
    assert log_lines(olympiad.changes.all())[0].after == "field values: Érable, elm"


def test_a_member_meets_the_other_conditions_too(olympiad, house, django_assert_num_queries):
    set_birth_dates(Ben="2015-01-01", Cy="2015-01-01")
    group = juniors(olympiad, field=house, field_values=["érable"])
    with django_assert_num_queries(2):
        assert members_of(group).count() == 1
    assert names(members_of(group)) == ["Ben"]
    assert (names(undated(group)), names(without_value(group))) == (["Di", "Eve"], ["Eve"])
    set_birth_dates(Eve="1980-01-01")
    assert names(without_value(group)) == []
    assert who_belongs(group, True) == "Aged 17 or under on 20 August 2026 · House: érable"


def test_a_private_field_is_shown_only_to_owners(web, api, owner, olympiad, house, maples):
    page = titles.create_title(owner, olympiad, name="Best", group=maples.pk).get_absolute_url()
    assert "House: Érable" in web.get(page).text
    assert api.get(f"/api/v1/groups/{maples.pk}/").json()["field_values"] == ["Érable"]
    shown = Client().get(page).text
    assert "not public" in shown and "House" not in shown and "Érable" not in shown
    (listed,) = APIClient().get(f"/api/v1/olympiads/{olympiad.pk}/groups/").json()["results"]
    assert (listed["field"], listed["field_values"]) == (None, [])
    CustomField.objects.update(public=True)
    assert "House: Érable" in Client().get(page).text
    assert APIClient().get(f"/api/v1/groups/{maples.pk}/").json()["field"] == house.pk


def test_owners_are_told_who_lacks_a_value(web, api, olympiad, event, maples):
    for page in (f"/olympiads/{olympiad.pk}/medals/", f"/events/{event.pk}/medals/"):
        assert "1 person has no value under “House”" in web.get(page).text
        assert "House" not in Client().get(page).text
    assert f"/people/{person(olympiad, 'Eve').pk}/edit/" in web.get(f"/groups/{maples.pk}/").text
    assert "1 without a value" in web.get(f"/olympiads/{olympiad.pk}/groups/").text
    (lacking,) = api.get(f"/api/v1/groups/{maples.pk}/without-value/").json()["results"]
    assert lacking["name"] == "Eve"


def test_the_api_refuses_bad_fields_and_values(api, owner, olympiad, house, maples):
    year = olympiad.custom_fields.create(name="Year", kind="choice", options=["5", "6"])
    foreign = winter_games(owner).custom_fields.create(name="Other")
    url = f"/api/v1/groups/{maples.pk}/"
    for body, why in [
        ({"field": foreign.pk, "field_values": ["x"]}, "does not belong here"),
        ({"field": year.pk}, "at least one value"),
        ({"field": year.pk, "field_values": ["7"]}, "not in the list of Year"),
        ({"field": None, "field_values": ["Oak"]}, "Choose the field"),
        ({"field": None}, "Give an age limit or a field"),
        ({"field_values": ["x" * 121]}, "up to 120 characters"),
    ]:
        assert why in api.patch(url, {"revision": 1, **body}).json()["detail"]
    assert Group.objects.values_list("field", "revision").get() == (house.pk, 1)
    cleared = api.patch(url, {"revision": 1, "field": None, "hand_picked": True}).json()
    assert (cleared["field"], cleared["field_values"]) == (None, [])


def test_the_form_takes_ticks_for_a_choice_and_lines_for_text(web, olympiad):
    url = f"/olympiads/{olympiad.pk}/groups/"
    assert 'name="field"' not in web.get(url).text
    house = olympiad.custom_fields.create(name="House")
    year = olympiad.custom_fields.create(name="Year", kind="choice", options=["5", "6", "7"])
    typed = {"name": "Lower", house.key: "Oak\r\nElm, old", year.key: ["5", "6"]}
    refused = web.post(url, typed | {"field": year.pk, year.key: []}).text
    assert "at least one value of Year" in refused and "Elm, old" in refused
    web.post(url, typed | {"field": year.pk})
    group = Group.objects.get()
    assert (group.field, group.field_values) == (year, ["5", "6"])
    CustomField.objects.filter(pk=year.pk).update(options=["6", "7"])
    assert (
        web.get(group.get_absolute_url()).context["form"][year.key].as_widget().count("checked")
        == 2
    )
    web.post(group.get_absolute_url(), typed | {"field": house.pk, "revision": 1})
    assert Group.objects.get().field_values == ["Oak", "Elm, old"]


def test_an_olympiad_with_such_a_group_can_be_deleted(owner, olympiad, maples):
    olympiads.delete_olympiad(owner, olympiad)
    assert not Olympiad.objects.exists()
