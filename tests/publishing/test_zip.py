from io import BytesIO
from zipfile import ZipFile

from tests.publishing.copies import pages_in, publish
from tournaments.models import Olympiad
from tournaments.models.jobs import Job


def test_the_zip_is_the_copy_and_the_command_can_update_it(event, web, checked, folder, tmp_path):
    with checked():
        job = web.post(f"/olympiads/{event.olympiad_id}/public-copy/").url
    assert "The zip is ready" in web.get(job).text
    ZipFile(BytesIO(web.get(f"{job}file/").getvalue())).extractall(unpacked := tmp_path / "zip")
    publish(event.olympiad, folder)
    assert pages_in(unpacked) == pages_in(folder)
    assert " 0 written" in publish(event.olympiad, unpacked)


def test_the_api_starts_a_job_and_gives_its_file(event, api, checked):
    path = f"/api/v1/olympiads/{event.olympiad_id}/public-copy/"
    assert api.get(path).json() == {"state": "off", "current_at": None, "reason": "", "zip": None}
    assert api.get(f"{path}zip/").status_code == 409
    with checked():
        assert [api.post(f"{path}zip/").status_code for _twice in range(2)] == [202, 202]
        assert "not ready" in api.get(f"{path}zip/").text
    assert (Job.objects.count(), api.get(path).json()["zip"]["status"]) == (1, "done")
    assert "index.html" in ZipFile(BytesIO(api.get(f"{path}zip/").getvalue())).namelist()


def test_a_private_olympiad_has_no_zip(event, api, web):
    Olympiad.objects.update(public=False)
    path = f"/olympiads/{event.olympiad_id}/public-copy/"
    assert api.post(f"/api/v1{path}zip/").status_code == 400
    assert "Make a zip" not in web.get(path).text
