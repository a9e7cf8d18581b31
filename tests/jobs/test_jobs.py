import json
import re
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError
from django.test import Client
from django.utils import timezone

from tests.files.archives import VERSION_1, document_of, put
from tests.files.sheets import parts_of
from tests.support.events import appoint, make_event, play, seat
from tournaments.awards.services import awards
from tournaments.awards.services import jobs as awarding
from tournaments.files.archive import packing, unpacking
from tournaments.files.archive.jobs import export_job
from tournaments.jobs import queries
from tournaments.jobs.services import hidden_olympiads, jobs
from tournaments.models import Entry, Olympiad, Person
from tournaments.models.jobs import FilePart, Job
from tournaments.people.services.anonymising import anonymise


@pytest.fixture
def all_large(monkeypatch):
    monkeypatch.setattr(packing, "FEW", 1)
    monkeypatch.setattr(unpacking, "SMALL", 1)
    monkeypatch.setattr(awarding, "FEW_EVENTS", 0)
    monkeypatch.setattr(hidden_olympiads, "FEW", 1)
    monkeypatch.setattr(jobs, "PART_BYTES", 500)


@pytest.fixture
def olympiad(owner):
    return make_event(owner).olympiad


def export(web, olympiad):
    return web.post(f"/olympiads/{olympiad.pk}/archive/")


def upload(web, content):
    return web.post("/olympiads/import/", {"file": SimpleUploadedFile("a.json", content)})


def worked(web, response):
    """Runs the job that the response leads to, and returns its page."""
    jobs.run_job(int(response.url.split("/")[2]))
    return web.get(response.url).text


def signed_in(user):
    client = Client()
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return client


def test_small_work_needs_no_job(web, olympiad):
    assert "olympiad.json" in parts_of(export(web, olympiad).content)
    assert upload(web, VERSION_1).url == Olympiad.objects.first().get_absolute_url()
    assert web.post(f"/olympiads/{olympiad.pk}/medals/award/").url.endswith("/medals/")
    assert not Job.objects.exists()


def test_an_export_is_found_again_and_downloaded(web, olympiad, all_large):
    started = export(web, olympiad)
    assert export(web, olympiad).url == started.url  # a second click
    waiting = web.get(started.url).text
    assert "<progress" in waiting
    assert 'http-equiv="refresh"' in waiting
    assert web.get(f"{started.url}file/").status_code == 404
    assert "refresh" not in worked(web, started)
    for path in ("/", f"/olympiads/{olympiad.pk}/files/"):
        assert f'href="{started.url}"' in web.get(path).text
    assert FilePart.objects.count() > 1
    for path in (f"{started.url}file/", f"/olympiads/{olympiad.pk}/archive.zip"):
        response = web.get(path, headers={"Accept-Encoding": "gzip"})
        content = response.getvalue()
        assert int(response["Content-Length"]) == len(content)
        assert response["Content-Disposition"].endswith('-archive.zip"')
        assert json.loads(parts_of(content)["olympiad.json"]) == document_of(olympiad)


def test_a_job_is_for_its_user_while_they_own_the_olympiad(web, olympiad, all_large):
    second = signed_in(appoint(olympiad, "owner", "second"))
    started = export(second, olympiad)
    worked(second, started)
    paths = (started.url, f"{started.url}file/")
    assert [second.get(path).status_code for path in paths] == [200, 200]
    assert [web.get(path).status_code for path in paths] == [404, 404]
    assert started.url not in web.get("/").text
    olympiad.officials.filter(user__username="second").update(role="arbiter")
    assert [second.get(path).status_code for path in paths] == [404, 404]


def test_a_job_checks_the_right_again_when_it_runs(olympiad):
    job = jobs.start_job(appoint(olympiad, "arbiter"), export_job, olympiad)
    jobs.run_job(job.pk)
    assert (Job.objects.get().status, FilePart.objects.count()) == ("failed", 0)


def test_downloads_go_when_replaced_or_old_or_when_someone_is_anonymised(
    web, owner, olympiad, all_large
):
    worked(web, export(web, olympiad))
    worked(web, second := export(web, olympiad))
    assert Job.objects.get().get_absolute_url() == second.url
    for hours, left in ((23, 1), (25, 0)):
        Job.objects.update(ended_at=timezone.now() - timedelta(hours=hours))
        jobs.sweep()
        assert Job.objects.count() == left
    worked(web, export(web, olympiad))
    anonymise(owner, olympiad.participants.first())
    assert (Job.objects.count(), FilePart.objects.count()) == (0, 0)


