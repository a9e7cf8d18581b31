"""What users stored with a release opens whole. Each folder here is one format, and never changes.

Each has the made-up olympiad that `tests.support.sample_olympiad` then made, as a backup and as an
archive. Format 2 adds a game stopped on time, and analyses.
"""

import gzip
import json
import sqlite3
from collections import Counter
from contextlib import closing
from fractions import Fraction
from pathlib import Path

import pytest

from games import registry
from tests.support.site import Site
from tournaments.core.entrants import entrants_of
from tournaments.files.archive.format import TABLES
from tournaments.files.archive.importing import import_archive
from tournaments.models import Change, Check, Game, Match, Score
from tournaments.results.queries.stage_results import current_stage
from tournaments.standings.queries.standings import standings_of

FOLDERS = sorted(Path(__file__).parent.glob("[0-9]*"))
# Format 1 stored these sentences without keys.
REASON = "The same score group: each is on 0."
VERDICT = (
    "Move 7: Player 1 cannot play h2-e2:16: at least one sheep must stay behind, and h2 has only 8."
)


def query(path, sql):
    with closing(sqlite3.connect(path)) as database:
        return database.execute(sql).fetchall()


@pytest.fixture(scope="module", params=FOLDERS, ids=lambda folder: folder.name)
def folder(request):
    return request.param


@pytest.fixture(scope="module")
def standings(folder):
    """As the release showed them: each event's [rank, name, points]."""
    return json.loads((folder / "standings.json").read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def database(folder, tmp_path_factory):
    path = tmp_path_factory.mktemp("released") / "flockmaster.sqlite3"
    path.write_bytes(gzip.decompress((folder / "flockmaster.sqlite3.gz").read_bytes()))
    return path


def test_the_kept_standings_follow_from_the_kept_rows(database, standings):
    winners = query(
        database,
        "SELECT event.name, person.name, (SELECT count(*) FROM tournaments_score other"
        "  WHERE other.game_id = score.game_id AND other.place = 1)"
        " FROM tournaments_score score JOIN tournaments_seat seat ON seat.id = score.seat_id"
        " JOIN tournaments_member member ON member.entry_id = seat.entry_id"
        " JOIN tournaments_event event ON event.id = member.event_id"
        " JOIN tournaments_participant part ON part.id = member.participant_id"
        " JOIN tournaments_person person ON person.id = part.person_id WHERE score.place = 1",
    )
    points = Counter({("Swiss", name): -1 for _, name, total in standings["Swiss"] if total < 0})
    for event, name, sharing in winners:
        points[event, name] += Fraction(1, sharing)
    assert len(winners) > 30
    for event, rows in standings.items():
        assert [total for _, _, total in rows] == [points[event, name] for _, name, _ in rows]


def test_the_database_opens_whole(database, standings):
    site = Site()
    try:
        site.data.mkdir()
        live = site.data / "flockmaster.sqlite3"
        live.write_bytes(database.read_bytes())
        site.command("migrate")
        tables = query(
            database,
            "SELECT name FROM sqlite_master WHERE name GLOB 'tournaments_*' AND type = 'table'",
        )
        assert len(tables) > 30
        for (table,) in tables:
            columns = [row[1] for row in query(database, f"PRAGMA table_info({table})")]
            listed = ", ".join(f'"{name}"' for name in columns)
            everything = f"SELECT {listed} FROM {table} ORDER BY id"
            assert query(live, everything) == query(database, everything), table
        site.start()
        for event in site.api("GET", "olympiads/1/events/", name=None)["results"]:
            rows = site.api("GET", f"events/{event['id']}/standings/", name=None)["rows"]
            assert [[r["rank"], r["name"], r["points"]] for r in rows] == standings[event["name"]]
        assert site.api("GET", "matches/17/", name=None)["reasons"] == [REASON]
        assert site.api("GET", "matches/10/games/1/", name=None)["check"]["message"] == VERDICT
    finally:
        site.close()


def test_the_archive_opens_whole(folder, database, standings, owner):
    olympiad = import_archive(owner, (folder / "olympiad.zip").read_bytes())
    found = {}
    for event in olympiad.events.all():
        names, rows = entrants_of(event).names(), standings_of(current_stage(event)).rows
        found[event.name] = [[row.rank, names[row.entry], row.points] for row in rows]
    assert found == standings
    stored = {name for (name,) in query(database, "SELECT name FROM sqlite_master")}
    for table in (table for table in TABLES if table.model._meta.db_table in stored):
        [(rows,)] = query(database, f"SELECT count(*) FROM {table.model._meta.db_table}")
        added = table.model is Change  # the import's own entry
        assert table.model._base_manager.count() == rows + added, table.name
    kept = query(database, "SELECT place, units FROM tournaments_score ORDER BY id")
    assert list(Score.objects.order_by("id").values_list("place", "units")) == kept
    kept = query(database, "SELECT record FROM tournaments_game ORDER BY id")
    assert list(Game.objects.order_by("id").values_list("record")) == kept
    kept = query(database, "SELECT text FROM tournaments_change ORDER BY id")
    assert list(Change.objects.order_by("id").values_list("text"))[: len(kept)] == kept
    assert Check.objects.get(status="flagged").message == VERDICT
    assert [note.told({}) for note in Match.objects.order_by("id")[16].reasons] == [REASON]


def test_its_records_keep_their_verdicts(folder, database):
    checked = query(
        database,
        "SELECT record, status FROM tournaments_game game"
        " JOIN tournaments_check ON game_id = game.id WHERE record != ''",
    )
    verdicts = Counter((status, registry.verify(record).verdict) for record, status in checked)
    verified = {"1": 37, "2": 38}[folder.name]
    assert verdicts == {("verified", "verified"): verified, ("flagged", "illegal"): 1}
