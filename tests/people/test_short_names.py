"""Short names: kept distinct as people are added and removed, or set by an owner."""

import json
import re
from importlib import import_module
from pathlib import Path

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.files.archives import put
from tests.files.sheets import upload
from tests.support.events import FIVE_THREE, api_as, appoint, make_event, play, seat
from tournaments.core.log import log_lines
from tournaments.entries.services import entries, teams
from tournaments.entries.services.entries import NewEntry, enter_people
from tournaments.events.services import olympiads
from tournaments.files.archive.importing import import_archive
from tournaments.files.archive.packing import archive_of
from tournaments.models import Change, Event, Game, Participant, Person, User
from tournaments.people.services import anonymising, merging, people
from tournaments.registration import services as registration
from tournaments.results.services import results
from tournaments.rules.entered_results import EnteredResult

VERSION_1 = Path(__file__).parents[1] / "files" / "version_1.json"


@pytest.fixture
def olympiad(owner):
    return olympiads.create_olympiad(owner, name="School games", short_names=True)


@pytest.fixture
def shown(visitor):
    """Returns an event's names as the public sees them."""

    def names(event):
        rows = visitor.get(f"/api/v1/events/{event.pk}/entries/").json()["results"]
        return [row["name"] for row in rows]

    return names


@pytest.fixture
def choose(api, who):
    def send(name, short_name, **more):
        one = who(name)
        body = {"short_name": short_name, "revision": one.revision, **more}
        return api.put(f"/api/v1/people/{one.pk}/short-name/", body)

    return send


def test_an_entry_in_one_event_lengthens_a_name_in_another(owner, olympiad, secret, visitor):
    chess = make_event(owner, ["Ada Lovelace", "Ben Okri"], olympiad)
    play(seat(chess)[0], 1, 0)
    pages = [
        f"/events/{chess.pk}/",
        f"/api/v1/events/{chess.pk}/standings/",
        f"/olympiads/{olympiad.pk}/medals/",
    ]
    make_event(owner, ["Ada Lister"], secret)
    assert all("Ada L." in visitor.get(page).text for page in pages)
    make_event(owner, ["LEE Ada"], olympiad)
    assert all("Ada Lo." in visitor.get(page).text for page in pages)


def test_every_way_of_entering_gives_a_distinct_short_name(api, owner, olympiad, who, shown):
    event = make_event(owner, ["王小明"], olympiad)
    enter_people(owner, event, [people.add_person(owner, olympiad, "王小红").pk])
    registration.set_registration(owner, event, None, open=True)
    registration.register(owner, event, registration.Applicant("王芳"))
    upload(api, f"events/{event.pk}/entries", "Surname,Given name\n王,伟")
    [pair] = entries.add_entries(owner, event, [NewEntry("", members=["王静", "Ben Okri"])])
    teams.change_team(owner, pair, 1, "", ["王静", "王磊"])
    assert shown(event) == ["王*", "王* (2)", "王* (3)", "王* (4)", "王* (5) & 王* (6)"]


def test_names_follow_a_rename_a_merge_and_a_removal(owner, olympiad, secret, who, shown):
    event = make_event(owner, ["Ada Lovelace", "Ben Okri"], olympiad)
    there = people.add_person(owner, secret, "Ben Okri")
    people.change_person(owner, there, 1, name="Lee, Ada")
    assert shown(event) == ["Ada Lo.", "Ada Le."]
    people.change_person(owner, there, 2, name="Ben Okri")
    assert shown(event) == ["Ada L.", "Ben O."]

    twice = people.add_person(owner, olympiad, "Ada Lavelace")
    assert shown(event) == ["Ada Lo.", "Ben O."]
    merging.merge_people(owner, who("Ada Lovelace"), twice)
    people.remove_person(owner, people.add_person(owner, olympiad, "Ben Owen"))
    assert shown(event) == ["Ada L.", "Ben O."]

    registration.set_registration(owner, event, None, open=True)
    entry, _clashes = registration.register(owner, event, registration.Applicant("Ada Lee"))
    registration.remove_registrations(owner, event, [entry.pk])
    assert shown(event) == ["Ada L.", "Ben O."]


