"""FIDE's checker reads the report, and must find our points and tie-breaks."""

import random
from decimal import Decimal

import pytest

from tests.support.events import make_event, play, seat
from tests.support.trf import gacrux_competitors
from tournaments.models import Penalty
from tournaments.results.services import results

KEYS = ["buchholz-cut-1", "buchholz", "buchholz-median", "sonneborn-berger", "progressive", "wins"]
NAMES = ["Zoë Ångström", "Łukasz", "李雷", "A" * 50, "Eve", "Flo", "Gus"]


def checked_by_gacrux(api, event, folder):
    response = api.get(f"/api/v1/events/{event.pk}/trf/")
    assert response.status_code == 200, response.content
    return gacrux_competitors(response.content, folder)


def play_out(owner, event, rounds, rng):
    entries = list(event.entries.order_by("id").values_list("id", flat=True))
    for _ in range(rounds):
        options = {}
        if event.stages.get().format == "swiss":
            order = rng.sample(entries, len(entries))
            byes = list(zip(order[4:], ["full", "half", "zero"], strict=True))
            options = {"tables": [order[:2], order[2:4]], "byes": byes}
        for match in seat(event, **options):
            seated = list(match.seats.values_list("entry", flat=True))
            if absent := rng.choice([[], [], [], seated[:1], seated[1:], seated]):
                results.set_absent(owner, match, absent)
            else:
                play(match, rng.randint(0, 1), rng.randint(0, 1))


@pytest.mark.parametrize(
    "settings",
    [
        {"format": "swiss", "rounds_planned": 5},
        {
            "format": "swiss",
            "rounds_planned": 5,
            "point_system": "match",
            "match_points": [3, 1, 0],
        },
        {"format": "round-robin"},
    ],
)
def test_the_checker_finds_our_figures(api, owner, tmp_path, settings):
    keys = KEYS if settings["format"] == "swiss" else KEYS[3:]
    keys = [key for key in keys if key != "sonneborn-berger" or "match_points" not in settings]
    event = make_event(owner, NAMES, tiebreaks=keys, **settings)
    play_out(owner, event, settings.get("rounds_planned", 7), random.Random(3))
    rows = api.get(f"/api/v1/events/{event.pk}/standings/").json()["rows"]
    ours = [
        [r["points"], *(r["tiebreaks"][k] for k in keys)]
        for r in sorted(rows, key=lambda r: r["entry"])
    ]
    theirs = [
        list(map(float, one["tiebreakScore"])) for one in checked_by_gacrux(api, event, tmp_path)
    ]
    assert theirs == ours


def test_a_penalty_is_taken_off(api, owner, tmp_path):
    event = make_event(owner, 2, tiebreaks=[])
    play(seat(event, ["Ada", "Ben"])[0], 1, 0)
    ada = event.entries.earliest("id")
    Penalty.objects.create(
        stage=event.stages.get(), entry=ada, round_number=1, points=Decimal("0.5")
    )
    points = [float(one["tiebreakScore"][0]) for one in checked_by_gacrux(api, event, tmp_path)]
    assert points == [0.5, 0]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"table_size": 4}, "two players play one game"),
        ({"games_per_match": 2}, "two players play one game"),
        ({"format": "knockout"}, "only Swiss and all-play-all"),
        ({}, "missing results"),
    ],
)
def test_other_events_are_refused(api, owner, settings, cause):
    event = make_event(owner, **settings)
    seat(event)
    assert cause in api.get(f"/api/v1/events/{event.pk}/trf/").json()["detail"]


def report_lines(api, event):
    return api.get(f"/api/v1/events/{event.pk}/trf/").content.decode("ascii").splitlines()


def test_names_are_transliterated_within_their_column(api, owner):
    spellings = {
        "李雷": "Li Lei",
        "Иванов, Иван": "Ivanov, Ivan",
        "Νίκος Καλός": "Nikos Kalos",
        "سلم": "slm",  # Arabic script leaves out short vowels
        "Nguyễn Đức Hòa": "Nguyen Duc Hoa",
        "щ" * 20: "shch" * 8 + "s",
    }
    event = make_event(owner, list(spellings))
    for match in seat(event):
        play(match, 1, 1)
    players = [line for line in report_lines(api, event) if line.startswith("001")]
    assert [line[14:48].rstrip() for line in players] == list(spellings.values())
    assert {line[80:84] for line in players} == {" 0.5"}


def test_pairing_programs_are_told_the_rounds_and_the_points(api, owner):
    event = make_event(owner, 4, point_system="match", match_points=[3, 1, 0])
    for match in seat(event):
        play(match, 1, 0)
    expected = {"XXR 3", "142 3", "XXS W=3.0 D=1.0 WL=0.0 BL=0.0 PAB=3.0"}
    assert expected <= set(report_lines(api, event))
