"""The commands `verify`, `analyse` and `perft`."""

import json
import sys

import pytest
from django.core.management import load_command_class

from tests.games.samples import sheep_record
from tests.support.cases import case_file, cases


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Run a command on `record`, saved as g.txt. Return its exit code and output."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("django.core.management.base.connections.close_all", lambda: None)

    def command(line, record=""):
        (tmp_path / "g.txt").write_text(record, encoding="utf-8")
        arguments = line.split()
        with pytest.raises(SystemExit) as ended:
            load_command_class("flockmaster", arguments[0]).run_from_argv(["x", *arguments])
            sys.exit(0)
        return ended.value.code, "".join(capsys.readouterr())

    return command


def test_verify_reports_a_finished_game(run):
    game = cases("sheep/games.jsonl")[0]
    code, output = run("verify g.txt --json", game["record"])
    assert code == 0
    assert json.loads(output) == {
        "file": "g.txt",
        "verdict": "verified",
        "scores": game["scores"],
        "places": game["places"],
        "error": None,
    }


def test_verify_accepts_a_game_that_is_legal_so_far(run):
    record = cases("sheep/perft.jsonl")[0]["record"]
    assert run("verify g.txt", record) == (0, "g.txt: unfinished\n")


def test_verify_names_the_illegal_action(run):
    game = cases("sheep/illegal.jsonl")[0]
    code, output = run("verify g.txt --json", game["record"])
    report = json.loads(output)
    assert (code, report["verdict"], report["error"]["action"]) == (1, "illegal", game["action"])
    assert f"action {game['action']}: " in run("verify g.txt", game["record"])[1]


def test_verify_judges_every_file_and_exits_with_the_worst(run):
    code, output = run("verify gone.txt . g.txt --json", cases("sheep/illegal.jsonl")[0]["record"])
    verdicts = [json.loads(line)["verdict"] for line in output.splitlines()]
    assert (code, verdicts) == (2, ["unreadable", "unreadable", "illegal"])


def test_verify_plays_with_the_deck_given(run, tmp_path):
    game = cases("birds/games.jsonl")[0]
    (tmp_path / "deck.csv").write_bytes(case_file("birds/deck.csv").read_bytes())
    code, output = run("verify g.txt --json --deck deck.csv", game["record"])
    assert (code, json.loads(output)["scores"]) == (0, game["scores"])


def test_perft_prints_only_the_count(run):
    position = cases("sheep/perft.jsonl")[0]
    assert run("perft g.txt 2", position["record"]) == (0, f"{position['perft'][1]}\n")


def test_analyse_proves_an_endgame(run):
    position = min(cases("sheep/endgames.jsonl"), key=lambda case: case["moves_left"])
    code, output = run("analyse g.txt --json --seconds 30", position["record"])
    found = json.loads(output)
    assert (code, found["exact"], found["margin"]) == (0, True, position["margin"])
    assert set(found) == {"best", "exact", "margin", "nodes"}
    assert (
        f"Player 1 {position['margin']:+d} (proven)" in run("analyse g.txt", position["record"])[1]
    )


@pytest.mark.parametrize("line", ["analyse g.txt", "perft g.txt 1"])
def test_an_illegal_record_is_not_searched(run, line):
    for game in cases("sheep/illegal.jsonl"):
        if game["fault"] == "passes with a move left":
            code, output = run(line, game["record"])
            assert code == 1
            assert f"action {game['action']}: " in output


def test_a_wrong_result_tag_does_not_stop_a_search(run):
    code, output = run("analyse g.txt --json", sheep_record(Result="5-3"))
    assert (code, json.loads(output)) == (0, {"best": None, "exact": True, "margin": 0, "nodes": 0})


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("analyse gone.txt", "gone.txt: The file cannot be opened"),
        ("analyse g.txt --seconds nan", "more than 0"),
        ("analyse g.txt --seconds -1", "more than 0"),
        ("perft g.txt -1", "DEPTH must be 0 or more"),
        ("perft g.txt 1", "g.txt: "),
        ("verify g.txt --deck gone.csv", "gone.csv: The file cannot be opened"),
        ("verify g.txt --deck g.txt", "g.txt: The file is empty"),
    ],
)
def test_what_cannot_be_read_exits_with_2(run, line, message):
    code, output = run(line)
    assert code == 2
    assert message in output


def test_the_commands_make_no_data_folder(new_site):
    site = new_site()
    for line in ("verify gone.txt", "analyse gone.txt", "perft gone.txt 1"):
        assert site.command(*line.split(), check=False).returncode == 2
    assert not site.data.exists()