@pytest.mark.parametrize(
    ("file", "name", "short"),
    [
        ("Given name,Surname\nAna,García López", "Ana García López", "Ana G."),
        ("Given name,Surname\nADA,Lovelace (Year 5)", "ADA Lovelace (Year 5)", "ADA L."),
        ("Given name,Surname\n修,欧阳", "欧阳修", "欧阳*"),
        ("Name,First name,Last name\nNguyen An,An,Nguyen", "Nguyen An", "An N."),
        ('Name,Club\n"Lovelace, Ada",Ockham', "Lovelace, Ada", "Ada L."),
    ],
)
@pytest.mark.parametrize("kind", ["events/{0.pk}/entries", "olympiads/{0.olympiad_id}/people"])
def test_an_import_reads_the_surname(api, owner, olympiad, kind, file, name, short):
    path = kind.format(make_event(owner, 0, olympiad))
    assert upload(api, path, file).json()["created"] == 1
    assert list(Participant.objects.values_list("person__name", "short_name")) == [(name, short)]
    assert upload(api, path, file).json()["unchanged"] == 1


def test_a_missing_surname_is_taken_from_a_later_entry(api, owner, olympiad, secret, shown):
    event = make_event(owner, ["Wang Wei", "Nguyen An", "小明 王"], olympiad)
    registration.set_registration(owner, other := make_event(owner, 0, olympiad), None, open=True)
    registration.register(owner, other, registration.Applicant("WANG Wei"))
    assert shown(event)[0] == "Wang W."  # anyone can type anything there

    make_event(owner, ["WANG Wei"], secret)
    file = "Name,Given name,Surname\nNguyen An,An,Nguyen\n,小明,王"
    preview = upload(api, f"olympiads/{olympiad.pk}/people", file, preview=True).json()
    assert [change["after"] for change in preview["changes"]] == ["surname Nguyen", "surname 王"]
    upload(api, f"olympiads/{olympiad.pk}/people", file)
    assert (shown(event), Person.objects.count()) == (["Wei W.", "An N.", "王*"], 3)


def test_an_owner_says_which_part_is_the_surname(api, owner, olympiad, who):
    make_event(owner, ["Wang Wei"], olympiad)
    url = f"/api/v1/people/{who('Wang Wei').pk}/"
    for wrong in ("Li", "Wang Wei"):
        assert list(api.patch(url, {"surname": wrong, "revision": 1}).json()["fields"]) == [
            "surname"
        ]
    saved = api.patch(url, {"surname": "Wang", "revision": 1}).json()
    assert (saved["given_name"], saved["short_name"]) == ("Wei", "Wei W.")
    assert api.patch(url, {"name": "Wang Wen", "revision": 2}).json()["short_name"] == "Wen W."
    saved = api.patch(url, {"name": "Ada King", "revision": 3}).json()
    assert (saved["surname"], saved["short_name"]) == ("", "Ada K.")


def test_doubtful_short_names_are_listed_first(api, owner, olympiad, choose):
    make_event(owner, ["Ada Li", "Ada Lu", "Ben", "Nguyen Van An", "Zoe Smith"], olympiad)
    url = f"/api/v1/olympiads/{olympiad.pk}/people/short-names/"
    assert [(row["short_name"], row["doubt"]) for row in api.get(url).json()["results"]] == [
        ("Nguyen A.", "surname"),
        ("Ben", "whole"),
        ("Ada L. (2)", "numbered"),
        ("Ada L.", None),
        ("Zoe S.", None),
    ]
    choose("Nguyen Van An", "An N.")
    [row] = api.get(url, {"q": "nguyen"}).json()["results"]
    assert (row["short_name"], row["chosen"], row["doubt"]) == ("An N.", True, None)
    assert api_as(appoint(olympiad, "arbiter")).get(url).status_code == 403


def test_a_chosen_name_stays_until_it_is_emptied(owner, olympiad, who, choose, shown):
    event = make_event(owner, ["Adelaide Lovelace", "Ben Okri"], olympiad)
    assert choose("Adelaide Lovelace", " Ada  L. ").json()["short_name"] == "Ada L."
    entries.add_entries(owner, event, [NewEntry("Ada Lee")])
    people.change_person(owner, who("Adelaide Lovelace"), 2, name="Adelaide King")
    assert shown(event) == ["Ada L.", "Ben O.", "Ada Le."]
    assert choose("Adelaide King", "").json()["short_name"] == "Adelaide K."
    lines = [line.text for line in log_lines(olympiad.changes.all()) if "short name" in line.text]
    assert lines == [
        "Reset the short name of Adelaide King to automatic.",
        "Chose the short name of Adelaide King.",
    ]
    assert "Ada" not in str(list(Change.objects.values()))


def test_a_bad_choice_is_refused(owner, olympiad, choose, shown):
    event = make_event(owner, ["Ada Lovelace", "Ben Okri"], olympiad)
    assert "short name of Ada Lovelace" in choose("Ben Okri", "ada l").json()["detail"]
    for bad in ("x" * 121, "."):
        assert list(choose("Ben Okri", bad).json()["fields"]) == ["short_name"]
    stale = choose("Ben Okri", "Benny", revision=7)
    assert (stale.status_code, stale.json()["current"]["short_name"]) == (409, "Ben O.")
    assert shown(event) == ["Ada L.", "Ben O."]


