"""Imports and the box of names find the right person, and ask where they cannot."""

import re
from datetime import date
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from tests.files.sheets import causes, submit, upload
from tests.support.events import api_as, appoint, ids, make_event, seat, table
from tournaments.entries.services import entries
from tournaments.entries.services.entries import NewEntry
from tournaments.models import Person
from tournaments.people.queries.people import duplicates_in
from tournaments.people.services import merging, people


@pytest.fixture
def event(owner, olympiad):
    return make_event(owner, 0, olympiad)


@pytest.fixture
def owens(owner, olympiad):
    return [
        people.add_person(owner, olympiad, "Owen Pike", True, club=club, born=date(year, 1, 1))
        for club, year in (("Leeds", 1970), ("York", 2012))
    ]


def labels():
    return sorted(map(str, Person.objects.all()))


def test_a_ranking_means_the_namesake_who_is_entered(api, owner, event, owens):
    entries.enter_people(owner, event, [owens[1].pk])
    upload(api, f"events/{event.pk}/ranking", "Place,Name,Club\n1,Owen Pike,York\n2,Rhea Doyle,")
    assert table(event) == [(1, "Owen Pike (2)", 0), (2, "Rhea Doyle", 0)]
    assert event.entries.count() == 2


def test_a_club_that_points_away_from_the_entrant_is_asked_about_once(api, owner, event, owens):
    entries.enter_people(owner, event, [owens[1].pk])
    path, file = f"events/{event.pk}/ranking", "Place,Name,Club\n1,Owen Pike,Leeds"
    assert "“Owen Pike (2)”, “Owen Pike”" in causes(upload(api, path, file))[0]
    [question] = upload(api, path, file, preview=True).json()["questions"]
    assert question["needed"] and question["options"][0]["details"] == "York · born 2012-01-01"
    upload(api, path, file, answers=f"2={question['options'][0]['answer']}")
    assert upload(api, path, file).json()["unchanged"] == 1
    assert table(event) == [(1, "Owen Pike (2)", 0)]


def test_a_ranking_without_commas_finds_its_entrants(api, owner):
    event = make_event(owner, ["Thackery, Owen", "Isla Pellow"])
    upload(api, f"events/{event.pk}/ranking", "1 Pellow Isla\n2 Thackery Owen")
    assert table(event) == [(1, "Isla Pellow", 0), (2, "Thackery, Owen", 0)]


def test_joined_names_in_a_ranking_mean_their_team(api, owner, olympiad, event):
    teams = [NewEntry("Rams", members=["Ada", "Ben"]), NewEntry("", members=["Cy", "Di"])]
    entries.add_entries(owner, event, teams)
    make_event(owner, ["Eve", "Flo"], olympiad, name="Other")
    upload(api, f"events/{event.pk}/ranking", "Place,Name\n1,Eve / Flo\n2,Di and Cy\n3,Ada & Ben")
    assert [row[1] for row in table(event)] == ["Eve & Flo", "Cy & Di", "Rams"]
    assert labels() == ["Ada", "Ben", "Cy", "Di", "Eve", "Flo"]
    overlap = upload(api, f"events/{event.pk}/ranking", "Place,Name\n1,Ada & Cy")
    assert "other members" in causes(overlap)[0]


def test_a_number_only_tells_namesakes_apart(api, olympiad):
    file = "Name\nAda King (2)\nAda King"
    for created in (2, 0):
        assert upload(api, f"olympiads/{olympiad.pk}/people", file).json()["created"] == created
    assert set(Person.objects.values_list("name", "suffix")) == {
        ("Ada King", ""),
        ("Ada King", "2"),
    }


def test_a_number_that_became_a_town_still_means_the_person(api, owner, olympiad, owens):
    people.change_person(owner, owens[1], owens[1].revision, suffix="York")
    upload(api, f"olympiads/{olympiad.pk}/people", "Name\nOwen Pike (2)")
    people.add_person(owner, olympiad, "Owen Pike", namesake=True)
    assert labels() == ["Owen Pike", "Owen Pike (3)", "Owen Pike (York)"]


