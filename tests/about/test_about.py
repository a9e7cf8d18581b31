import io
import json
import random
from base64 import b64encode

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from tests.files.archives import document_of, put
from tests.support.events import make_event, play, seat
from tests.support.pictures import picture
from tournaments.about import services
from tournaments.about.pictures import plain_png
from tournaments.core.errors import Refused
from tournaments.files.archive.importing import import_archive
from tournaments.models import Olympiad

SVG = b'<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>'


@pytest.fixture
def event(owner):
    return make_event(owner, 2)


def save(web, olympiad, description="", file=None, revision=1):
    form = {"description": description, "revision": revision}
    form |= {"file": SimpleUploadedFile("logo.png", file, "image/png")} if file else {}
    return web.post(f"/olympiads/{olympiad.pk}/settings/about/", form)


def test_the_description_stays_text_and_gets_a_tab(web, client, event):
    path = f"/olympiads/{event.olympiad_id}/"
    assert f'href="{path}about/"' not in client.get(path).text
    save(web, event.olympiad, "<b>Town hall</b>\r\n\r\nSee https://example.org/map")
    assert f'href="{path}about/"' in client.get(path).text
    text = client.get(f"{path}about/").text
    assert "<p>&lt;b&gt;Town hall&lt;/b&gt;</p>" in text
    assert '<a href="https://example.org/map" rel="nofollow">' in text


def test_the_logo_is_on_pages_slips_and_certificates_until_it_is_removed(api, web, client, event):
    (match,) = seat(event)
    play(match, 1, 0)
    public = [f"/events/{event.pk}/", f"/events/{event.pk}/projector/"]
    paper = [f"/rounds/{match.round_id}/print/slips/", f"/events/{event.pk}/certificates/"]
    assert 'class="logo"' not in client.get(public[0]).text
    route = f"/api/v1/olympiads/{event.olympiad_id}/logo/"
    sent = {"file": SimpleUploadedFile("logo.jpg", picture("JPEG", (2048, 1024)))}
    url = api.post(route, sent, format="multipart").json()["logo"]
    assert [client.get(path).text.count(url) for path in public] == [1, 1]
    assert [web.get(path).text.count(url) for path in paper] == [2, 3]  # with the page's own
    served = client.get(url)
    assert (served["Content-Type"], served["X-Content-Type-Options"]) == ("image/png", "nosniff")
    assert Image.open(io.BytesIO(served.content)).size == (512, 256)
    api.delete(route)
    assert url not in client.get(public[0]).text
    assert client.get(url).status_code == 404


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (SVG, "not a whole PNG"),
        (b"%PDF-1.4", "not a whole PNG"),
        (picture()[:50], "not a whole PNG"),
        (picture("TIFF"), "not a whole PNG"),
        (picture("GIF").replace(b"(\0\x14\0", b"\0\x18\0\x18", 1), "million pixels"),
        (picture("GIF").replace(b"(\0\x14\0", b"\xff" * 4, 1), "million pixels"),
    ],
    ids=["svg", "pdf", "cut short", "tiff", "large", "enormous"],
)
def test_a_file_that_is_no_plain_picture_changes_nothing(web, event, file, cause):
    text = save(web, event.olympiad, "Welcome", file).text
    assert cause in text
    assert "Welcome</textarea>" in text
    assert Olympiad.objects.values_list("description", "logo_hash").get() == ("", "")


def test_only_the_pixels_are_kept_and_a_photograph_is_turned_upright():
    exif = Image.Exif()
    exif[0x0112], exif[0x013B] = 6, "Ada at home"  # lying on its side; the artist
    png = plain_png(picture("JPEG", exif=exif) + SVG)
    assert b"Ada" not in png
    assert b"script" not in png
    assert Image.open(io.BytesIO(png)).size == (20, 40)


def test_a_stale_description_is_a_conflict(api, web, event):
    route = f"/api/v1/olympiads/{event.olympiad_id}/about/"
    assert api.patch(route, {"description": "First", "revision": 1}).json()["revision"] == 2
    assert "Someone else changed" in save(web, event.olympiad, "Second", picture()).text
    assert api.patch(route, {"description": "x" * 5001, "revision": 2}).status_code == 400
    assert Olympiad.objects.values_list("description", "logo_hash").get() == ("First", "")


def test_an_archive_carries_any_logo_but_nothing_else_in_its_place(owner, event):
    noise = Image.frombytes("RGBA", (512, 512), random.Random(1).randbytes(4 * 512 * 512))
    noise.save(out := io.BytesIO(), "PNG")
    services.change_about(owner, event.olympiad, picture=out.getvalue())
    document = document_of(event.olympiad)
    copy = import_archive(owner, json.dumps(document).encode(), again=True)
    assert copy.logo.png == Olympiad.objects.get(pk=event.olympiad_id).logo.png
    put(document, "logos", "png", b64encode(SVG).decode())
    with pytest.raises(Refused, match="logos"):
        import_archive(owner, json.dumps(document).encode(), again=True)
