"""A score list speaks of scores, wherever other formats speak of tables and matches."""

import re

import pytest

from tests.support.events import ids, make_event, play, seat
from tests.support.pages import text

TABLE_WORDS = re.compile(r".{0,40}\b(tables?|match(es)?|opponents?|pairings?|seatings?)\b", re.I)


def table_words(web, paths):
    found = {}
    for path in paths:
        response = web.get(path, follow=True)
        assert response.status_code == 200, path
        # The grid's script has texts for every format.
        response.content = re.sub(
            rb"(?s)<template id=.grid-texts.*?</template>", b"", response.content
        )
        if word := TABLE_WORDS.search(text(response)):
            found[path] = word[0]
    return found


@pytest.mark.parametrize("scores", [1, 2])
def test_no_page_speaks_of_tables_or_matches(web, owner, scores):
    event = make_event(owner, format="score-list", rounds_planned=2, games_per_match=scores)
    pages = ("", "tables/", "crosstable/", "desk/", "hall/", "players/", "about/", "projector/")
    paths = [f"/events/{event.pk}/{page}" for page in (*pages, "print/crosstable/")]
    assert table_words(web, paths) == {}

    first, second, *_others = seat(event, publish=False)
    assert table_words(web, [f"/rounds/{first.round_id}/"]) == {}
    web.post(f"/rounds/{first.round_id}/publish/", {"revision": first.round.revision})
    play(first, 12)
    paths += [f"/events/{event.pk}/take-back/", f"/entries/{ids(event)['Ada']}/"]
    pages = ("", "grid/", "change/", "print/slips/", "print/names/")
    paths += [f"/rounds/{first.round_id}/{page}" for page in pages]
    paths += [f"/matches/{first.pk}/", f"/matches/{second.pk}/games/1/enter/"]
    paths += [f"/matches/{second.pk}/", f"/slip/{first.secret}/"]
    assert table_words(web, paths) == {}


def test_the_projector_shows_only_the_scores(client, owner):
    event = make_event(owner, format="score-list")
    play(seat(event)[0], 12)
    (shown,) = client.get(f"/events/{event.pk}/projector/", HTTP_X_SEEN="").json()["events"]
    assert (shown["seatings_title"], shown["standings_title"]) == ("", "Scores")


def test_the_tab_is_tables_again_once_a_later_stage_has_them(web, api, owner):
    event = make_event(owner, format="score-list")

    def second_tab():
        return web.get(f"/events/{event.pk}/").context["tabs"][1].label

    assert second_tab() == "Scores"
    api.post(f"/api/v1/events/{event.pk}/stages/", {"format": "final", "qualifiers": 2}, "json")
    assert second_tab() == "Tables"
