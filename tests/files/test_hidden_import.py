"""What others see of an archive's import while it is under way, and after it has failed."""

import json

import pytest
from django.apps import apps

from tests.files.archives import VERSION_1, put
from tests.support.events import make_event
from tournaments.core.errors import Refused
from tournaments.files.archive import importing
from tournaments.files.archive.importing import import_archive
from tournaments.jobs.services import hidden_olympiads
from tournaments.jobs.services.jobs import run_job
from tournaments.models import Check, Event, Olympiad, Person
from tournaments.models.jobs import Job
from tournaments.people.services.people import add_person, change_person
from tournaments.ratings.queries import fully_visible
from tournaments.results.services.checks import run_check


@pytest.fixture
def before_the_last_step(monkeypatch):
    def arrange(action):
        validate = importing._validate
        monkeypatch.setattr(importing, "_validate", lambda *a: (validate(*a), action()))

    return arrange


def row_counts():
    models = apps.get_app_config("tournaments").get_models(include_auto_created=True)
    return {model.__name__: model.objects.count() for model in models if model is not Job}


def test_nothing_shows_until_the_last_step(owner, api, web, before_the_last_step):
    own = make_event(owner, ["Quin"]).olympiad
    looked = []

    def look():
        hidden = Olympiad.objects.get(name="Winter Games")
        event, person = hidden.events.first(), hidden.participants.first()
        for path in (f"olympiads/{hidden.pk}/", f"events/{event.pk}/", f"people/{person.pk}/"):
            assert api.get(f"/api/v1/{path}").status_code == 404
            assert web.get(f"/{path}").status_code == 404
        assert [one["id"] for one in api.get("/api/v1/olympiads/").json()["results"]] == [own.pk]
        assert "Winter Games" not in web.get("/").text
        assert list(fully_visible(owner, own)) == [own]
        assert [person.name for person in owner.people.all()] == ["Quin"]
        pending = Check.objects.filter(status="pending").first()
        run_check(pending.pk)
        looked.append(Check.objects.get(pk=pending.pk).status)

    before_the_last_step(look)
    olympiad = import_archive(owner, VERSION_1)
    assert looked == ["pending"]
    assert "Winter Games" in web.get("/").text
    assert set(owner.people.all()) == set(Person.objects.all())
    assert Olympiad.objects.get(pk=olympiad.pk).public


def test_a_namesake_who_is_added_meanwhile_stays_another_person(owner, before_the_last_step):
    own = make_event(owner, ["Quin"]).olympiad
    before_the_last_step(lambda: add_person(owner, own, "Ada"))
    olympiad = import_archive(owner, VERSION_1)
    ada = olympiad.participants.get(person__name="Ada")
    assert (str(ada), ada.short_name) == ("Ada (2)", "Ada (2)")
    assert str(own.participants.get(person__name="Ada")) == "Ada"


def test_an_edit_to_a_known_person_meanwhile_is_kept(owner, before_the_last_step):
    ada = import_archive(owner, VERSION_1).participants.get(person__name="Ada")
    change_person(owner, ada, ada.revision, contact="")  # which the archive would fill in
    before_the_last_step(lambda: change_person(owner, ada, ada.revision, name="Ida", contact="99"))
    copy = import_archive(owner, VERSION_1, again=True).participants.get(person=ada.person)
    assert (copy.person.name, copy.person.contact, copy.short_name) == ("Ida", "99", "Ida")


def test_a_refusal_at_the_end_leaves_no_row(owner):
    import_archive(owner, VERSION_1)
    before = row_counts()
    damaged = json.dumps(put(json.loads(VERSION_1), "stages", "tiebreaks", ["luck"])).encode()
    with pytest.raises(Refused, match="luck"):
        import_archive(owner, damaged, again=True)
    assert row_counts() == before


def test_the_sweep_removes_what_an_interrupted_import_left(owner, before_the_last_step):
    def interrupt():
        raise KeyboardInterrupt

    before = row_counts()
    before_the_last_step(interrupt)
    with pytest.raises(KeyboardInterrupt):
        import_archive(owner, VERSION_1)
    assert Event.objects.count() == 4
    hidden_olympiads.sweep()
    run_job(Job.objects.get().pk)
    assert row_counts() == before
