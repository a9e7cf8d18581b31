"""A legal record that seems to belong to another game is saved, and flagged."""

from importlib import import_module

import pytest
from django.apps import apps

from games import registry
from tests.games.samples import LEVEL_GAME, birds_record, sheep_record
from tests.support.events import DRAWN, FIVE_THREE, TWO_TILES, ids, make_event, scores, seat
from tests.support.playing import played, save_record
from tournaments.events.services import olympiads
from tournaments.files.archive.importing import import_archive
from tournaments.files.archive.packing import archive_of
from tournaments.hall.services import reports
from tournaments.models import Check, Game, Match, User
from tournaments.playing.services import analyses, rulings
from tournaments.results.services import checks, results
from tournaments.rounds.services import undoing
from tournaments.rules.entered_results import EnteredResult
from tournaments.standings.queries.provisional import is_provisional

NAMES = ["Ada King", "Ben Day", "Cy Moor", "Di Stéphane"]
UNNAMED = FIVE_THREE.format("X", "Y")
RULED = UNNAMED.replace("[Board", '[Adjudicated "7 proven"]\n[Board')


@pytest.fixture
def event(owner):
    return make_event(owner, NAMES, game="battle-sheep", format="swiss", rounds_planned=3)


@pytest.fixture
def tables(event):
    return seat(event, NAMES[:2], NAMES[2:])


@pytest.fixture
def verdict(checked):
    def verdict(match, record, revision=None):
        with checked():
            save_record(match, record, revision=revision)
        return played(match).check.status

    return verdict


@pytest.mark.parametrize(
    ("first", "second", "status"),
    [
        ("Cy Moor", "Di Stéphane", "flagged"),
        ("Ada King", "DI STEPHANE", "flagged"),
        ("Cy", "Di", "flagged"),
        ("Moor, Cy", "?", "flagged"),
        ("Cy M.", "Di S.", "flagged"),
        ("Ada K.", "Ben D.", "verified"),
        ("King, Ada", "Benny", "verified"),
        ("C", "D", "verified"),
        ("", "?", "verified"),
    ],
)
def test_a_record_that_names_other_entrants(tables, verdict, first, second, status):
    assert verdict(tables[0], FIVE_THREE.format(first, second)) == status
    assert played(tables[0]).result.scores == (5, 3)
    assert "Cy" not in played(tables[0]).check.message


def test_a_given_name_that_two_tables_share_is_taken_for_this_tables(owner, verdict):
    names = ["Ada King", "Ben Day", "Ada Moor", "Ben Fox"]
    match = seat(make_event(owner, names, game="battle-sheep"), names[:2], names[2:])[0]
    assert verdict(match, FIVE_THREE.format("Ada", "Ben")) == "verified"
    assert verdict(match, FIVE_THREE.format("Ada Moor", "Ben"), 1) == "flagged"


@pytest.mark.parametrize("record", [FIVE_THREE.format(*NAMES[2:]), RULED])
def test_a_record_reported_from_a_phone_is_flagged_too(event, tables, checked, record):
    match, entries = tables[0], ids(event)
    reports.report_game(match.secret, entries["Ada King"], 1, EnteredResult(record=record))
    with checked():
        reports.report_game(match.secret, entries["Ben Day"], 1, scores(5, 3))
    assert played(match).check.status == "flagged"


@pytest.mark.parametrize(
    "copy",
    [
        sheep_record(Player1="X", Event="Another"),
        sheep_record(LEVEL_GAME.upper().replace("\n", " {again} ") + " pass"),
        sheep_record(Board=None, Tiles="a1 b1 a2 b2, c1 d1 c2 d2"),
    ],
)
def test_a_fingerprint_is_of_the_moves_and_the_pasture_alone(copy):
    fingerprint = registry.get("battle-sheep").fingerprint
    assert fingerprint(copy) == fingerprint(sheep_record()) != ""
    longer = sheep_record(Board="a1 b1 c1 d1 a2 b2 c2 d2 e1 f1 e2 f2")
    assert len({fingerprint(copy), fingerprint(longer), fingerprint(UNNAMED), ""}) == 4


def test_a_card_battle_has_a_fingerprint_once_it_is_long_enough():
    fingerprint = registry.get("angry-birds").fingerprint
    duels = "duel power B03 P11\nduel rarity B04 P12\n"
    assert fingerprint(birds_record(duels)) == fingerprint(birds_record(duels.lower())) != ""
    assert fingerprint(birds_record(duels)) != fingerprint(birds_record(duels.replace("4", "5")))
    assert fingerprint(birds_record("duel power B03 P11\ntime")) == fingerprint("[Game") == ""


def test_the_second_use_of_a_record_is_flagged_whichever_is_checked_first(tables):
    for match in tables:
        save_record(match, UNNAMED)
    for check in Check.objects.order_by("-id"):
        checks.run_check(check.pk)
    first, second = (played(match).check for match in tables)
    assert (first.status, second.status) == ("verified", "flagged")
    assert "Round 1, table 1, game 1" in second.message


def test_a_correction_to_another_games_record_is_the_repeat(tables, verdict):
    verdict(tables[0], DRAWN.format("X", "Y"))
    verdict(tables[1], UNNAMED)
    assert verdict(tables[0], UNNAMED, 1) == "flagged"
    assert played(tables[1]).check.status == "verified"


@pytest.mark.parametrize("actions", ["resign", "a1-d1:8 resign"])
def test_a_very_short_game_may_recur(tables, verdict, actions):
    record = TWO_TILES.format("X", "Y") + actions
    assert [verdict(match, record) for match in tables] == ["verified", "verified"]