@pytest.mark.parametrize(
    "file",
    [
        "Name\nAda Lovelace\nA. Lovelace",
        "Name\nAda Lovelace\nAda Lovelace (2)",
        "Name,Born\nAda Lovelace,2011-12-10\nAda Lovelace,2011-10-12",
        "Name,Club\nAda Lovelace,Ockham\nAda Lovelace,Ockham Juniors",
    ],
)
@pytest.mark.parametrize("order", [1, -1])
def test_a_merge_is_remembered(api, owner, olympiad, event, file, order):
    upload(api, f"events/{event.pk}/entries", file)
    merging.merge_people(owner, *list(olympiad.participants.order_by("pk"))[::order])
    for path in (f"events/{event.pk}/entries", f"olympiads/{olympiad.pk}/people"):
        again = upload(api, path, file).json()
        assert (again["created"], again.get("questions")) == (0, None)
    assert Person.objects.count() == event.entries.count() == 1


def test_an_unanswered_question_makes_a_likely_duplicate(api, owner, olympiad, event):
    make_event(owner, ["Ada Lovelace", "Đỗ Thúy", "Ben Abbott", "Cy Ward"], olympiad, name="Other")
    people.add_person(owner, olympiad, "Di Moss", born=date(2000, 1, 1))
    file = "Name,Born\nAda\nĐỗ Thủy\nBen Abbot\nWard Cy\nDi Moss,2001-01-01"
    done = upload(api, f"events/{event.pk}/entries", file).json()
    assert done["created"] == len(done["questions"]) == len(duplicates_in(owner, olympiad)) == 5
    assert upload(api, f"events/{event.pk}/entries", file).json() == {
        "created": 0,
        "updated": 0,
        "unchanged": 5,
        "skipped": [],
    }


def test_the_preview_asks_and_remembers_in_one_step(web, api, owner, olympiad, event, who):
    make_event(owner, ["Ada Lovelace", "John Smith", "Zoë Müller"], olympiad, name="Other")
    text = "A. Lovelace\nJon Smith\nZoe Muller\nKim Park"
    shown = web.post(f"/events/{event.pk}/import/entries/", {"cells": text})
    found = {step.subject: step.who for step in shown.context["listed"]}
    assert found == {"A. Lovelace": "which", "Jon Smith": "which", "Zoë Müller": "known"} | {
        "Kim Park": "new"
    }
    assert "written “Zoe Muller” here" in shown.text
    answers = {"answer-1": who("Ada Lovelace").person_id, "answer-2": "new"}
    assert submit(web, shown, confirm="", **answers).status_code == 302
    assert sorted(ids(event)) == ["Ada Lovelace", "Jon Smith", "Kim Park", "Zoë Müller"]
    assert duplicates_in(owner, olympiad) == []
    assert "questions" not in upload(api, f"events/{event.pk}/entries", text, preview=True).json()

    web.post(f"/people/{who('Ada Lovelace').pk}/forget-spelling/", {"label": "A. Lovelace"})
    assert (
        len(upload(api, f"events/{event.pk}/entries", text, preview=True).json()["questions"]) == 1
    )


def test_answers_do_not_hide_a_change_since_the_preview(web, owner, olympiad, event, who):
    make_event(owner, ["Ada Lovelace"], olympiad, name="Other")
    shown = web.post(f"/events/{event.pk}/import/entries/", {"cells": "A. Lovelace\nKim Park"})
    entries.add_entries(owner, event, [NewEntry("Kim Park")])
    again = submit(web, shown, confirm="", **{"answer-1": who("Ada Lovelace").person_id})
    assert "has changed since the preview" in again.text and list(ids(event)) == ["Kim Park"]
    assert submit(web, again, confirm="").status_code == 302  # with the answer kept
    assert sorted(ids(event)) == ["Ada Lovelace", "Kim Park"]


def test_an_answer_must_be_one_that_was_offered(api, owner, olympiad, event, who):
    make_event(owner, ["Ada Lovelace", "Ben Abbott"], olympiad, name="Other")
    answers = f"1={who('Ben Abbott').person_id}"
    upload(api, f"events/{event.pk}/entries", "A. Lovelace", answers=answers)
    assert list(ids(event)) == ["A. Lovelace"]


def test_a_line_that_was_sent_twice_can_be_left_out(api, event):
    upload(api, f"events/{event.pk}/entries", "Name\nAda King\nada king", answers="3=skip")
    assert list(ids(event)) == ["Ada King"]


