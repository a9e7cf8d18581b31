"""Entering and choosing a deck, and freezing it once games depend on it."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.birds import Deck
from tests.files.sheets import xlsx
from tests.support.events import api_as, appoint, make_event, play
from tests.support.playing import (
    HEADINGS,
    SMALL_DECK,
    one_table,
    played,
    save_record,
    small_deck_record,
)
from tournaments.core.errors import Conflict, Refused
from tournaments.models import Equipment, Role
from tournaments.playing.services import equipment

EDITED = SMALL_DECK.replace("Card 1", "First")


@pytest.fixture
def table(owner):
    return one_table(owner, "angry-birds")


@pytest.fixture
def event(table):
    return table[0]


@pytest.fixture
def deck(owner, event):
    return equipment.create_equipment(owner, event, "Ours", SMALL_DECK)


def upload(web, event, data, name="Ours"):
    body = {"name": name, "file": SimpleUploadedFile("deck.csv", data)}
    return web.post(f"/events/{event.pk}/kits/new/", body)


@pytest.mark.parametrize(
    "data",
    [
        SMALL_DECK.replace(",", ";").replace("\n", "\r\n").encode("utf-8-sig"),
        SMALL_DECK.replace(",", "\t").encode("utf-16"),
        ("Our deck,,\n\n" + SMALL_DECK + ",,,\n").encode(),
        (SMALL_DECK + "Total,,,,10,10,10,10,10\n").encode(),
    ],
)
def test_a_deck_is_read_in_common_csv_variants(web, event, data):
    assert upload(web, event, data).status_code == 302
    assert Equipment.objects.get().text == SMALL_DECK


def test_a_deck_is_found_on_a_later_sheet(web, event):
    cards = [line.split(",") for line in SMALL_DECK.splitlines()]
    notes = [["Name", "Job"], ["Olga", "Printing"]]
    faulty = xlsx(Notes=notes, Cards=[*cards, ["c9", "Odd", "cow"]])
    assert "The kind is “cow”" in upload(web, event, faulty).text
    assert upload(web, event, xlsx(Notes=notes, Cards=cards)).status_code == 302
    assert Equipment.objects.get().text == SMALL_DECK


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (SMALL_DECK.replace("Card 2,bird", "Card 2,cow").encode(), "Line 3: The kind is “cow”"),
        (b"id,name\nc1,One\n", "These are missing: kind, material"),
        (b"x" * (1024 * 1024 + 1), "at most 1 MiB"),
    ],
    ids=["kind", "columns", "size"],
)
def test_an_invalid_file_is_refused_with_the_reason(web, event, data, words):
    assert words in upload(web, event, data).text
    assert not Equipment.objects.exists()


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_a_download_uploads_as_the_same_deck_and_holds_no_formula(owner, web, event, extension):
    deck = equipment.create_equipment(owner, event, "Odd", SMALL_DECK.replace("Card 1", "=1+1"))
    data = web.get(f"/events/{event.pk}/kits/{deck.pk}.{extension}").content
    assert b'"=1+1' not in data
    upload(web, event, data)
    assert Equipment.objects.get(name="Ours").text == deck.text


def test_the_editor_changes_and_removes_cards_and_keeps_a_faulty_row(web, event, deck):
    url = f"/events/{event.pk}/kits/{deck.pk}/edit/"
    assert 'value="Card 6"' in web.get(url).text
    cells = [cell for line in EDITED.splitlines()[1:] for cell in line.split(",")] + [""] * 18
    page = web.post(url, {"name": "Ours", "revision": 1, "cell": [*cells[:4], "lots", *cells[5:]]})
    assert "Line 2: The power is “lots”" in page.text
    assert 'value="First"' in page.text
    web.post(url, {"name": "Ours", "revision": 1, "cell": cells, "remove": 5})
    deck.refresh_from_db()
    assert deck.text.splitlines() == EDITED.splitlines()[:6]


def test_a_stale_edit_conflicts_and_a_repeated_one_is_harmless(owner, event, deck):
    for _twice in range(2):
        equipment.change_equipment(owner, event, deck, 1, "Ours", EDITED)
    with pytest.raises(Conflict):
        equipment.change_equipment(owner, event, deck, 1, "Ours", SMALL_DECK)
    assert equipment.create_equipment(owner, event, "Ours", EDITED) == deck


@pytest.mark.parametrize("name", ["OURS", "Practice", " "])
def test_a_deck_needs_a_unique_name(owner, event, deck, name):
    with pytest.raises(Refused) as refusal:
        equipment.create_equipment(owner, event, name, EDITED)
    assert refusal.value.field == "name"


def test_the_event_follows_the_size_of_its_deck(owner, event, deck):
    equipment.use_equipment(owner, event, deck, event.revision)
    assert event.options["deck_size"] == 6
    equipment.change_equipment(
        owner, event, deck, 1, "Ours", SMALL_DECK + "c7,Seven,pig,ice,7,7,7,7,7\n"
    )
    event.refresh_from_db()
    assert event.options["deck_size"] == 7


def test_a_used_deck_is_frozen_and_stays_chosen_but_can_be_copied(owner, web, table, deck):
    event, match = table
    equipment.use_equipment(owner, event, deck, event.revision)
    play(match, 4, 2)
    for change in (
        lambda: equipment.change_equipment(owner, event, deck, 1, "Ours", EDITED),
        lambda: equipment.delete_equipment(owner, event, deck),
        lambda: equipment.use_equipment(owner, event, None, event.revision),
    ):
        with pytest.raises(Refused, match="depend on it"):
            change()
    copy = web.get(f"/events/{event.pk}/kits/new/?copy={deck.pk}").text
    assert 'value="Ours, copy"' in copy
    assert 'value="Card 6"' in copy
    assert "Play with this one" not in web.get(f"/events/{event.pk}/kits/0/").text


def test_a_record_that_names_a_deck_of_the_olympiad_replays_and_freezes_it(
    owner, event, deck, checked
):
    other, match = one_table(
        owner, "angry-birds", ("Cy", "Di"), olympiad=event.olympiad, options={"deck_size": 6}
    )
    with checked():
        save_record(match, small_deck_record("ours"))
    assert (played(match).summary, played(match).check.status) == ("4–2", "verified")
    assert other.kit is None
    with pytest.raises(Refused, match="frozen"):
        equipment.change_equipment(owner, event, deck, 1, "Renamed", SMALL_DECK)


def test_another_olympiads_deck_is_unknown(owner, api, deck):
    other, match = one_table(owner, "angry-birds")
    with pytest.raises(Refused, match="“Ours” is not known"):
        save_record(match, small_deck_record("Ours"))
    assert api.get(f"/api/v1/events/{other.pk}/kits/{deck.pk}/").status_code == 404
    assert (
        api.put(f"/api/v1/events/{other.pk}/kit/", {"kit": deck.pk, "revision": 1}).status_code
        == 400
    )


def test_a_record_with_another_deck_than_the_events_is_flagged(owner, table, deck, checked):
    event, match = table
    equipment.use_equipment(
        owner, event, equipment.create_equipment(owner, event, "Theirs", EDITED), event.revision
    )
    with checked():
        save_record(match, small_deck_record("Ours"))
    assert "another deck" in played(match).check.message


def test_a_new_deck_cannot_change_what_an_old_record_means(owner, table, deck):
    event, match = table
    equipment.use_equipment(owner, event, deck, event.revision)
    save_record(match, small_deck_record("Blue box"))
    with pytest.raises(Refused, match="A saved record already"):
        equipment.create_equipment(owner, event, "blue box", EDITED)


def test_who_may_see_and_change_a_deck(owner, client, event, deck):
    url = f"/api/v1/events/{event.pk}/kits/"
    assert [row["name"] for row in client.get(url).json()["results"]] == ["practice"]
    assert client.get(f"/events/{event.pk}/kits/{deck.pk}/").status_code == 404
    assert "invented" in client.get(f"/events/{event.pk}/kits/0/").text
    change = {"text": EDITED, "revision": 1}
    scorer = api_as(appoint(event.olympiad, Role.SCORER))
    assert scorer.patch(f"{url}{deck.pk}/", change).status_code == 403

    other = make_event(owner, 0, event.olympiad, game="angry-birds")
    equipment.use_equipment(owner, other, deck, other.revision)
    arbiter = api_as(appoint(event.olympiad, Role.ARBITER, only=[event]))
    assert arbiter.patch(f"{url}{deck.pk}/", change).status_code == 403


def test_the_api_uploads_edits_chooses_and_deletes(api, event):
    url, choice = f"/api/v1/events/{event.pk}/kits/", f"/api/v1/events/{event.pk}/kit/"
    body = {"name": "Ours", "file": SimpleUploadedFile("d.csv", SMALL_DECK.encode())}
    pk = api.post(url, body, format="multipart").json()["id"]
    assert api.patch(f"{url}{pk}/", {"text": EDITED, "revision": 1}).json()["revision"] == 2
    assert api.put(choice, {"kit": pk, "revision": 9}).status_code == 409
    assert api.put(choice, {"kit": pk, "revision": 1}).status_code == 204
    assert api.delete(f"{url}{pk}/").status_code == 400
    assert api.put(choice, {"kit": None, "revision": 2}).status_code == 204
    assert api.delete(f"{url}{pk}/").status_code == 204
    assert api.get(f"{url}0/").json()["text"] == Deck.practice().text
    assert api.patch(f"{url}0/", {"text": EDITED, "revision": 1}).status_code == 400


@pytest.mark.parametrize(
    "body",
    [{}, {"text": HEADINGS}, {"seed": "1"}, {"text": "\0"}, {"text": SMALL_DECK, "seed": "1"}],
)
def test_the_api_refuses_bad_input(api, event, body):
    assert api.post(f"/api/v1/events/{event.pk}/kits/", {"name": "X", **body}).status_code == 400


def test_a_game_without_equipment_has_no_equipment_pages(owner, web):
    event = make_event(owner, 0)
    for tail in ("new/", "0/", "0.csv", f"{10**30}/"):
        assert web.get(f"/events/{event.pk}/kits/{tail}").status_code == 404
