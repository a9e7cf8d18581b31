"""A new game can be added through the registry alone."""

from decimal import Decimal

import pytest

from games import registry
from games.base import Field, Tally
from games.parts import Study
from games.record import RuleError
from games.referee import RecordedGame, check_game
from games.scoring import counts, places
from games.viewer import RecordViewer
from tests.support.events import make_event, play, seat, table
from tests.support.playing import played, save_record


class Sticks(RecordedGame):
    """Two players take one or two of five sticks in turn. Whoever takes more wins."""

    key, name, seats = "sticks", "Sticks", range(2, 3)
    score = Field("scores", "Sticks taken")

    def judge(self, tally, setup):
        return places(counts(tally, 0, 5, "A player takes %(least)d to %(most)d sticks."))

    def start(self, record, setup):
        check_game(record, self.name)
        return []

    def push(self, position, action):
        if action not in ("1", "2") or sum(position) + int(action) > 5:
            raise RuleError("Take one or two of the sticks that are left.")
        position.append(int(action))

    def close(self, position):
        pass

    def result(self, position, setup):
        if sum(position) < 5:
            return None
        taken = [sum(position[0::2]), sum(position[1::2])]
        return Tally(tuple(map(Decimal, taken))), places(taken)


class SticksViewer(RecordViewer):
    def picture(self, position, refused, last):
        return {"left": 5 - sum(position)}


class Greed(Study):
    key, name, action, help = "greed", "Greed", "Count the greedy moves", ""

    def run(self, text, setup, seconds, progress):
        return {"twos": text.split().count("2")}


@pytest.fixture
def sticks():
    game = Sticks()
    registry.register(game)
    yield game
    registry.unregister(game.key)


def record(first, second, moves):
    return f'[Game "Sticks"][Player1 "{first}"][Player2 "{second}"] {moves}'


def test_an_event_runs_with_it(owner, web, sticks, checked):
    event = make_event(owner, 4, game="sticks", format="swiss", rounds_planned=2)
    with checked():
        recorded, scored = seat(event, ("Ada", "Ben"), ("Cy", "Di"))
        save_record(recorded, record("Ada", "Ben", "2 1 2"))
        play(scored, 2, 3)
        illegal, last = seat(event, ("Ada", "Di"), ("Ben", "Cy"))
        save_record(illegal, record("Ada", "Di", "2 3"))
    verdicts = [played(match).check.status for match in (recorded, scored, illegal)]
    assert verdicts == ["verified", "plausible", "flagged"]
    save_record(illegal, record("Ada", "Di", "1 2 1 1"), revision=1)
    play(last, 4, 1)
    assert {name: points for _rank, name, points in table(event)} == {
        "Di": 2,
        "Ada": 1,
        "Ben": 1,
        "Cy": 0,
    }
    for tail in ("", "about/", "settings/", "desk/"):
        assert web.get(f"/events/{event.pk}/{tail}", follow=True).status_code == 200
    assert "Download the record" in web.get(f"/matches/{recorded.pk}/").text
    assert web.get(f"/matches/{recorded.pk}/games/1/").status_code == 404


def test_its_replay_and_its_analysis_need_only_their_templates(
    owner, web, sticks, checked, settings, tmp_path
):
    sticks.viewer, sticks.studies = SticksViewer(sticks), (Greed(),)
    folder = tmp_path / "games" / "sticks"
    folder.mkdir(parents=True)
    (folder / "position.html").write_text("Sticks left: {{ position.left }}")
    (folder / "greed.html").write_text("Greedy moves: {{ found.twos }}")
    usual = settings.TEMPLATES[0]
    settings.TEMPLATES = [{**usual, "DIRS": [*usual["DIRS"], tmp_path]}]

    match = seat(make_event(owner, 2, game="sticks"), ("Ada", "Ben"))[0]
    save_record(match, record("Ada", "Ben", "2 1 2"))
    with checked():
        web.post(f"/matches/{match.pk}/games/1/analyse/", {"kind": "greed"})
    page = web.get(f"/matches/{match.pk}/games/1/?move=2").text
    assert "Sticks left: 2" in page
    assert "Greedy moves: 2" in page
