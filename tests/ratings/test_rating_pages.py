from types import SimpleNamespace

import pytest
from django.test import Client

from tests.support.events import api_as, appoint, make_event, play, seat, table
from tournaments.entries.services import entries
from tournaments.models import Olympiad
from tournaments.ratings import queries
from tournaments.ratings.chart import chart_of
from tournaments.rules.ratings import Rating, Step

# A first win is worth 79 points: tests/rules/test_ratings.py works it out by hand.
WON, LOST = 1579, 1421


def ada_beats_ben(owner, olympiad, **settings):
    event = make_event(owner, ["Ben Okri", "Ada King"], olympiad, **settings)
    (match,) = seat(event, ["Ada King", "Ben Okri"])
    play(match, 2, 1)
    return event, match


def ratings(client, event):
    rows = client.get(f"/api/v1/events/{event.pk}/ratings/").json()["results"]
    return [(row["name"], row["rating"]) for row in rows]


def test_other_games_are_rated_by_discipline_and_follow_corrections(api, owner, olympiad, secret):
    _event, match = ada_beats_ben(owner, secret, name="Blitz", discipline="Gô")
    go, chess = (make_event(owner, 0, olympiad, name=name) for name in ("GO", "Chess"))
    assert ratings(api, go) == [("Ada King", WON), ("Ben Okri", LOST)]
    assert ratings(api, chess) == []
    play(match, 1, 2, revision=1)
    assert ratings(api, go) == [("Ben Okri", WON), ("Ada King", LOST)]


def test_seeding(api, owner, olympiad, secret):
    ada_beats_ben(owner, secret)
    event = make_event(owner, ["Cy", "Ben Okri", "Ada King"], olympiad)
    entries.add_entries(owner, event, [entries.NewEntry("Di", rating=1500)])
    url = f"/api/v1/events/{event.pk}/seed-by-ratings/"
    assert "Nobody" in api_as(appoint(olympiad, "owner")).post(url).json()["detail"]
    assert api_as(appoint(olympiad, "scorer")).post(url).status_code == 403
    assert api.post(url).json() == {"rated": 2}
    assert [row[1] for row in table(event)] == ["Ada King", "Di", "Ben Okri", "Cy"]
    seat(event)
    assert "before its first round" in api.post(url).json()["detail"]


@pytest.mark.parametrize(
    "setting", [{"public": False}, {"short_names": True}, {"public_top": 1}], ids=str
)
def test_a_visitor_sees_no_results_from_an_olympiad_with_privacy_limits(
    visitor, api, owner, olympiad, secret, who, setting
):
    Olympiad.objects.filter(pk=secret.pk).update(**{"public": True, **setting})
    ada_beats_ben(owner, secret)
    event, _match = ada_beats_ben(owner, olympiad)
    ada = who("Ada King")
    page = visitor.get(f"/people/{ada.pk}/").text
    assert "<b>1</b> of 2" in page and f"from 1500 to {WON} in one game" in page
    assert "Hidden" not in page
    assert ratings(visitor, event) == [("Ada King", WON), ("Ben Okri", LOST)]
    whole = api.get(f"/api/v1/people/{ada.pk}/history/").json()
    assert [one["place"] for one in whole["events"]] == [1, 1]
    assert whole["ratings"][0]["games"] == 2


def test_a_short_name_is_not_linked_to_a_full_name(visitor, owner, olympiad, secret, who):
    Olympiad.objects.filter(pk=secret.pk).update(public=True, short_names=True)
    for at in (olympiad, secret):
        ada_beats_ben(owner, at)
    child = who("Ada King", secret)
    for url in (f"/people/{child.pk}/", f"/api/v1/people/{child.pk}/history/"):
        page = visitor.get(url).text
        assert "Ada K." in page
        assert not any(word in page for word in ("King", "Spring games", str(WON)))
    assert f"/people/{child.pk}/" not in visitor.get(f"/olympiads/{secret.pk}/ratings/").text


def test_the_chart_spans_its_grid():
    chart = chart_of(Rating([Step(1, 1600, 0), Step(1, 1400, 0)]))
    assert chart.line == "44,88 217,12 390,164"
    assert chart.grid == [(164, 1400), (126, 1450), (88, 1500), (50, 1550), (12, 1600)]
    assert chart_of(Rating([Step(1, 1500, 0)])).line == "44,164 390,164"


def test_only_a_visitors_page_in_a_large_olympiad_may_lag(web, owner, olympiad, monkeypatch):
    def leader(client):
        return client.get(f"/olympiads/{olympiad.pk}/ratings/").context["rows"][0].participant

    monkeypatch.setattr(queries, "time", clock := SimpleNamespace(monotonic=lambda: 0))
    event, match = ada_beats_ben(owner, olympiad)
    assert str(leader(Client())) == "Ada King"
    play(match, 1, 2, revision=1)
    assert str(leader(Client())) == "Ben Okri"

    monkeypatch.setattr(queries, "LAGS", [(2, 1.8)])
    assert str(leader(Client())) == "Ben Okri"
    play(match, 2, 1, revision=2)
    assert str(leader(Client())) == "Ben Okri"
    assert ratings(Client(), event)[0] == ("Ada King", WON)
    assert str(leader(web)) == "Ada King"
    play(match, 1, 2, revision=3)
    assert str(leader(web)) == "Ben Okri"
    play(match, 2, 1, revision=4)
    clock.monotonic = lambda: 2
    assert str(leader(Client())) == "Ada King"
