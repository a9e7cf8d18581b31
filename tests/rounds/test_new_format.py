"""A new format, added through the registry alone."""

import re
from pathlib import Path

import pytest

from tests.support.events import ids, make_event, table
from tests.support.pages import as_shown, text, url
from tournaments.core.errors import Refused
from tournaments.entries.services import entries
from tournaments.events.services import olympiads
from tournaments.files.archive.importing import import_archive
from tournaments.models import Event, Match, Round
from tournaments.rules.formats.base import StageFormat
from tournaments.rules.formats.registry import FORMATS, UnknownFormat, register
from tournaments.rules.points import outcome
from tournaments.rules.results import Bye, ByeKind, StageResults
from tournaments.rules.seating import Lineup, Seating, Table, seat_round
from tournaments.rules.standings import standings

ROOT = Path(__file__).resolve().parents[2]


class WinnerStaysOn(StageFormat):
    """One table. Each player in turn challenges the last winner, and the latest win ranks first."""

    key = "winner-stays-on"
    name = "Winner stays on"
    settings = frozenset({"tiebreaks"})
    seated_by_results = needs_all_results = True

    def planned_rounds(self, stage):
        return len(stage.entrants) - 1

    def seat(self, stage, lineup):
        number, holder = stage.rounds_seated + 1, lineup.players[0]
        if stage.matches:
            last = stage.matches[-1]
            holder = last.seats[outcome(last, stage).places.index(1)]
        seats = (holder, lineup.players[number])
        waiting = [
            Bye(number, entry, ByeKind.REST) for entry in lineup.players if entry not in seats
        ]
        return Seating([Table(seats)], waiting)

    def ranking_key(self, crosstable, entry):
        won = [number for number, result, _match, _seat in crosstable.cells[entry] if result.wins]
        return (max(won, default=0),)

    def explain_order(self, upper, lower):
        return "{0} is above {1} for winning later."


@pytest.fixture
def registered():
    register(WinnerStaysOn())
    yield
    del FORMATS[WinnerStaysOn.key]


# Ada beats Ben and Cy, then loses to Di. Ada has more points, but Di has the latest win.
GAMES = [(["Ada", "Ben"], (9, 1)), (["Ada", "Cy"], (9, 3)), (["Ada", "Di"], (4, 5))]
STANDINGS = [(1, "Di", 1), (2, "Ada", 2), (3, "Ben", 0), (3, "Cy", 0)]


def test_it_is_played_through_the_pages(registered, web, owner):
    new_event = url("new-event", olympiads.create_olympiad(owner, name="Club night"))
    page = web.get(new_event)
    assert "Winner stays on" in text(page)
    chosen = {"game": "generic", "format": "winner-stays-on", "rounds_planned": 1}
    web.post(new_event, as_shown(page.context["form"]) | chosen)
    event = Event.objects.get()
    entries.add_entries(owner, event, [entries.NewEntry(n) for n in ("Ada", "Ben", "Cy", "Di")])
    for number, (names, (first, second)) in enumerate(GAMES):
        web.post(url("seat", event), {"seen": number})
        web.post(url("publish", Round.objects.latest("id")))
        match = Match.objects.latest("id")
        assert [one.entry_id for one in match.seats.all()] == [ids(event)[n] for n in names]
        assert all(name in text(web.get(url("desk", event))) for name in names)
        scores = {"revision": 0, "scores_0": first, "scores_1": second}
        web.post(f"/matches/{match.pk}/games/1/enter/", scores)
    assert table(event) == STANDINGS
    explained = web.get(f"/entries/{ids(event)['Di']}/")
    assert "Di is above Ada for winning later." in text(explained)
    for name in ("event", "about", "crosstable", "projector", "print-standings", "event-medals"):
        assert web.get(url(name, event)).status_code == 200
    copy = import_archive(
        owner, web.get(url("export-archive", event.olympiad)).getvalue(), again=True
    )
    assert table(copy.events.get()) == STANDINGS


def test_it_is_played_through_the_api(registered, api):
    def post(route, body=None):
        return api.post(f"/api/v1/{route}", body, format="json")

    olympiad = post("olympiads/", {"name": "Club night"}).json()["id"]
    settings = {"olympiad": olympiad, "name": "Open", "game": "generic"}
    event = post("events/", settings | {"format": "winner-stays-on"}).json()["id"]
    entered = post(f"events/{event}/entries/", [{"name": n} for n in ("Ada", "Ben", "Cy", "Di")])
    name_of = {entry["id"]: entry["name"] for entry in entered.json()}
    for names, scores in GAMES:
        (match,) = post(f"events/{event}/rounds/").json()["matches"]
        assert [name_of[entry] for entry in match["seats"]] == names
        assert post(f"events/{event}/rounds/").status_code == 400
        api.put(f"/api/v1/matches/{match['id']}/games/1/", {"scores": scores}, format="json")
    assert post(f"events/{event}/rounds/").status_code == 400
    rows = api.get(f"/api/v1/events/{event}/standings/").json()["rows"]
    assert [(row["rank"], row["name"], row["points"]) for row in rows] == STANDINGS


def test_an_unknown_format_is_refused(owner):
    stage = StageResults("ladder", [1, 2])
    for work in (lambda: seat_round(stage, Lineup([1, 2])), lambda: standings(stage)):
        with pytest.raises(UnknownFormat, match="round-robin, swiss, knockout"):
            work()
    with pytest.raises(Refused, match="Choose one of these formats"):
        make_event(owner, format="ladder")


def test_a_key_is_registered_once():
    with pytest.raises(ValueError, match="already registered"):
        register(FORMATS["swiss"])


def test_nothing_else_asks_which_format_a_stage_has():
    asks = re.compile(
        r"(\.format|format_?|format_rules\.key|format_\.key) (==|!=|is|in|not in) (?!FORMATS)"
        r"|(==|!=| is| in) \(?Format\.|format=[a-z]+[ \"]"
    )
    assert asks.search("if stage.format == Format.SWISS") and asks.search('"format=swiss"')
    files = [*ROOT.glob("tournaments/**/*.py"), *ROOT.glob("templates/**/*.html")]
    found = [
        f"{path.name}: {line.strip()}"
        for path in files
        if "formats" not in path.parts
        for line in path.read_text(encoding="utf-8").splitlines()
        if asks.search(line) and not line.lstrip().startswith(("#", '"""'))
    ]
    assert found == []
