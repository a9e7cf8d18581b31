import pytest
from django.core.cache import cache
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tests.support.events import FIVE_THREE, ids, make_event, play, seat
from tournaments.events.services import olympiads
from tournaments.results.services import results
from tournaments.rules.entered_results import EnteredResult


def public_paths(event, match):
    entry = match.seats.first().entry_id
    return [
        *(f"/events/{event.pk}/{page}" for page in ("", "tables/", "crosstable/", "about/")),
        f"/entries/{entry}/",
        f"/matches/{match.pk}/",
        f"/olympiads/{event.olympiad_id}/",
        *(f"/api/v1/events/{event.pk}/{part}/" for part in ("standings", "crosstable", "entries")),
        f"/api/v1/entries/{entry}/explanation/",
        f"/api/v1/matches/{match.pk}/",
    ]


def played(owner, players, **settings):
    event = make_event(owner, players, **settings)
    for _round in range(2):
        *done, last = seat(event)
        for match in (*done, last):
            play(match, 1, 0)
    return event, last


def queries_for(client, path):
    cache.clear()
    with CaptureQueriesContext(connection) as queries:
        assert client.get(path).status_code == 200, path
    return len(queries)


def test_no_page_needs_more_queries_for_a_larger_field(web, owner):
    counts = []
    for players in (8, 40):
        event, match = played(owner, players, format="swiss")
        seat(event)
        own = [f"/events/{event.pk}/{page}/" for page in ("desk", "log", "players")]
        counts.append([queries_for(web, path) for path in public_paths(event, match) + own])
    assert counts[0] == counts[1]


def test_names_are_escaped(client, owner):
    event, match = played(owner, ["<b>Ada</b> {0}", "Ben {x} %s", "<i>Cy", "Di & <u>"])
    for path in public_paths(event, match)[:7]:
        text = client.get(path).text
        assert not any(tag in text for tag in ("<b>Ada", "<i>Cy", "<u>")), path
    assert "&lt;b&gt;Ada&lt;/b&gt; {0}" in client.get(f"/events/{event.pk}/").text


def test_the_crosstable_holds_each_players_points_against_each(client, owner):
    event = make_event(owner, 3, games_per_match=2)
    match = seat(event, ("Ada", "Ben"))[0]
    play(match, 1, 0)
    play(match, 1, 1, game=2)
    lines = client.get(f"/events/{event.pk}/crosstable/").context["pools"][0][2]
    cells = {
        entrant.name: {column: [m.points for m, _ in found] for column, found in cells if found}
        for _line, _row, entrant, cells in lines
    }
    assert cells == {"Ada": {2: [1.5]}, "Ben": {1: [0.5]}, "Cy": {}}


def test_a_draft_is_hidden_from_the_public(web, owner):
    event = make_event(owner)
    match = seat(event, publish=False)[0]
    for path in (f"/rounds/{match.round_id}/", f"/matches/{match.pk}/"):
        assert (web.get(path).status_code, Client().get(path).status_code) == (200, 404)
    assert "No round has been published" in Client().get(f"/events/{event.pk}/tables/").text


def test_a_private_olympiad_is_404_for_the_public(client, owner):
    event, match = played(owner, 4)
    olympiads.change_olympiad(owner, event.olympiad, 1, public=False)
    assert {client.get(path).status_code for path in public_paths(event, match)} == {404}
    assert "Club night" not in client.get("/").text


def test_short_names_keep_surnames_from_the_public(web, owner):
    event = make_event(owner, ["Ada Lovelace", "Ben Okri"], game="battle-sheep")
    match = seat(event, ("Ada Lovelace", "Ben Okri"))[0]
    results.save_game(
        owner, match, 1, EnteredResult(record=FIVE_THREE.format("Ada Lovelace", "Ben Okri"))
    )
    olympiads.change_olympiad(owner, event.olympiad, 1, short_names=True)
    for path in public_paths(event, match):
        assert "Lovelace" not in Client().get(path).text, path
    assert "Ada L." in Client().get(f"/events/{event.pk}/").text
    assert "Ada Lovelace" in web.get(f"/events/{event.pk}/").text


def test_only_the_top_is_ranked_in_public(client, owner):
    event = make_event(owner, 2)
    play(seat(event, ("Ada", "Ben"))[0], 1, 0)
    olympiads.change_olympiad(owner, event.olympiad, 1, public_top=1)
    for path in (f"/events/{event.pk}/", f"/api/v1/events/{event.pk}/standings/"):
        assert "Ada" in client.get(path).text and "Ben" not in client.get(path).text
    for name, ranked in (("Ada", True), ("Ben", False)):
        page = client.get(f"/entries/{ids(event)[name]}/")
        assert ("Why this place" in page.text) is ranked
        assert (page.context["summaries"][0].row is not None) is ranked


@pytest.mark.parametrize("page", ["", "tables/"])
def test_a_live_page_is_sent_again_only_after_a_change(client, owner, page):
    event = make_event(owner, 2)
    match = seat(event)[0]
    path = f"/events/{event.pk}/{page}"
    seen = {"X-Seen": client.get(path).text.split('data-seen="')[1].split('"')[0]}
    assert client.get(path, headers=seen).status_code == 204
    play(match, 1, 0)
    assert client.get(path, headers=seen).status_code == 200


def test_a_players_page_lists_a_bye_among_the_matches_in_round_order(client, owner):
    event = make_event(owner, 3, format="swiss")
    play(seat(event, ["Ada", "Ben"], byes=[(ids(event)["Cy"], "full")])[0], 1, 0)
    seat(event, ["Ada", "Cy"], byes=[(ids(event)["Ben"], "full")])
    page = client.get(f"/entries/{ids(event)['Cy']}/").text
    assert page.index("Round 1</h2>") < page.index("Bye") < page.index("Round 2</h2>")
