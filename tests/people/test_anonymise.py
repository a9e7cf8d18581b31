from datetime import date

import pytest
from django.contrib.auth.models import AnonymousUser
from django.utils import timezone

from games import registry
from games.base import Verdict
from tests.support.events import (
    DRAWN,
    FIVE_THREE,
    api_as,
    appoint,
    ids,
    make_event,
    play,
    scores,
    seat,
    table,
)
from tests.support.people import columns_with
from tournaments.awards.services import awards
from tournaments.core.changes import log
from tournaments.entries.services import entries
from tournaments.models import Check, Event, Game, Penalty, Person
from tournaments.models.reports import Report
from tournaments.models.schedule import SignUp
from tournaments.people.services import anonymising, people
from tournaments.people.services.traces import Traces
from tournaments.registration import services as registration
from tournaments.results.services import results

NAME = "Zoë Quillfeather"


def save(match, record, *values, revision=None):
    owner = match.round.stage.event.olympiad.organiser
    results.save_game(owner, match, 1, scores(*values, record=record), revision)


def test_anonymising_removes_every_mention_and_keeps_the_results(api, owner, olympiad, secret, who):
    event = make_event(owner, ["Zoe Oldname", "Ben", "Cy", "Di"], olympiad, game="battle-sheep")
    zoe = who("Zoe Oldname")
    details = {"born": date(2011, 3, 4), "contact": "zq@example.org", "club": "Inkwell"}
    people.change_person(owner, zoe, 1, name=NAME, country="Wales", **details)
    ours, theirs = seat(event, ["Ben", NAME], ["Cy", "Di"])
    save(ours, DRAWN.format(NAME, "Ben") + "{Oldname offers a draw}", 4, 4)
    noted = '[Annotator "Quillfeather, Zoe"]\n' + FIVE_THREE.format(NAME, "Ben") + "{ZOE wins}"
    save(ours, noted, 3, 5, revision=1)
    save(theirs, DRAWN.format("Cy", "Di") + "{Zoe Quillfeather watched}", 4, 4)
    entry = ids(event)[NAME]
    Report.objects.create(
        match=ours, number=1, entry_id=entry, revision=1, lineup=[], result={"record": noted}
    )
    Check.objects.filter(game__match=ours).update(accepted_reason="Zoë agrees")
    reason = "Quillfeather, born 04/03/2011, is late: write to ZQ@example.org"
    Penalty.objects.create(
        stage=event.stages.get(), entry_id=entry, round_number=1, points=0, reason=reason
    )
    log(owner, event, "Penalised {0}: {reason}", entries=[entry], reason=reason)
    log(owner, olympiad, "Noted.", before={"note": [f"ask {NAME}"]})
    pairs = make_event(owner, 0, secret)
    team = entries.NewEntry("Quillfeather's Quacks", members=[NAME, "Ben"])
    entries.add_entries(owner, pairs, [team])
    blitz = make_event(owner, 0, olympiad)
    registration.set_registration(owner, blitz, 1, open=True)
    applicant = registration.Applicant(NAME, contact="07700 900123", born=date(2011, 3, 4))
    registration.register(AnonymousUser(), blitz, applicant)
    Event.objects.update(awarded_at=timezone.now())
    words = ("zoe", "quillf", "oldname", "inkwell", "zq@", "900123", "2011-03-04", "04/03/2011")
    assert {found.rpartition(" ")[2] for found in columns_with(*words)} == set(words)
    before, uuid = table(event), zoe.person.uuid

    for _ in range(2):
        answer = api.post(f"/api/v1/people/{zoe.pk}/anonymise/").json()

    assert columns_with(*words, str(uuid)) == set()
    assert (answer["anonymised"], answer["country"]) == (True, "Wales")
    assert table(event) == [(r, "Anonymous (1)" if n == NAME else n, p) for r, n, p in before]
    assert table(pairs)[0][1] == "Anonymous (1)'s Quacks"
    replay = registry.verify(Game.objects.get(match=ours).record)
    assert (replay.verdict, replay.players) == (Verdict.VERIFIED, ("Anonymous (1)", "Ben"))


@pytest.mark.parametrize("name", ["Sheep", "Board", "Al D2"])
def test_a_name_that_is_a_word_of_the_game_leaves_the_record_legal(owner, olympiad, who, name):
    event = make_event(owner, [name, "Ben"], olympiad, game="battle-sheep")
    save(seat(event, [name, "Ben"])[0], FIVE_THREE.format(name, "Ben") + f"{{{name}!}}", 5, 3)
    anonymising.anonymise(owner, who(name))
    assert Game.objects.get().record.strip() == (
        FIVE_THREE.format("Anonymous (1)", "Ben") + "{Anonymous (1)!}"
    )


