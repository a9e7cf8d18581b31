from playwright.sync_api import expect

from tests.files.sheets import parts_of
from tests.support.browser import serious_violations


def test_pasted_cells_become_entries_and_travel_in_an_archive(site, page, tmp_path):
    olympiad = site.api("POST", "olympiads/", {"name": "Spring Games"})["id"]
    event = site.api("POST", "events/", {"olympiad": olympiad, "name": "Open", "game": "generic"})
    site.sign_in(page)
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(f"{site.url}/events/{event['id']}/files/")
    page.get_by_role("link", name="Import entries").click()
    page.get_by_label("Or paste cells").fill("Quill\tZoë\nVane\tYuri")
    page.get_by_role("button", name="Show the preview").click()

    expect(page.get_by_role("alert")).to_contain_text("No header was recognised")
    page.get_by_label("Column 1").select_option(label="Surname")
    page.get_by_label("Column 2").select_option(label="Given name")
    page.get_by_role("button", name="Update the preview").click()
    expect(page.get_by_text("2 to add")).to_be_visible()
    assert serious_violations(page) == []
    page.get_by_role("button", name="Confirm the import").click()
    expect(page.get_by_role("link", name="Zoë Quill").first).to_be_visible()

    page.goto(f"{site.url}/olympiads/{olympiad}/files/")
    with page.expect_download() as download:
        page.get_by_role("button", name="Archive").click()
    download.value.save_as(tmp_path / "games.zip")
    page.goto(f"{site.url}/olympiads/import/")
    page.get_by_label("The archive").set_input_files(tmp_path / "games.zip")
    page.get_by_role("button", name="Import the archive").click()
    expect(page.get_by_text("You have this already")).to_be_visible()
    page.get_by_label("Import it as a second copy").check()
    page.get_by_role("button", name="Import the archive").click()
    expect(page.get_by_text("The archive is imported.")).to_be_visible()


def test_a_large_archive_is_written_by_a_job(site, page):
    olympiad = site.api("POST", "olympiads/", {"name": "World Games"})["id"]
    event = site.api("POST", "events/", {"olympiad": olympiad, "name": "Open", "game": "generic"})
    site.api("POST", f"events/{event['id']}/entries/", [{"name": f"P{n}"} for n in range(2_500)])
    site.sign_in(page)
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(f"{site.url}/olympiads/{olympiad}/files/")
    page.get_by_role("button", name="Archive").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    with page.expect_download(timeout=60_000) as download:
        page.get_by_role("link", name="Download").click(timeout=60_000)
    assert b"P2499" in parts_of(download.value.path().read_bytes())["olympiad.json"]
    assert serious_violations(page) == []