def test_an_export_that_began_before_anonymising_is_not_kept(
    owner, olympiad, all_large, monkeypatch
):
    def write_then_anonymise(*arguments):
        packing.write_archive(*arguments)
        anonymise(owner, olympiad.participants.first())

    monkeypatch.setattr("tournaments.files.archive.jobs.write_archive", write_then_anonymise)
    jobs.run_job(jobs.start_job(owner, export_job, olympiad).pk)
    assert not FilePart.objects.exists()


def test_an_import_links_to_its_olympiad_and_drops_its_upload(web, owner, all_large):
    page = worked(web, upload(web, VERSION_1))
    url = owner.olympiads.get().get_absolute_url()
    assert f'href="{url}">Open it' in page
    assert not FilePart.objects.exists()

    Job.objects.update(status="running")  # as if its worker had died just before it could say so
    jobs.run_job(Job.objects.get().pk)
    assert (Job.objects.get().status, Olympiad.objects.count()) == ("done", 1)

    form = f"/olympiads/import/?existing={owner.olympiads.get().pk}"
    assert f'href="{form}"' in worked(web, upload(web, VERSION_1))
    assert "checked" in re.search(r'<input[^>]*name="again"[^>]*>', web.get(form).text)[0]
    assert "You have this already" in web.get("/").text


def test_a_refused_import_says_why(web, all_large):
    damaged = json.dumps(put(json.loads(VERSION_1), "stages", "tiebreaks", ["luck"]))
    assert "There is no tie-break “luck”" in worked(web, upload(web, damaged.encode()))
    assert (Olympiad.objects.count(), FilePart.objects.count()) == (0, 0)


def test_awarding_names_the_events_that_it_left(web, owner, all_large, checked):
    done = make_event(owner, 2)
    unchecked = make_event(owner, 2, done.olympiad, name="Late")
    with checked():
        play(seat(done)[0], 2, 1)
    play(seat(unchecked)[0], 2, 1)
    page = worked(web, web.post(f"/olympiads/{done.olympiad_id}/medals/award/"))
    assert "Awarded the medals of 1 event." in page
    assert "Late: A result is still being checked." in page
    assert list(done.olympiad.events.exclude(awarded_at=None)) == [done]


def test_events_that_a_second_click_awards_meanwhile_are_counted(owner, checked):
    first = make_event(owner, 2)
    second = make_event(owner, 2, first.olympiad, name="Late")
    with checked():
        for event in (first, second):
            play(seat(event)[0], 2, 1)
    outcome = awarding.award_all(owner, first.olympiad, lambda _: awards.award_event(owner, second))
    assert outcome.message == "Awarded the medals of 2 events."


def test_a_large_olympiad_vanishes_at_once_and_a_job_deletes_it(api, olympiad, all_large):
    path = f"/api/v1/olympiads/{olympiad.pk}/"
    assert api.delete(path).status_code == 204
    assert api.get(path).status_code == 404
    assert api.get("/api/v1/olympiads/").json()["count"] == 0
    assert Entry.objects.count() == 4
    jobs.run_job(Job.objects.get().pk)
    assert (Olympiad.objects.count(), Entry.objects.count(), Person.objects.count()) == (0, 0, 0)


def test_an_interrupted_job_is_tried_three_times(web, owner, olympiad, monkeypatch):
    tries = []

    def fail(*arguments):
        tries.append(1)
        raise OperationalError

    monkeypatch.setattr("tournaments.files.archive.jobs.write_archive", fail)
    monkeypatch.setattr(jobs, "queue_length", lambda task: 0)
    job = jobs.start_job(owner, export_job, olympiad)
    for _sweep in range(5):
        jobs.sweep()
    assert len(tries) == 3
    assert "interrupted 3 times" in web.get(job.get_absolute_url()).text


def test_without_a_worker_the_page_offers_to_do_it(web, olympiad, all_large):
    url = export(web, olympiad).url
    assert "without a worker" not in web.get(url).text
    Job.objects.update(created_at=timezone.now() - 2 * queries.WORKER_STARTS_WITHIN)
    assert "without a worker" in web.get(url).text
    assert "The archive is ready." in web.post(url, follow=True).text


def test_one_user_cannot_queue_uploads_without_end(web, all_large, monkeypatch):
    monkeypatch.setattr(jobs, "MOST_UNFINISHED", 1)
    assert upload(web, VERSION_1).status_code == 302
    assert "Too many of your jobs" in upload(web, VERSION_1 + b" ").text
    assert Job.objects.count() == 1
