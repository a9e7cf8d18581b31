from datetime import date

from django.utils import timezone

from tests.support.events import api_as, appoint, make_event, play, seat, table
from tournaments.core.log import log_lines
from tournaments.models import Event, Participant, Person
from tournaments.models.awards import Group, Pick, Title, TitlePlace
from tournaments.people.services import merging, people


def merge(api, kept, other):
    return api.post(f"/api/v1/people/{kept.pk}/merge/", {"other": other.pk})


def test_a_merge_moves_everything_to_the_person_who_is_kept(api, owner, olympiad, secret, who):
    first = make_event(owner, ["John Smith", "Ben"], olympiad)
    second = make_event(owner, ["Jon Smith", "Ben"], olympiad)
    earlier = make_event(owner, ["Jon Smith", "Ben"], secret)
    play(seat(second, ["Jon Smith", "Ben"])[0], 3, 1)
    john, jon = who("John Smith"), who("Jon Smith")
    people.change_person(owner, john, 1, country="Wales")
    people.change_person(owner, jon, 1, country="Peru", club="Leeds", born=date(2000, 1, 2))
    Pick.objects.create(group=Group.objects.create(olympiad=olympiad), participant=jon)
    title = Title.objects.create(olympiad=olympiad)
    TitlePlace.objects.create(title=title, participant=jon, rank=1, total=100)
    Event.objects.filter(pk=second.pk).update(awarded_at=timezone.now())

    kept = merge(api, john, jon).json()

    assert (kept["country"], kept["club"], kept["born"]) == ("Wales", "Leeds", "2000-01-02")
    assert kept["events"] == [first.pk, second.pk]
    assert table(second)[0] == (1, "John Smith", 1)
    assert table(earlier)[0][1] == "John Smith"
    assert Pick.objects.get().participant == TitlePlace.objects.get().participant == john
    assert (Person.objects.count(), Participant.objects.count()) == (2, 4)
    assert not any("removed" in line.text for line in log_lines(olympiad.changes.all()))
    assert merge(api, john, jon).status_code == 400


def test_merging_two_people_in_one_event_is_refused_and_names_the_event(api, owner, olympiad, who):
    make_event(owner, ["John Smith", "Jon Smith"], olympiad, name="Go")
    refused = merge(api, who("John Smith"), who("Jon Smith"))
    assert "both entered in Go" in refused.json()["detail"]
    assert merge(api, who("Jon Smith"), who("Jon Smith")).status_code == 400
    assert Person.objects.count() == 2


def test_a_co_owner_is_not_told_which_private_event_blocks_a_merge(owner, olympiad, secret):
    make_event(owner, ["John Smith", "Jon Smith"], secret, name="Hush")
    pair = [people.add_person(owner, olympiad, name) for name in ("John Smith", "Jon Smith")]
    refused = merge(api_as(appoint(olympiad, "owner")), *pair)
    assert refused.status_code == 400
    assert "Hush" not in refused.text and "Hidden" not in refused.text
    assert merge(api_as(appoint(olympiad, "arbiter")), *pair).status_code == 403


def test_the_page_merges_with_a_person_from_another_olympiad(web, owner, olympiad, secret, who):
    old = people.add_person(owner, secret, "Ada Lovelace")
    new = people.add_person(owner, olympiad, "Lovelace, Ada")
    assert "another order" in web.get(f"/olympiads/{olympiad.pk}/people/duplicates/").text
    assert f"?other={old.pk}" in web.get(f"/people/{new.pk}/merge/?q=ada").text
    assert "Hidden retreat" in web.get(f"/people/{new.pk}/merge/?other={old.pk}").text
    web.post(f"/people/{new.pk}/merge/", {"other": old.pk, "keep": old.pk})
    assert who("Ada Lovelace").person == old.person


def test_people_marked_as_different_stay_so_after_a_merge(api, owner, olympiad):
    names = ("John Smith", "Joan Smith", "Smith, John")
    john, joan, swapped = (people.add_person(owner, olympiad, name) for name in names)
    for one in (john, swapped):
        assert (
            api.post(f"/api/v1/people/{one.pk}/tell-apart/", {"other": joan.pk}).status_code == 204
        )
    url = f"/api/v1/olympiads/{olympiad.pk}/people/duplicates/"
    assert [pair["likeness"] for pair in api.get(url).json()["results"]] == ["swapped"]
    merging.merge_people(owner, john, swapped)
    assert api.get(url).json()["count"] == 0
