import pytest

from tests.files.sheets import causes, upload
from tests.support.events import ids, make_event, play, seat
from tournaments.files.imports.results import ResultsImporter
from tournaments.files.imports.table import Choices
from tournaments.models import Seat
from tournaments.results.queries.matches import match_detail

HEADER = "Bo.;White;Pts.;Result;Pts.;Black\n"


@pytest.fixture
def event(owner):
    event = make_event(owner, ["Ada", "Ben", "Cy", "Di", "Eve"], format="swiss", rounds_planned=3)
    event.matches = seat(event, ["Ada", "Ben"], ["Cy", "Di"])
    Seat.objects.create(round=event.matches[0].round, entry_id=ids(event)["Eve"], bye="half")
    return event


def send(api, event, content):
    return upload(api, f"events/{event.pk}/results", content)


def saved(match):
    return [played.summary for played in match_detail(match).games]


@pytest.mark.parametrize(
    "content",
    [
        HEADER + "1;Ada;2;0 - 1;3;Ben\n3;Eve;0;1;;bye",
        HEADER + "1;Ada;2;0 - 1;3;Ben\n3;( half point bye );0;½;0;Eve",
        HEADER + "1;Ada;2;0 - 1;3;Ben\n3;Eve;0;0;;not paired\n4;Zed;0;0;;not paired",
        "Br.;Weiß;Punkte;Ergebnis;Punkte;Schwarz\n1;Ada;2;0:1;3;Ben\n3;Eve;0;+:-;;spielfrei",
        "Ech.;Pts;Blancs;Res.;Noirs;Pts\n1;2;Ada;0 - 1;Ben;3\n3;0;Eve;1 - F;EXEMPT;",
        "Mesa;Puntos;Blancas;Resultado;Negras;Puntos\n1;2;Ada;0-1;Ben;3",
        "White Pts;White Player;Result;Black Player;Black Pts\n2;Ada;0-1;Ben;3",
        "台号;白方;结果;黑方\n1;Ada;0:1;Ben\n3;Eve;1;轮空",
        "Winner,Winners Score,Opponent,Opponents Score\nBen,1,Ada,0",
        "Loser,Loser's score,Winner,Winner's score\nAda,0,Ben,1",
        "Player 1,Player 2,Winner,Winning score,Losing score\nAda,Ben,Ben,1,0",
        "Player,Opponent,Points,Points,Result\nAda,Ben,0,1,0-1",
    ],
)
def test_pairing_pages(api, event, content):
    response = send(api, event, content)
    assert response.status_code == 201, response.content
    assert [saved(match) for match in event.matches] == [["0–1"], []]


@pytest.mark.parametrize(
    ("absent", "results"),
    [
        (["Ben"], ["+ - -", "+:-", "1F-0F", "1 - 0 FF", "1-0 (forfeit)", "1 - F", "1-0 w.o."]),
        (["Ada"], ["- - +", "-:+", "0F - 1F", "0-1 ff", "F - 1"]),
        (["Ada", "Ben"], ["- - -", "0F-0F", "F - F"]),
    ],
)
def test_forfeits(owner, event, absent, results):
    for result in results:
        data = f"{HEADER}1;Ada;0;{result};0;Ben".encode()
        plan = ResultsImporter(owner, event).preview(data, "", Choices())
        assert [step.after for step in plan.steps] == [f"forfeit by {', '.join(absent)}"], result


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (HEADER + "1;Ada;0;1-0;0;Ben\n2;Cy;0;0;;not paired", "has a table in round 1"),
        (HEADER + "2;Cy;0;1;;spielfrei", "has no bye"),
        (HEADER + "1;Ada;0;bye;0;Ben", "more than one player"),
        (HEADER + "1;Ada;0;½ - ½;0;Ben\n2;Cy;0;0 - 0;0;Di", "both were absent"),
        (HEADER + "1;Ada;0;-:-;0;Ben", "both were absent"),
        ("Round 2\n" + HEADER + "1;Ada;0;1-0;0;Ben", "published round 2"),
        ("Winner,Winners Score,Opponent,Opponents Score\nBen,300,Ada,400", "Line 2"),
        ("White,Black,Result,Winner\nAda,Ben,draw,Ben", "is a draw"),
    ],
)
def test_contradictions_are_refused(api, event, content, cause):
    [found] = causes(send(api, event, content))
    assert cause in found


def test_titles_give_the_rounds(api, event):
    for match in event.matches:
        play(match, 1, 0)
    [again, _other] = seat(event, ["Ben", "Ada"], ["Cy", "Di"])
    content = f"Round 1\n{HEADER}1;Ada;0;1-0;0;Ben\n\nRound 2 on 3 May\n{HEADER}1;Ben;0;½-½;1;Ada"
    counts = send(api, event, content).json()
    assert (counts["created"], counts["unchanged"], counts["skipped"]) == (1, 1, [1, 5, 6])
    assert saved(again) == ["½–½"]


def test_points_for_someone_without_a_seat_are_warned_about(owner, event):
    data = f"{HEADER}1;Ada;0;1-0;0;Ben\n3;Zed;0;½;;not paired".encode()
    plan = ResultsImporter(owner, event).preview(data, "", Choices())
    assert plan.is_valid
    assert plan.warnings == ["Line 3 gives points to Zed, who has no bye in that round here."]
