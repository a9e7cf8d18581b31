from datetime import date

from django.contrib.auth.models import AnonymousUser
from django.utils import timezone

from tests.support.awards import ranked_event, totals
from tests.support.events import api_as, appoint, make_event, play, seat, table
from tournaments.awards.queries.titles import main_title
from tournaments.awards.services import awards
from tournaments.core.log import log_lines
from tournaments.models import Event, Participant, Person
from tournaments.models.awards import Group, Pick, Title, TitlePlace
from tournaments.people.services import merging, people
from tournaments.registration import services as registration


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


def test_merging_two_who_played_in_one_event_is_refused_and_names_it(api, owner, olympiad, who):
    seat(make_event(owner, ["John Smith", "Jon Smith"], olympiad, name="Go"))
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
    new = people.add_person(owner, olympiad, "Lovelace Ada")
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


def test_an_awarded_title_lists_a_merged_person_once_and_asks_to_be_reopened(
    api, web, owner, olympiad, who
):
    ranked_event(olympiad, ["Ada", "Ben", "Cy"], "Go")
    ranked_event(olympiad, ["Adda", "Ben"], "Hex")
    awards.award_finished(owner, olympiad)
    awards.award_title(owner, main_title(olympiad))
    page, url = (
        f"/olympiads/{olympiad.pk}/pentamind/",
        f"/api/v1/olympiads/{olympiad.pk}/pentamind/",
    )
    assert "have been merged" not in web.get(page).text
    assert "Reopen it" in web.get(f"/people/{who('Adda').pk}/merge/?other={who('Ada').pk}").text

    (warning,) = merge(api, who("Adda"), who("Ada")).json()["warnings"]

    assert "Pentamind" in warning
    assert totals(olympiad) == [(1, "Adda", 88.89), (3, "Ben", 44.44), (4, "Cy", 0)]
    assert "have been merged" in web.get(page).text
    assert api.get(url).json()["needs_reopening"]
    awards.reopen_title(owner, main_title(olympiad), "Merged")
    awards.award_title(owner, main_title(olympiad))
    assert totals(olympiad)[0] == (1, "Adda", 176.39)  # 100 × 8/9 + 100 × 7/8
    assert not api.get(url).json()["needs_reopening"]


def test_the_kept_persons_custom_values_win_and_gaps_are_filled(owner, olympiad):
    john, jon = (people.add_person(owner, olympiad, name) for name in ("John", "Jon"))
    year, house = (olympiad.custom_fields.create(name=name) for name in ("Year", "House"))
    for one, field, text in ((john, year, "5"), (jon, year, "6"), (jon, house, "Oak")):
        one.custom_values.create(field=field, text=text)
    merging.merge_people(owner, john, jon)
    assert dict(john.custom_values.values_list("field", "text")) == {year.pk: "5", house.pk: "Oak"}


def test_removing_a_merged_persons_registration_removes_only_the_entry(owner, olympiad, who):
    event = make_event(owner, 0, olympiad)
    registration.set_registration(owner, event, 1, open=True)
    registration.register(AnonymousUser(), event, registration.Applicant("Jon Smith"))
    listed = people.add_person(owner, olympiad, "John Smith", club="Leeds")
    merging.merge_people(owner, who("Jon Smith"), listed)
    registration.remove_registrations(owner, event, [event.entries.get().pk])
    assert (event.entries.count(), who("Jon Smith").club) == (0, "Leeds")
