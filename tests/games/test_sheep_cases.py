"""Battle Sheep against games played by an outside move generator."""

from games import registry
from games.base import Setup, Verdict
from games.record import Record
from games.sheep import Board
from tests.support.cases import cases

SHEEP = registry.get("battle-sheep")
REASONS = {
    "passes with a move left": "must move",
    "starts beside a hole only": "outer edge",
    "jumps": "cannot jump",
    "leaves no sheep": "must stay behind",
    "out of turn": "belong to Player",
    "stops early": "as far as they can",
}


def test_every_game_has_its_scores_herds_and_places():
    for case in cases("sheep/games.jsonl"):
        setup = Setup(len(case["scores"]))
        replay = SHEEP.replay(case["record"], setup)
        assert (replay.verdict, replay.departures) == (Verdict.VERIFIED, ()), case
        assert list(replay.tally.scores) == case["scores"]
        assert list(replay.tally.extras["herds"]) == case["herds"]
        assert list(replay.places) == case["places"]
        assert SHEEP.judge(replay.tally, setup) == replay.places


def test_every_position_has_its_number_of_choices():
    for case in cases("sheep/games.jsonl"):
        board = Board.from_record(case["record"], upto=0)
        choices = []
        for action in Record.parse(case["record"]).actions:
            choices.append(len(board.legal_moves))
            board.push(action.text)
        assert choices == case["choices"], case


def test_every_illegal_record_is_caught_at_its_action_for_its_reason():
    for case in cases("sheep/illegal.jsonl"):
        replay = registry.verify(case["record"])
        assert (replay.verdict, replay.fault.action) == (Verdict.ILLEGAL, case["action"]), case
        assert replay.fault.line == len(case["record"].splitlines())
        assert REASONS[case["fault"]] in replay.fault.message, case


def perft(board, depth):
    if depth == 1:
        return len(board.legal_moves)
    total = 0
    for move in board.legal_moves:
        board.push(move)
        total += perft(board, depth - 1)
        board.pop()
    return total


def test_move_counts_match_at_shallow_depths():
    for case in cases("sheep/perft.jsonl"):
        board = Board.from_record(case["record"])
        for depth, expected in enumerate(case["perft"], 1):
            if depth <= 2 or expected < 50_000:
                assert perft(board, depth) == expected, (case, depth)
