import pytest

from tests.files.sheets import causes, upload
from tests.support.events import FIVE_THREE, ids, make_event, play, scores, seat, table
from tournaments.models import Check, Game, Score
from tournaments.results.queries.matches import match_detail
from tournaments.results.services import results
from tournaments.rules.entered_results import EnteredResult


@pytest.fixture
def event(owner):
    event = make_event(owner, format="swiss", rounds_planned=3)
    event.matches = seat(event, ["Ada", "Ben"], ["Cy", "Di"])
    return event


def send(api, event, content, **options):
    return upload(api, f"events/{event.pk}/results", content, **options)


def saved(match):
    return [played.summary for played in match_detail(match).games]


@pytest.mark.parametrize(
    "content",
    [
        "Round,Player 1,Player 2,Score 1,Score 2\n1,Ada,Ben,3.5,-1\n1,Cy,Di,,",
        "Player;Score;Player;Score\nBEN;-1;ada;3,5",
        "Table,Score A,Score B\nTable 1,3.5,−1",
        "White,Result,Black\nAda,3½ - -1,Ben",
        "Name,Opponent,Result\nBen,,-1:3.5",
    ],
)
def test_a_line_finds_its_match_and_its_seats(api, event, content):
    assert send(api, event, content).json()["created"] == 1
    assert [saved(match) for match in event.matches] == [["3.5–-1"], []]
    assert Check.objects.count() == 1
    assert send(api, event, content).json()["unchanged"] == 1


def test_outcomes_and_forfeits_as_chess_writes_them(api, owner):
    event = make_event(owner, 8, game="battle-sheep", format="swiss", rounds_planned=3)
    seat(event, ["Ada", "Ben"], ["Cy", "Di"], ["Eve", "Flo"], ["Gus", "Hal"])
    content = "White,Black,Result,Winner\nBen,Ada,1-0,\nCy,Di,½–½,\nFlo,Eve,+/-,\nGus,Hal,,Hal"
    assert send(api, event, content).json()["created"] == 4
    points = {name: points for _rank, name, points in table(event) if points}
    assert points == {"Ben": 1, "Cy": 0.5, "Di": 0.5, "Flo": 1, "Hal": 1}


def test_every_refused_line_is_named_and_nothing_is_saved(api, event):
    lines = [
        ("1,1,Ada,Ben,2-1", ""),
        ("1,1,Ben,Ada,2-1", "Line 2 is about the same game"),
        ("1,2,Cy,Zed,2-1", "Nobody named “Zed”"),
        ("1,2,Cy,Ada,2-1", "do not sit together"),
        ("2,2,Cy,Di,2-1", "do not sit together in a published round 2"),
        ("1,7,Cy,Di,2-1", "sit at table 2, not at table 7"),
        ("1,2,Cy,Di,2026-03-01", "turned a result into the date"),
        ("1,2,Cy,Di,won", "not a result"),
        ("1,2,Cy,Di,1-2-3", "more players than sit"),
        ("1,,Cy,,bye", "no bye"),
    ]
    content = "Round,Table,White,Black,Result\n" + "\n".join(line for line, _ in lines)
    found = causes(send(api, event, content))
    for number, (cause, (_line, expected)) in enumerate(zip(found, lines[1:], strict=True), 3):
        assert cause.startswith(f"Line {number}: ")
        assert expected in cause
    assert not Game.objects.exists()


def test_names_that_look_like_remarks(api, owner):
    event = make_event(owner, ["Na", "Anna Bye"])
    [match] = seat(event, ["Na", "Anna Bye"])
    send(api, event, "White,Pts.,Result,Pts.,Black\nNa,3,0-1,2,Anna Bye")
    assert saved(match) == ["0–1"]


def test_a_rematch_needs_its_round(api, event):
    for match in event.matches:
        play(match, 1, 0)
    seat(event, ["Ben", "Ada"], ["Cy", "Di"])
    assert "more than one match" in causes(send(api, event, "White,Black,Result\nAda,Ben,2-1"))[0]