def test_an_arbiter_is_told_nothing_private(owner, olympiad, secret, event, owens):
    people.add_person(owner, secret, "Hidden Harriet")
    file = "Name,Born\nHiden Harriet\nOwen Pike,1999-01-01"
    asked = upload(
        api_as(appoint(olympiad, "arbiter")), f"events/{event.pk}/entries", file, preview=True
    )
    [question] = asked.json()["questions"]
    assert [option["details"] for option in question["options"]] == ["Leeds", "York", ""]


def test_results_ask_about_a_slip_and_remember_it(api, owner):
    event = make_event(owner, ["Ada Lovelace", "Ben Abbott"])
    seat(event)
    path, file = (
        f"events/{event.pk}/results",
        "White,Black,Result\nAda Lovelase,2 FM Abbott Ben,1-0",
    )
    assert "Nobody named “Ada Lovelase”" in causes(upload(api, path, file))[0]
    [question] = upload(api, path, file, preview=True).json()["questions"]
    [option] = question["options"]
    assert upload(api, path, file, answers=f"2={option['answer']}").json()["created"] == 1
    assert table(event)[0] == (1, "Ada Lovelace", 1)
    assert upload(api, path, file).json()["unchanged"] == 1


def test_a_team_finds_its_members_like_any_list(api, owner, olympiad, event, owens):
    people.add_person(owner, olympiad, "Ada Lovelace")
    path = f"/api/v1/events/{event.pk}/entries/"
    team = {"name": "", "members": ["Lovelace, Ada", "Owen Pike (York)"]}
    assert api.post(path, team, format="json").json()["name"] == "Ada Lovelace & Owen Pike (2)"
    twice = api.post(path, {"name": "LOVELACE Ada"}, format="json")
    assert "they are in the event as Ada Lovelace" in twice.text


def test_the_box_of_names_reads_cells_and_pairs(web, event):
    cells = "Name\tClub\tRating\nWren Halley\tOtley\t1850\nKim Park & Tom Stone\t\t"
    assert web.post(f"/events/{event.pk}/players/", {"names": cells}).status_code == 302
    member = event.members.earliest("pk")
    assert (member.participant.club, member.entry.rating) == ("Otley", 1850)
    assert labels() == ["Kim Park", "Tom Stone", "Wren Halley"] and event.entries.count() == 2


def test_the_box_of_names_asks_before_it_doubles_someone(web, owner, olympiad, event, who):
    make_event(owner, ["Ada Lovelace"], olympiad, name="Other")
    asked = web.post(f"/events/{event.pk}/players/", {"names": "Ben\nAda", "later": "on"})
    assert "Who is meant?" in asked.text and not event.entries.exists()
    edit = web.get(f"/events/{event.pk}/players/?pasted={asked.context['form']['upload'].value()}")
    assert "Ben\nAda</textarea>" in edit.text
    submit(web, asked, confirm="", **{"answer-2": who("Ada Lovelace").person_id})
    assert sorted(ids(event)) == ["Ada Lovelace", "Ben"]
    assert not event.entries.filter(checked_in=True).exists()


@pytest.mark.parametrize(
    ("heading", "out", "coming"),
    [
        ("Attendee Status", "Not Attending", "Checked In"),
        ("Status", "Cancelled by the buyer", "Partially refunded"),
        ("Bestellstatus", "storniert", "bezahlt"),
        ("Will you attend?", "No, sorry", "Yes"),
        ("Cancelled?", "Yes", "No"),
        ("报名状态", "已取消", "已报名"),
        ("Notes", "withdrawn", "No"),
        ("Notes", "Withdrew on Friday", "retired teacher"),
        ("Remarks", "cancelled", "absent in round 1"),
        ("Cancelled", "2026-03-01", "-"),
        ("Attending?", "Can't make it", "Maybe"),
    ],
)
def test_a_cancelled_line_is_skipped(api, event, heading, out, coming):
    file = f"Name;{heading}\nAda;{out}\nBen;{coming}\nCy (cancelled);"
    assert upload(api, f"events/{event.pk}/entries", file).json()["skipped"] == [2, 4]
    assert list(ids(event)) == ["Ben"]