def test_a_name_that_is_also_a_move_is_not_replaced_in_the_moves(owner, olympiad, who):
    event = make_event(owner, ["Max Power", "Ben"], olympiad, game="angry-birds")
    seat(event, ["Max Power", "Ben"])[0].games.create(number=1, record_seats=[0, 1])
    text = """[Game "Angry Birds"] [Deck "practice"] [Player1 "{0}"] [Player2 "Ben"]
        duel power B03 B07 {{{1}}}"""
    Game.objects.update(record=text.format("Max Power", "Power"))
    anonymising.anonymise(owner, who("Max Power"))
    assert Game.objects.get().record == text.format("Anonymous (1)", "Anonymous (1)")


def test_a_name_is_removed_from_the_moves_of_an_invalid_record(owner, olympiad, who):
    event = make_event(owner, [NAME, "Ben"], olympiad, game="battle-sheep")
    save(seat(event, [NAME, "Ben"])[0], FIVE_THREE.format(NAME, "Ben"), 5, 3)
    Game.objects.update(record=FIVE_THREE.format(NAME, "Ben") + "Zoë: a1-b1:1\n[Note Quillfeather")
    anonymising.anonymise(owner, who(NAME))
    assert columns_with("zoe", "quillf") == set()


def test_the_logs_sentence_is_kept_and_any_value_is_searched(owner, olympiad, who):
    event = make_event(owner, ["Mark Notice", "Ben"], olympiad)
    about = {"entries": [ids(event)["Mark Notice"]], "after": {"text": "Mark Notice is late"}}
    log(owner, event, "Notice about {0}.", **about)
    anonymising.anonymise(owner, who("Mark Notice"))
    change = event.changes.get(text="Notice about {0}.")
    assert change.after["text"].endswith(" is late") and "Mark" not in change.after["text"]


def test_a_namesake_keeps_their_name(owner, olympiad, who):
    event = make_event(owner, [NAME, "Ben", "Cy"], olympiad, game="battle-sheep")
    entries.add_entries(owner, event, [entries.NewEntry(NAME, namesake=True)])
    record = FIVE_THREE.format(NAME, "Cy") + f"{{{NAME} wins}}"
    save(seat(event, [NAME, "Ben"], [f"{NAME} (2)", "Cy"])[1], record, 5, 3)
    anonymising.anonymise(owner, who(NAME))
    assert Game.objects.get().record.strip() == record
    assert table(event)[0][1] == f"{NAME} (2)"


def test_anonymising_needs_an_owner_and_a_confirmation(web, owner, olympiad, who):
    ada, ben = (people.add_person(owner, olympiad, name) for name in ("Ada", "Ben"))
    arbiter = api_as(appoint(olympiad, "arbiter"))
    assert arbiter.post(f"/api/v1/people/{ada.pk}/anonymise/").status_code == 403
    web.post(f"/people/{ada.pk}/anonymise/")
    assert who("Ada") == ada
    for one in (ada, ben):
        web.post(f"/people/{one.pk}/anonymise/", {"sure": "on"})
    assert [who("Anonymous (1)"), who("Anonymous (2)")] == [ada, ben]
    renamed = web.post(f"/people/{ada.pk}/edit/", {"name": "Ada", "revision": 2})
    assert "has been anonymised" in renamed.text


@pytest.mark.parametrize("written", ["before", "after"])
def test_a_mention_in_an_awarded_event_goes_whether_before_or_after_the_first_search(
    owner, monkeypatch, checked, written
):
    olympiad = make_event(owner, ["Zelda Quill"]).olympiad
    event = make_event(owner, 2, olympiad)
    with checked():
        play(seat(event)[0], 2, 1)
    awards.award_event(owner, event)

    def mention():
        awards.reopen_event(owner, event, "Zelda Quill objected")
        awards.award_event(owner, event)

    if written == "before":
        mention()
    else:
        survey = Traces.survey
        monkeypatch.setattr(Traces, "survey", lambda traces: (survey(traces), mention())[0])
    anonymising.anonymise(owner, olympiad.participants.get(person__name="Zelda Quill"))
    reasons = [change.values.get("reason") for change in event.changes.all()]
    assert list(filter(None, reasons)) == ["Anonymous (1) objected"]


def test_custom_values_what_they_registered_with_and_spellings_go(owner, olympiad, who):
    event = make_event(owner, [NAME, "Ben"], olympiad)
    zoe = who(NAME)
    field = olympiad.custom_fields.create(name="Member", kind="id")
    zoe.custom_values.create(field=field, text="QX-55501")
    who("Ben").custom_values.create(field=field, text="B-1")
    sign_up = SignUp.objects.create(entry_id=ids(event)[NAME], club="Inkwell", review="details")
    sign_up.values.create(field=field, text="QX-55502")
    spelling = {"label": "Soey Kwilfeder (2)", "born": None, "club": "Inkwell", "ids": {}}
    Person.objects.filter(pk=zoe.person_id).update(spellings=[spelling])
    log(owner, olympiad, "Noted: {reason}", reason="Kwilfeder, Soey has the id QX-55501")
    anonymising.anonymise(owner, who(NAME))
    assert columns_with("qx-555", "inkwell", "soey", "kwilfeder") == set()
    assert (SignUp.objects.get().review, field.values.get().text) == ("", "B-1")
