import pytest

from games import registry
from games.base import Verdict
from games.record import RuleError
from games.sheep import Board, Move, hex_name, parse_hex
from tests.games.samples import LEVEL_GAME, RING, STRIP, sheep_record

# Player 1 is shut in at a1 after one move, and Player 2 plays on alone.
SHUT_IN = "a1 b1 a1-a2:1 b1-d1:8"


@pytest.mark.parametrize(
    ("board", "actions", "words"),
    [
        (STRIP, "e1", "e1 is not on the pasture"),
        (STRIP, "a1 a1", "a1 is already taken"),
        (RING, "b3", "outer edge"),
        (STRIP, "a1 a1-d1:8", "must first put their stack"),
        (STRIP, "a1 resign", "must first put their stack"),
        (STRIP, "a1 time", "until every player has placed their stack"),
        (STRIP, "a1 d2 b1", "already on the pasture"),
        (STRIP, "a1 d2 z9-d1:8", "z9 is not on the pasture"),
        (STRIP, "a1 d2 b1-d1:8", "no sheep on b1"),
        (STRIP, "a1 d2 d2-a2:8", "belong to Player 2"),
        (STRIP, "a1 d2 a1-d1:0", "at least one sheep must move"),
        (STRIP, "a1 d2 a1-d1:16", "must stay behind"),
        (STRIP, "a1 d2 a1-a1:3", "at least one hex"),
        (STRIP, "a1 d2 a1-b2:3", "straight line"),
        (STRIP, "a1 d2 a1-c1:3", "go on to d1"),
        (STRIP, "a1 d2 a1-e1:3", "e1 is not on the pasture"),
        (STRIP, "a1 d1 a1-d1:3", "cannot join the stack on d1"),
        (STRIP, "a1 b1 a1-d1:3", "cannot jump over the stack on b1"),
        (STRIP, "a1 d2 a1-d1:8 d2-a2:8 a1-d1:1", "cannot join"),
        (RING, "a3 a1 a3-e3:3", "cannot jump the gap"),
        (STRIP, "a1 d2 pass", "must move"),
        (STRIP, "a1 b1 a1-a2:1 b1-d1:8 pass pass", "must move"),
        (STRIP, "a1 d2 time a1-d1:8", "after the end"),
        (STRIP, "a1 d2 resign resign", "after the end"),
        (STRIP, LEVEL_GAME + " time", "after the end"),
    ],
)
def test_an_illegal_action_is_refused_with_its_reason_and_changes_nothing(board, actions, words):
    *legal, last = actions.split()
    position = Board.from_record(sheep_record(" ".join(legal), Board=board))
    before = position.record(), position.turn
    with pytest.raises(RuleError, match=words):
        position.push(last)
    assert (position.record(), position.turn) == before
    replay = registry.verify(sheep_record(actions, Board=board))
    assert (replay.verdict, replay.fault.action) == (Verdict.ILLEGAL, len(legal) + 1)
    assert last in replay.fault.message.lower()


def test_a_blocked_player_is_skipped():
    assert Board.from_record(sheep_record(SHUT_IN)).turn == 1


@pytest.mark.parametrize(
    ("actions", "verdict"),
    [
        (f"{SHUT_IN} pass", "unfinished"),
        (f"{SHUT_IN} pass d1-d2:4 pass time", "verified"),
        (f"{SHUT_IN} d1-d2:4 pass time", "verified"),
        (f"{SHUT_IN} d1-d2:4 pass", "unfinished"),
        (f"{SHUT_IN} pass d1-d2:4 d1-c1:1 pass", "unfinished"),
        (f"{LEVEL_GAME} pass pass", "verified"),
    ],
)
def test_a_blocked_player_may_write_pass(actions, verdict):
    assert registry.verify(sheep_record(actions)).verdict == verdict


def test_the_largest_herd_breaks_a_tie_unless_switched_off():
    board = Board.from_record(sheep_record("a1 d2 a1-a2:1 d2-b2:1 time"))
    assert (board.outcome().scores, board.outcome().herds) == ((2, 2), (2, 1))
    assert board.outcome().places == (1, 2)
    assert board.outcome(herd_rule=False).places == (1, 1)


def test_a_player_who_resigns_is_last_and_their_sheep_stay_as_obstacles():
    text = sheep_record("b1 a1 d2 b1-b2:1 a1-a2:1 d2-d1:1 resign", 3)
    board = Board.from_record(text)
    assert (board.turn, board.stacks[1, 0]) == (2, (0, 15))
    board.push("d2-c2:1")
    replay = registry.verify(board.record())
    assert (replay.places, replay.tally.marks) == ((3, 2, 1), ("resigned", "", ""))


def test_the_last_player_left_may_stop_or_play_on():
    board = Board.from_record(sheep_record("a1 d2 a1-d1:8 resign"))
    assert (board.turn, board.legal_moves, board.outcome().scores) == (None, [], (2, 1))
    board.push("a1-a2:1")
    assert board.outcome().scores == (3, 1)


def test_a_record_keeps_names_and_unknown_tags():
    text = sheep_record(Result="4-4", Venue="The hall")
    assert Board.from_record(text).record() == text


def test_the_diagram_shifts_each_row_by_half_a_hex():
    board = Board.from_record(sheep_record(), upto=3)
    assert str(board) == "A8  .   .   A8\n  .   .   .   B16"


@pytest.mark.parametrize(
    ("name", "cell"), [("a1", (0, 0)), ("z3", (25, 2)), ("aa10", (26, 9)), ("ba1", (52, 0))]
)
def test_hexes_are_named_like_spreadsheet_cells(name, cell):
    assert (parse_hex(name), hex_name(cell)) == (cell, name)


def test_a_move_is_parsed_into_its_fields():
    assert Move.parse(" A1 – D1 : 8") == Move(origin=(0, 0), target=(3, 0), sheep=8)