def form_on(page):
    boxes = re.findall(r'<input type="(?:text|hidden)" name="([\w-]+)" value="([^"]*)"', page.text)
    return dict(boxes) | {"listed": [value for name, value in boxes if name == "listed"]}


def test_the_page_saves_what_was_typed_and_nothing_else(web, owner, olympiad, who, shown):
    event = make_event(owner, ["Ada Li", "Ada Lu", "Ben", "Cy Young"], olympiad)
    li, lu, ben = (who(name).pk for name in ("Ada Li", "Ada Lu", "Ben"))
    url = f"/olympiads/{olympiad.pk}/people/short-names/"
    assert "2 short names are doubtful" in web.get(f"/olympiads/{olympiad.pk}/people/").text
    form = form_on(web.get(url)) | {f"{li}-short_name": "Ada L. (2)", f"{ben}-right": "on"}
    entries.add_entries(owner, event, [NewEntry("Cy Yates")])

    refused = web.post(url, form)
    assert "is the short name of Ada Lu" in refused.text
    assert form_on(refused)[f"{li}-short_name"] == "Ada L. (2)"
    assert not Participant.objects.filter(short_name_chosen=True).exists()

    saved = web.post(url, form | {f"{lu}-short_name": "Ada L."}, follow=True)
    assert "3 short names are saved" in saved.text and "doubtful" not in saved.text
    assert shown(event) == ["Ada L. (2)", "Ada L.", "Ben", "Cy Yo.", "Cy Ya."]


def test_a_stale_page_says_so_and_can_be_saved_again(web, owner, olympiad, who, choose, shown):
    event = make_event(owner, ["Ada Li"], olympiad)
    url = f"/olympiads/{olympiad.pk}/people/short-names/"
    form = form_on(web.get(url)) | {f"{who('Ada Li').pk}-short_name": "Addie"}
    choose("Ada Li", "Ada the Great")
    refused = web.post(url, form)
    assert "now “Ada the Great”" in refused.text and shown(event) == ["Ada the Great"]
    web.post(url, form_on(refused))
    assert shown(event) == ["Addie"]


def test_a_merge_keeps_a_chosen_name_and_anonymising_removes_it(
    api, owner, olympiad, who, choose, shown
):
    event = make_event(owner, ["Ada Lovelace (Year 5)", "Ben Okri"], olympiad)
    people.add_person(owner, olympiad, "Ada Lovelase")
    choose("Ada Lovelase", "Countess")
    merging.merge_people(owner, who("Ada Lovelace (Year 5)"), who("Ada Lovelase"))
    assert shown(event) == ["Countess", "Ben O."]

    seat(event)
    for entry, reason in zip(
        event.entries.order_by("id"), ["Countess of Year 5", "Pushed Ada Lovelace"], strict=True
    ):
        api.post(f"/api/v1/entries/{entry.pk}/penalties/", {"points": 1, "reason": reason})
    anonymising.anonymise(owner, who("Ada Lovelace (Year 5)"))
    assert shown(event) == ["Anonymous (1)", "Ben O."]
    assert sorted(event.stages.get().penalties.values_list("reason", flat=True)) == [
        "Anonymous (1) of Year 5",
        "Pushed Anonymous (1)",
    ]
    assert choose("Anonymous (1)", "Countess").status_code == 400


def test_a_team_name_with_a_surname_is_replaced_by_short_names(owner, olympiad, visitor, shown):
    event = make_event(owner, 0, olympiad)
    pairs = {"Lovelace/Okri": ["Ada Lovelace", "Ben Okri"], "Lions": ["Cy Li", "Di Young"]}
    entries.add_entries(owner, event, [NewEntry(n, members=m) for n, m in pairs.items()])
    play(seat(event)[0], 1, 0)
    assert shown(event) == ["Ada L. & Ben O.", "Lions"]
    medals = f"/api/v1/olympiads/{olympiad.pk}/medals/"
    assert "Lovelace/Okri" in api_as(owner).get(medals).text
    assert "Lions" in visitor.get(medals).text and "Okri" not in visitor.get(medals).text