def test_another_event_may_have_the_same_game(owner, event, tables, verdict):
    other = seat(make_event(owner, 2, event.olympiad, name="Other", game="battle-sheep"))[0]
    assert [verdict(match, UNNAMED) for match in (tables[0], other)] == ["verified", "verified"]


@pytest.mark.parametrize(
    "instead", [EnteredResult(record=DRAWN.format("X", "Y")), scores(9, 8), None]
)
def test_the_flag_is_removed_with_the_other_record(owner, event, tables, verdict, checked, instead):
    assert [verdict(match, UNNAMED) for match in tables] == ["verified", "flagged"]
    with checked():
        if instead:
            results.save_game(owner, tables[0], 1, instead, 1)
        else:
            results.clear_game(owner, tables[0], 1, 1)
    assert played(tables[1]).check.status == "verified"
    assert not is_provisional(event)


def test_the_flag_goes_when_the_other_round_is_taken_back(owner, event, tables, verdict, checked):
    for match in tables:
        results.save_game(owner, match, 1, scores(9, 8))
    later = seat(event)[0]
    verdict(later, UNNAMED)
    assert verdict(tables[0], UNNAMED, 1) == "flagged"
    with checked():
        undoing.take_back(owner, later.round, 1)
    assert played(tables[0]).check.status == "verified"


def test_a_check_is_redone_if_the_repeated_game_is_cleared_while_it_runs(
    owner, tables, monkeypatch
):
    for match in tables:
        save_record(match, UNNAMED)
    doubts = checks.doubts_about

    def cleared_meanwhile(check):
        found = list(doubts(check))
        results.clear_game(owner, tables[0], 1, 1)
        return found

    monkeypatch.setattr(checks, "doubts_about", cleared_meanwhile)
    checks.run_check(played(tables[1]).check.pk)
    assert played(tables[1]).check.status == "pending"


def test_records_of_the_last_release_get_their_fingerprints(tables, verdict):
    verdict(tables[0], UNNAMED)
    Game.objects.update(fingerprint="")
    import_module("tournaments.migrations.0004_fingerprint_records").fingerprint_records(apps, None)
    assert verdict(tables[1], UNNAMED) == "flagged"


@pytest.mark.parametrize(
    "tag", ['[Adjudicated "7 proven"]', " [adjudicated “7 estimate”]", '[Adjudicated "yes"]']
)
def test_a_typed_adjudication_is_flagged_and_not_shown_as_one(web, tables, verdict, tag):
    match, record = tables[0], UNNAMED.replace("[Board", tag + "\n[Board")
    assert verdict(match, record) == "flagged"
    assert verdict(match, record + "{again}", 1) == "flagged"
    assert "Adjudicated:" not in web.get(f"/matches/{match.pk}/").text
    assert "had this game adjudicated" not in web.get(f"/matches/{match.pk}/games/1/").text
    assert registry.verify(record).verdict == "verified"
    assert verdict(match, UNNAMED, 2) == "verified"


def test_a_stored_adjudication_stays_verified_until_its_moves_change(tables, verdict):
    verdict(tables[0], RULED)
    Game.objects.update(typed_ruling=False)  # as the migration leaves it
    assert verdict(tables[0], RULED.replace("\n", "\r\n") + "{seen}", 1) == "verified"
    assert verdict(tables[0], RULED.replace("d1-c1:1", "d1-c1:2"), 2) == "flagged"


def test_a_ruling_replaces_a_typed_one(owner, tables, verdict, checked):
    match = tables[0]
    verdict(match, RULED.replace('"7 proven"', '"1 estimate"').replace("d1-c1:1", "time"))
    with checked():
        analysis = analyses.analyse_game(owner, match.games.get(), "adjudication")
    with checked():
        rulings.apply_ruling(owner, analysis)
    game = played(match)
    assert (game.check.status, game.ruling) == ("verified", (7, True))
    assert game.result.record.count("Adjudicated") == 1


def test_an_imported_archive_keeps_its_adjudications_and_fingerprints(
    owner, event, tables, checked
):
    save_record(tables[0], RULED)
    Game.objects.update(typed_ruling=False)
    data = archive_of(owner, event.olympiad).content
    with checked():
        copy = import_archive(User.objects.create_user("nina"), data)
    first, second = Match.objects.filter(round__stage__event__olympiad=copy).order_by("id")
    with checked():
        save_record(second, UNNAMED)
    assert [played(match).check.status for match in (first, second)] == ["verified", "flagged"]


@pytest.mark.parametrize(
    ("first", "second", "status", "scores"),
    [
        ("Sam W. (2)", "Sam W.", "verified", (5, 3)),
        ("Sam W.", "Sam W. (2)", "flagged", (3, 5)),
        ("Sam W. (3)", "Sam W.", "flagged", (5, 3)),
    ],
)
def test_a_record_may_use_the_short_names_on_the_slip(
    owner, verdict, first, second, status, scores
):
    names = ["Sam Whitaker", "Sam Whitfield", "Sam White", "Di Moor"]
    olympiad = olympiads.create_olympiad(owner, name="School", short_names=True)
    event = make_event(owner, names, olympiad, game="battle-sheep")
    match, _other = seat(event, [names[1], names[0]], names[2:])
    assert verdict(match, FIVE_THREE.format(first, second)) == status
    assert played(match).result.scores == scores
