import json

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from rest_framework.test import APIClient

from tests.files.archives import VERSION_1, document_of, full_olympiad, put
from tests.files.sheets import upload, zipped
from tests.support.events import api_as, appoint, make_event, table
from tournaments.awards.queries.medals import medal_list
from tournaments.core.errors import Refused
from tournaments.core.log import log_lines
from tournaments.files.archive import format
from tournaments.files.archive.importing import import_archive
from tournaments.files.archive.packing import archive_of
from tournaments.jobs.services import hidden_olympiads
from tournaments.models import Check, Match, Olympiad, Person, Round, User
from tournaments.rounds.queries.drafts import staleness


@pytest.fixture
def other(db):
    return User.objects.create_user("otto")


def medals(olympiad):
    return [(m.event.name, m.group, m.medal, m.name, m.country) for m in medal_list(olympiad)]


def test_every_model_and_field_is_in_the_format_or_left_out_on_purpose():
    tables = {table.model: table for table in format.TABLES}
    for model in apps.get_app_config("tournaments").get_models(include_auto_created=True):
        if {model, model._meta.auto_created} & format.MODELS_LEFT_OUT:
            continue
        assert model in tables
        table = tables[model]
        known = {*table.columns, *format.FIELDS_LEFT_OUT.get(table.name, ())}
        fields = {field.name for field in model._meta.concrete_fields}
        assert fields - {"id", "olympiad", "organiser"} == known


def test_an_olympiad_is_the_same_after_export_and_import(api, owner, other, checked):
    first = full_olympiad(owner)
    written = document_of(first)
    empty = [name for name, table in written["tables"].items() if not table["rows"]]
    assert empty == [], "full_olympiad must give every table a row"
    file = api.get(f"/api/v1/olympiads/{first.pk}/archive/").content
    second = Olympiad.objects.get(pk=upload(api_as(other), "olympiads", file).json()["id"])

    again = document_of(second)
    assert "Imported everything" in str(again["tables"]["log"]["rows"].pop())
    assert again == written
    assert list(map(table, second.events.all())) == list(map(table, first.events.all()))
    assert medals(second) == medals(first)
    assert [line[2:] for line in log_lines(second.changes.all())][1:] == [
        line[2:] for line in log_lines(first.changes.all())
    ]
    drafts = Round.objects.filter(published=False).order_by("id")
    assert [staleness(draft) for draft in drafts] == [
        ["A requested bye, a fixed table or a pair kept apart has changed."]
    ] * 2
    text = json.dumps(written)
    assert not any(secret in text for secret in Match.objects.values_list("secret", flat=True))


def test_the_first_version_imports(owner, checked):
    with checked():
        olympiad = import_archive(owner, VERSION_1)
    swiss, _cup, _sheep, go = olympiad.events.all()
    points = {name: points for _rank, name, points in table(swiss)}
    assert points == {"Cy": 1, "Ada": 0.75, "Eve": 0.5, "Ben": 0, "Di": 0}
    assert [row[:2] for row in table(go)] == [(1, "Di"), (2, "Ada"), (2, "Zed")]
    assert ("Go", "Juniors", "silver", "Ada", "Wales") in medals(olympiad)
    assert not Check.objects.filter(status="pending").exists()

    # The archive's officials were called olga too.
    actors = {change.actor for change in olympiad.changes.all()[1:]} - {None}
    assert [(a.username, a.is_active, a.has_usable_password()) for a in actors] == [
        ("olga (imported)", False, False)
    ]


def test_people_are_matched_by_uuid_and_a_second_copy_needs_confirming(api, owner):
    make_event(owner, ["Ada"])
    assert upload(api, "olympiads", VERSION_1).status_code == 201
    assert sorted(map(str, Person.objects.filter(name="Ada"))) == ["Ada", "Ada (2)"]
    people = Person.objects.count()
    assert upload(api, "olympiads", VERSION_1).status_code == 409
    assert upload(api, "olympiads", VERSION_1, again=True).status_code == 201
    assert (Olympiad.objects.count(), Person.objects.count()) == (3, people)


def test_the_page_offers_a_second_copy(web, owner):
    olympiad = import_archive(owner, VERSION_1)
    page = web.post("/olympiads/import/", {"file": SimpleUploadedFile("a.zip", VERSION_1)}).text
    assert f'href="{olympiad.get_absolute_url()}">Open it' in page
    assert 'name="again"' in page


def test_upgrades_are_applied(owner, monkeypatch):
    def rename(tables):
        put({"tables": tables}, "olympiad", "name", "Upgraded")

    monkeypatch.setattr(format, "VERSION", format.VERSION + 1)
    monkeypatch.setitem(format.UPGRADES, format.VERSION - 1, rename)
    assert import_archive(owner, VERSION_1).name == "Upgraded"


