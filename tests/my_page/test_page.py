"""What a person's own page shows."""

from datetime import time, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.awards import ranked_event, set_privacy
from tests.support.events import ids, make_event, play, seat
from tests.support.my_page import page_of
from tests.support.pages import text, url
from tournaments.core.cache import clear_all
from tournaments.core.live import current_versions
from tournaments.entries.services.entries import NewEntry, add_entries
from tournaments.events.services.stages import add_stage
from tournaments.hall.services.clock import start_clock
from tournaments.models.people import PersonalLink
from tournaments.my_page.queries import everyones_results
from tournaments.results.services.results import set_absent
from tournaments.rounds.services.rounds import seat_next
from tournaments.schedule.queries import today_in
from tournaments.schedule.services import add_session


@pytest.fixture
def event(owner):
    return make_event(owner, 4, name="Sheep", format="swiss", games_per_match=2, first_table=7)


def test_the_top_says_where_to_go_and_who_moves_first(client, owner, event):
    day = today_in(event.olympiad)
    add_session(owner, event, day=day, start=time(0), end=time(23, 59), room="Main hall")
    match, _other = seat(event, ("Ada", "Ben"), ("Cy", "Di"))
    start_clock(owner, match.round, 30)
    ben = page_of(event, "Ben")
    page = client.get(ben)
    expected = "Sheep Round 1 Table 7 Seat 2 Room: Main hall Against Ada Game 1: Ada moves first."
    assert expected in text(page)
    assert 'role="timer"' in page.text
    play(match, 1, 0)
    assert "Game 2: You move first." in text(client.get(ben))


def test_a_draft_is_not_shown(client, owner, event):
    seat_next(owner, event)
    page = text(client.get(page_of(event, "Ada")))
    assert "Your table appears here when the round is published." in page
    assert "Against" not in page


def shown_to(client, event, name):
    """Their own page, and what "Where do I sit?" says."""
    pages = (
        client.get(page_of(event, name)),
        client.get(url("find-seat", event.olympiad), {"name": name}),
    )
    return [text(page) for page in pages]


@pytest.mark.parametrize(
    ("settings", "is_out"),
    [
        ({"format": "knockout"}, True),
        ({"format": "knockout", "bronze_match": True}, False),
        ({"format": "knockout", "plate": True}, False),
        ({"format": "double-elimination"}, False),
    ],
)
def test_only_someone_who_is_knocked_out_is_told_so(client, owner, settings, is_out):
    cup = make_event(owner, 4, **{"bronze_match": False} | settings)
    for match in seat(cup):
        play(match, 1, 0)
    loser = match.seats.last().entry.members.get().participant.person.name
    assert all("If you play again" in page for page in shown_to(client, cup, loser))
    seat(cup)
    assert ["no more matches" in page for page in shown_to(client, cup, loser)] == [is_out] * 2


def test_someone_who_did_not_qualify_is_told_so(client, owner):
    event = make_event(owner, 4, format="swiss", rounds_planned=1)
    add_stage(owner, event, None, format="knockout", qualifiers=2)
    for match in seat(event, ("Ada", "Ben"), ("Cy", "Di")):
        play(match, 1, 0)
    seat(event)
    assert all("no more matches" in page for page in shown_to(client, event, "Ben"))


def test_a_latecomer_is_sent_to_the_arbiter_and_a_walkover_is_not_called_played(
    client, owner, event
):
    match, _other = seat(event, ("Ada", "Ben"), ("Cy", "Di"))
    add_entries(owner, event, [NewEntry("Eve")])
    assert all("seated without you" in page for page in shown_to(client, event, "Eve"))
    set_absent(owner, match, [ids(event)["Ben"]])
    assert all("No opponent" in page for page in shown_to(client, event, "Ada"))


def test_the_week_marks_its_clashes(client, owner, event):
    day = today_in(event.olympiad) + timedelta(days=1)
    add_session(owner, event, day=day, start=time(10), end=time(12))
    for name, start in (("Go", 11), ("Chess", 13)):
        other = make_event(owner, 2, event.olympiad, name=name)
        add_session(owner, other, day=day, start=time(start), end=time(start + 2))
    week = client.get(page_of(event, "Ada")).context["week"]
    assert [(str(one.session.event), list(map(str, one.clashes))) for one in week] == [
        *(("Sheep", ["Go"]), ("Go", ["Sheep"])),
        ("Chess", []),
    ]


def test_it_lists_results_places_and_the_pentamind(client, event):
    ranked_event(event.olympiad, ["Eve", "Ada", "Flo", "Gus", "Hal"], name="Go")
    page = text(client.get(page_of(event, "Ada")))
    # Second of five scores 100 × 10/11 × 3/4.
    assert "Pentamind Place 2 · Points: 68.18 Not final. Go Place 2 of 5" in page
    first, _second = seat(event, ("Ada", "Ben"), ("Cy", "Di"))
    play(first, 1, 0)
    page = text(client.get(page_of(event, "Ada")))
    assert "Sheep Place 1 of 4 so far · Points: 1 Round 1 Ada&nbsp; 1 – Ben&nbsp; 0" in page


def test_a_place_that_the_public_is_not_shown_is_not_shown_here(client, event):
    ranked_event(event.olympiad, ["Eve", "Ada"], name="Go")
    set_privacy(event.olympiad, public_top=1)
    assert "Place" not in text(client.get(page_of(event, "Ada")))


def test_a_large_olympiads_page_leaves_its_results_to_a_second_request(client, event, monkeypatch):
    ranked_event(event.olympiad, ["Eve", "Ada"], name="Go")
    monkeypatch.setattr(everyones_results, "LARGE", 5)
    path = page_of(event, "Ada")
    assert "Place 2 of 2" not in text(client.get(path))
    assert "Place 2 of 2" in text(client.get(path + "results/", headers={"HX-Request": "true"}))


def test_the_queries_do_not_grow_with_the_field(client, owner):
    counts = []
    for size in (4, 24):
        event = make_event(owner, size, format="swiss")
        for match in seat(event):
            play(match, 1, 0)
        path, subjects = page_of(event, "Ada"), []
        for name in ("Ben", "Cy", "Di")[: size // 8]:
            page_of(event, name)
        links = PersonalLink.objects.filter(participant__olympiad=event.olympiad)
        subjects = [("person", link.pk) for link in links]
        client.cookies.clear()
        clear_all()
        with CaptureQueriesContext(connection) as queries:
            client.get(path)
            current_versions(subjects)
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_the_opened_page_names_its_version_so_that_its_first_poll_needs_no_render(client, event):
    page = client.get(page_of(event, event.members.first().participant.person.name))
    kind, pk, version, _age = page["X-Live"].split()
    assert current_versions([(kind, int(pk))]) == {(kind, int(pk)): version}
    assert f'data-seen="{version}"' in page.text
    assert page.cookies  # which keeps the web server from sharing it