def test_a_visitors_search_looks_only_at_what_is_shown(owner, olympiad, visitor, choose):
    event = make_event(owner, ["王小明", "LOVELACE Ada (Year 5)", "Benjamin Okri"], olympiad)
    entries.add_entries(owner, event, [NewEntry("The Youngs", members=["Cy Young", "Di Young"])])
    choose("Benjamin Okri", "Benny")

    def found(words):
        page = visitor.get(f"/olympiads/{olympiad.pk}/where/", {"name": words})
        return [one.name for one in page.context["listed"]]

    assert [found(words) for words in ("王", "ada", "benny")] == [["王*"], ["Ada L."], ["Benny"]]
    assert not any(map(found, ("小明", "lovelace", "year", "benjamin", "young")))


def test_the_migration_gives_existing_people_short_names(owner, olympiad, shown):
    event = make_event(owner, ["Lovelace, Ada", "Ada Lee", "王小明"], olympiad)
    Participant.objects.update(short_name="")
    Person.objects.update(given_name="", surname="")
    assert shown(event) == ["Ada L.", "Ada L.", "王*"]  # the fallback hides surnames too
    import_module("tournaments.migrations.0005_short_names").shorten_names(apps, None)
    assert shown(event) == ["Ada Lo.", "Ada Le.", "王*"]
    assert Person.objects.get(surname="Lovelace").given_name == "Ada"


def test_an_archive_keeps_choices_and_surnames(owner, olympiad, who, choose, shown):
    make_event(owner, ["Wang Wei", "Ada Lovelace", "Ada Lee"], olympiad)
    people.change_person(owner, who("Wang Wei"), 1, surname="Wang")
    choose("Ada Lee", "Addie")
    file = archive_of(owner, olympiad).content
    people.change_person(owner, who("Wang Wei"), 2, surname="")
    for importer in (User.objects.create_user("otto"), owner):
        copy = import_archive(importer, file, again=True)
        assert shown(copy.events.get()) == ["Wei W.", "Ada Lo.", "Addie"]
    assert shown(olympiad.events.get())[0] == "Wei W."


def test_an_archive_without_short_names_gets_them(owner):
    document = json.loads(VERSION_1.read_bytes())
    put(put(document, "people", "name", "Lovelace, Ada"), "people", "name", "LEE Ada", row=1)
    olympiad = import_archive(owner, json.dumps(document).encode())
    shorts = olympiad.participants.order_by("person_id").values_list("short_name", flat=True)
    assert list(shorts)[:2] == ["Ada Lo.", "Ada Le."] and all(shorts)


def test_anonymising_finds_a_bracketed_name_and_another_tables_tag(owner, olympiad, who):
    names = ["Ada King (Byron)", "Ben Okri", "Cy Young", "Di Li"]
    event = make_event(owner, names, olympiad, game="battle-sheep")
    theirs, other = seat(event, names[:2], names[2:])
    for match, comment in ((theirs, "{Byron wins}"), (other, "")):
        record = FIVE_THREE.format("Ada King", "Ben Okri") + comment
        results.save_game(owner, match, 1, EnteredResult(record=record))
    anonymising.anonymise(owner, who(names[0]))
    records = " ".join(Game.objects.values_list("record", flat=True))
    assert (records.count("Anonymous (1)"), re.findall("Ada|King|Byron", records)) == (3, [])


def test_query_count_does_not_grow_with_the_number_of_people(web, owner, olympiad):
    counts = []
    for size in (2, 30):
        event = make_event(owner, [f"Jo{size} S{'a' * n}" for n in range(size)], olympiad)
        with CaptureQueriesContext(connection) as queries:
            entries.add_entries(owner, event, [NewEntry(f"Jo{size} Smith")])
            web.get(f"/olympiads/{olympiad.pk}/people/short-names/")
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_the_players_page_warns_of_doubtful_names(owner, web, olympiad):
    event = make_event(owner, ["Wang Wei", "Ada Lovelace"], olympiad)
    assert "1 short name is doubtful" in web.get(f"/events/{event.pk}/players/").text


def test_a_lengthened_short_name_is_found_by_its_old_form(owner, client, olympiad):
    make_event(owner, ["Amelia Thorne", "Amelia Tan"], olympiad)
    found = client.get(reverse("find-seat", args=[olympiad.pk]), {"name": "Amelia T."})
    assert "Amelia Th." in found.text


def test_a_rename_outdates_only_that_persons_events(owner):
    theirs = make_event(owner, ["Ada Lovelace", "Ben Okri"])
    other = make_event(owner, ["Cy Young", "Di Moss"], theirs.olympiad)
    before = dict(Event.objects.values_list("pk", "token"))
    ada = theirs.olympiad.participants.get(person__name="Ada Lovelace")
    people.change_person(owner, ada, ada.revision, name="Ada King")
    after = dict(Event.objects.values_list("pk", "token"))
    assert [before[one.pk] == after[one.pk] for one in (theirs, other)] == [False, True]