DAMAGE = [
    ("olympiad", "time_zone", "../etc", "as its time_zone"),
    ("people", "name", "A\0", "not a Flockmaster archive"),
    ("people", "name", "\ud800", "not a Flockmaster archive"),
    ("entries", "rating", float("nan"), "not a Flockmaster archive"),
    ("events", "game", "chess", "“events”, row 1 has “chess” as its game"),
    ("events", "options", {"lowest_wins": "x"}, "not a possible value"),
    ("events", "awarded_at", "9999-12-31T23:59:59+00:00", "as its awarded_at"),
    ("stages", "tiebreaks", ["luck"], "no tie-break “luck”"),
    ("stages", "match_points", ["1e999999", "0", "0"], "as its match_points"),
    ("stages", "number", 2, "lacks a stage"),
    ("kits", "text", "?", "is not valid equipment"),
    ("members", "entry", 999, "as its entry"),
    ("members", "event", 2, "different events"),
    ("members", "participant", 3, "contradict"),
    ("matches", "round", 2, "does not belong in its round"),
    ("scores", "units", None, "does not fit its table"),
    ("games", "record_seats", [0, 3], "does not fit its table"),
    ("matches", "reasons", [["{0.__class__}", [1]]], "as its reasons"),
    ("rounds", "warnings", [["{0:>999999999}", [1]]], "as its warnings"),
    ("rounds", "warnings", [["{1}", [1]]], "as its warnings"),
    ("log", "text", "{all!r}", "placeholders that cannot be filled"),
    ("log", "text", "{nobody}", "placeholders that cannot be filled"),
    ("log", "before", {"places": 3}, "as its before"),
]


@pytest.mark.parametrize(("name", "field", "value", "cause"), DAMAGE)
def test_a_damaged_archive_changes_nothing(owner, name, field, value, cause):
    document = put(json.loads(VERSION_1), name, field, value)
    with pytest.raises(Refused, match=cause):
        import_archive(owner, json.dumps(document).encode())
    assert (Olympiad.objects.count(), Person.objects.count(), User.objects.count()) == (0, 0, 1)


def test_other_files_and_newer_archives_are_refused(api):
    newer = json.dumps(json.loads(VERSION_1) | {"version": format.VERSION + 1})
    for content, cause in (
        (newer, "newer Flockmaster"),
        ("Name\nAda", "not a Flockmaster archive"),
        ('{"a":' * 100_000, "not a Flockmaster archive"),
        (zipped({"olympiad.json": VERSION_1})[:-30], "damaged"),
        (zipped({"olympiad.json": b"[" + b"[]," * 5_000_000 + b"0]"}), "too large"),
    ):
        assert cause in upload(api, "olympiads", content).json()["detail"]


def test_only_owners_get_an_archive_and_only_the_details_that_they_may_read(owner):
    olympiad = import_archive(owner, VERSION_1)
    path = f"/api/v1/olympiads/{olympiad.pk}/archive/"
    assert api_as(appoint(olympiad, "arbiter")).get(path).status_code == 403
    assert upload(APIClient(), "olympiads", VERSION_1).status_code == 401
    later = make_event(owner, ["Ada"]).olympiad
    assert "ada@example.org" in str(document_of(later))
    later.organiser = appoint(later, "owner")
    assert "ada@example.org" not in str(document_of(later))


def test_the_commands(owner, other, tmp_path, monkeypatch):
    monkeypatch.setattr("flockmaster.storage.schema.bring_up_to_date", lambda: None)
    file = tmp_path / "games.zip"
    call_command("archive", make_event(owner).olympiad_id, file)
    call_command("unarchive", file, "otto")
    assert len(table(other.olympiads.get().events.get())) == 4
    with pytest.raises(CommandError, match="--again"):
        call_command("unarchive", file, "otto")


def test_remembered_spellings_come_through_with_details_for_the_organiser_alone(owner):
    olympiad = full_olympiad(owner)
    spelling = {"label": "Di", "born": "2014-02-02", "club": "", "ids": {}}
    for actor, born in ((owner, "2014-02-02"), (appoint(olympiad, "owner"), None)):
        importer = User.objects.create_user(f"importer-{actor.pk}")
        copy = import_archive(importer, archive_of(actor, olympiad).content)
        person = copy.participants.get(person__name="Di").person
        assert person.spellings == [spelling | {"born": born}]


def test_an_olympiad_with_a_row_in_every_table_is_deleted_whole(owner):
    olympiad = full_olympiad(owner)
    hidden_olympiads.hide(owner, olympiad)
    hidden_olympiads.delete_hidden(owner, olympiad)
    assert [table.name for table in format.TABLES if table.model.objects.exists()] == []