def test_someone_who_cancels_after_being_entered_is_pointed_out(api, owner):
    event = make_event(owner, ["Ada", "Ben"])
    file = "Name,Status\nAda,Cancelled\nBen,Cancelled\nBen,Attending"
    [warning] = upload(api, f"events/{event.pk}/entries", file).json()["warnings"]
    assert warning.startswith("Ada is marked as not taking part, but is entered")


def test_chosen_columns_are_remembered_for_the_organiser(web, api, owner, olympiad, event):
    shown = web.post(f"/events/{event.pk}/import/entries/", {"cells": "Név;Élő\nAda King;1500"})
    assert shown.context["first_rows"]["rows"] == [(1, ["Név", "Élő"]), (2, ["Ada King", "1500"])]
    shown = submit(web, shown, column=["name", "rating"], first_row=1)
    submit(web, shown, confirm="")
    later = make_event(owner, 0)
    upload(api, f"events/{later.pk}/entries", "Nevezők\n\nNÉV,ÉLŐ\nBen Ox,1400")
    assert list(later.entries.values_list("members__participant__person__name", "rating")) == [
        ("Ben Ox", 1400)
    ]
    stranger = appoint(olympiad, "scorer")
    theirs = make_event(stranger, 0)
    assert (
        upload(api_as(stranger), f"events/{theirs.pk}/entries", "Név;Élő\nA;B").status_code == 400
    )


def test_a_refused_file_is_kept_for_the_next_try(web, event):
    file = SimpleUploadedFile("list.xlsx", b"PK\x03\x04 damaged")
    shown = web.post(f"/events/{event.pk}/import/entries/", {"file": file})
    assert shown.context["form"].errors["file"] and "Use “list.xlsx” again" in shown.text


def test_suggestions_hold_only_what_the_asker_may_see(web, owner, olympiad, secret, event, owens):
    people.add_person(owner, secret, "Owen Hidden")
    entries.enter_people(owner, event, [owens[1].pk])

    def suggested(client, text="ow"):
        found = client.get(f"/events/{event.pk}/people/suggestions/", {"q": text}).json()
        return [tuple(one.values()) for one in found["people"]]

    assert suggested(web) == [
        ("Owen Hidden", "at Hidden retreat"),
        ("Owen Pike", "Leeds · born 1970-01-01"),
        ("Owen Pike (2)", "York · born 2012-01-01 · already in this event"),
    ]
    assert len(suggested(web, "pi, ow")) == 2 and suggested(web, "wen") == []
    assert suggested(Client()) == [("Owen Pike (2)", "York · already in this event")]
    type(olympiad).objects.update(short_names=True)
    assert suggested(Client()) == []


def test_names_that_an_earlier_release_stored_whole_are_still_found(api, owner, olympiad, event):
    names = ["Ada King", "Ada King (2)", "1 CM Valdez, Marisol", "Kim Park & Tom Stone"]
    for name in names:
        person = Person(organiser=owner, name=name).keyed()
        person.save()
        olympiad.participants.create(person=person)
    file = "\n".join(["Name", *names]).replace("1 CM ", "")
    upload(api, f"events/{event.pk}/entries", file)
    assert sorted(ids(event)) == labels() == sorted(names)


@pytest.mark.parametrize(
    "lines", ["Owen Pike,1999-01-01", "Di Moss,1999-01-01\nDi Moss,2001-01-01"]
)
def test_an_arbiters_file_of_namesakes_adds_nothing_the_second_time(olympiad, event, owens, lines):
    arbiter, path = api_as(appoint(olympiad, "arbiter")), f"events/{event.pk}/entries"
    created = [upload(arbiter, path, f"Name,Born\n{lines}").json()["created"] for _ in range(2)]
    assert created == [len(lines.splitlines()), 0]


def test_a_bare_name_beside_namesakes_can_be_given_to_another(web, event, owens):
    shown = web.post(f"/events/{event.pk}/import/ranking/", {"cells": "Owen Pike\nRhea Doyle"})
    assert "Others have this name too" in shown.text and shown.context["checks_open"]
    submit(web, shown, confirm="", **{"answer-1": owens[1].person_id})
    assert table(event)[0] == (1, "Owen Pike (2)", 0)