def test_a_correction_must_be_previewed_first(api, event):
    match, content = event.matches[0], "Table,Result\n1,2-5"
    play(match, 5, 2)
    assert send(api, event, content).status_code == 409
    preview = send(api, event, content, preview=True).json()
    assert [(c["action"], c["before"], c["after"]) for c in preview["changes"]] == [
        ("updated", "5–2", "2–5")
    ]
    play(match, 6, 2, revision=1)
    assert send(api, event, content, seen=preview["fingerprint"]).status_code == 409
    assert saved(match) == ["6–2"]
    send(api, event, content, seen=send(api, event, content, preview=True).json()["fingerprint"])
    assert saved(match) == ["2–5"]


def test_an_imported_correction_keeps_the_record(api, owner):
    event = make_event(owner, 2, game="battle-sheep")
    [match] = seat(event, ["Ada", "Ben"])
    results.save_game(owner, match, 1, EnteredResult(record=FIVE_THREE.format("Ada", "Ben")))
    assert send(api, event, "Table,Result\n1,5-3").json()["unchanged"] == 1
    seen = send(api, event, "Table,Result\n1,6-3", preview=True).json()["fingerprint"]
    send(api, event, "Table,Result\n1,6-3", seen=seen)
    assert (saved(match), Game.objects.get().record) == (["6–3"], FIVE_THREE.format("Ada", "Ben"))


def test_a_deciding_game_follows_a_draw_in_the_same_file(api, owner):
    event = make_event(owner, 2, format="knockout")
    [match] = seat(event)
    send(api, event, "Table,Game,Result\n1,2,3-1\n1,1,2-2")
    assert saved(match) == ["2–2", "3–1"]


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_our_own_export_imports(api, owner, kind):
    names = ["=Ada", "Ben, Jr", "Cy", "Di", "Eve", "Flo", "Gus"]
    settings = {
        "game": "battle-sheep",
        "format": "swiss",
        "table_size": 3,
        "games_per_match": 2,
        "rounds_planned": 2,
    }
    played, blank = (make_event(owner, names, **settings) for _ in (1, 2))
    first, second = seat(played, names[:3], names[3:6])
    seat(blank, names[:3], names[3:6])
    results.save_game(owner, first, 1, scores(16, 16, 9, extras={"herds": (7, 9, 4)}))
    results.set_absent(owner, first, [ids(played)["Cy"]])
    play(first, 12, 14, None, game=2)
    results.save_game(owner, second, 1, EnteredResult(places=(2, 1, 2)))
    file = api.get(f"/api/v1/events/{played.pk}/results/export/?type={kind}").content

    assert send(api, played, file).json() == {
        "created": 0,
        "updated": 0,
        "unchanged": 4,
        "skipped": [],
    }
    assert send(api, blank, file).status_code == 201
    stored = Score.objects.order_by("seat__match_id", "seat__position", "game__number").values_list(
        "place", "units", "extras", "seat__absent"
    )
    assert list(stored.filter(seat__entry__event=blank)) == list(
        stored.filter(seat__entry__event=played)
    )
    assert table(blank) == table(played)


@pytest.mark.parametrize(
    ("values", "winner", "places"),
    [
        ("Score 1,Score 2,Score 3", "Cy", (3, 2, 1)),
        ("Score 1,Score 2,Score 3", "Ada", None),
        ("Place 1,Place 2,Place 3", "Ada", (1, 2, 3)),
        ("Place 1,Place 2,Place 3", "Cy", None),
        ("Place 1,Place 2,Place 3", "draw", None),
    ],
)
def test_a_winner_must_follow_from_the_rest_of_the_line(api, owner, values, winner, places):
    event = make_event(owner, 3, table_size=3)
    (match,) = seat(event, ["Ada", "Ben", "Cy"])
    send(api, event, f"Player 1,Player 2,Player 3,{values},Winner\nAda,Ben,Cy,1,2,3,{winner}")
    assert [played.result.places for played in match_detail(match).games] == [places] * bool(places)