def test_the_box_of_names_says_what_it_assumed(web, event, owens):
    names = "Owen Pike\nAnn Lee, Bob Ray, Cy Fox"
    page = web.post(f"/events/{event.pk}/players/", {"names": names}, follow=True).text
    assert "If you meant “Owen Pike (2)” (York" in page and "taken as one person" in page


@pytest.mark.parametrize(("answer", "years"), [("new", [1985, 2017]), (None, [2017])])
def test_a_corrected_date_of_birth_may_be_another_persons(api, owner, olympiad, answer, years):
    peter = people.add_person(owner, olympiad, "Peter Green", born=date(1985, 1, 1))
    path, file = f"olympiads/{olympiad.pk}/people", "Name,Born\nPeter Green,2017-05-21"
    assert len(upload(api, path, file, preview=True).json()["checks"]) == 1
    upload(api, path, file, answers=f"2={answer or peter.person_id}")
    assert [one.born.year for one in Person.objects.order_by("pk")] == years


def test_removing_the_entry_takes_a_wrong_answer_back(api, owner, olympiad, event):
    maria = people.add_person(owner, olympiad, "Maria Garcia")
    path = f"events/{event.pk}/entries"
    upload(api, path, "Marta Garcia", answers=f"1={maria.person_id}")
    entries.remove_entry(owner, event.entries.get())
    assert len(upload(api, path, "Marta Garcia", preview=True).json()["questions"]) == 1


def test_the_next_preview_can_overrule_a_wrong_answer(api, owner, olympiad, event):
    maria = people.add_person(owner, olympiad, "Maria Garcia")
    for answer in (maria.person_id, "new", maria.person_id):  # the last is no longer asked for
        upload(api, f"events/{event.pk}/ranking", "Marta Garcia", answers=f"1={answer}")
    assert table(event) == [(1, "Marta Garcia", 0)] and event.entries.count() == 1
    assert Person.objects.get(pk=maria.person_id).spellings == []


def test_editing_the_text_keeps_the_other_choices(web, owner, olympiad, event):
    people.add_person(owner, olympiad, "Peter Green")
    asked = web.post(f"/events/{event.pk}/players/", {"names": "Peter Gren", "later": "on"})
    link = unescape(re.search(r'href="([^"]+)">Edit the text', asked.text)[1])
    assert web.get(link).context["form"]["later"].value() is True


def test_a_team_is_warned_of_a_slip(web, owner, olympiad, event):
    people.add_person(owner, olympiad, "Peter Green")
    form = {"members": "Peter Gren\nKim Park"}
    assert (
        "If you meant Peter Green"
        in web.post(f"/events/{event.pk}/teams/new/", form, follow=True).text
    )


def test_too_many_names_are_refused_before_any_is_matched(api, event):
    team = " & ".join(["Ada King"] * 20)
    refused = upload(api, f"events/{event.pk}/entries", "Name\n" + f"{team}\n" * 5001)
    assert "100,000 names at most" in refused.json()["detail"]


def test_a_numbered_list_in_the_api_finds_a_name_of_one_word(owner, olympiad):
    people.add_person(owner, olympiad, "Gukesh")
    assert sorted(ids(make_event(owner, ["4 Gukesh", "2 Ding Liren"], olympiad))) == labels()
    assert labels() == ["Ding Liren", "Gukesh"]


def test_only_what_the_organiser_chose_is_remembered(api, owner):
    """What the cells or the legend decided is decided again for each file."""
    lines = "Rk,Name,Grade,TB1,Hely\n1,Ada King,{},5,Pécs\n2,Ben Ox,{},5,Győr\n\nTie Break1: {}"
    first, second = make_event(owner, 0), make_event(owner, 0)
    chosen = "rank,name,rating,points,club"
    upload(api, f"events/{first.pk}/ranking", lines.format(150, 120, "points"), columns=chosen)
    upload(api, f"events/{second.pk}/ranking", lines.format(5, 6, "Buchholz"))
    stored = second.entries.order_by("pk")
    assert list(stored.values_list("rating", "imported_points", "members__participant__club")) == [
        (None, None, "Pécs"),
        (None, None, "Győr"),
    ]
