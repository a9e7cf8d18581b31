"""Battle Sheep's analyses. Each imports the compiled search only when it runs."""

from collections.abc import Sequence
from dataclasses import asdict
from math import ceil, floor

from games.base import Setup
from games.cores import idle_cores
from games.messages import gettext_noop
from games.parts import Chosen, Data, Progress, Replies, Study, Variation
from games.record import Record, RecordError, write
from games.referee import ADJUDICATED, adjudicated
from games.sheep.analysis_results import Step
from games.sheep.board import Board
from games.sheep.losing_move import ending, lead, losing_move
from games.sheep.moves import PASS, TIME
from games.sheep.pasture import Pasture
from games.sheep.sentences import sheep_message

_WIDTH, _HEIGHT = 320, 140  # of the graph


class Review(Study):
    key = "review"
    name = gettext_noop("Game review")
    action = gettext_noop("Analyse the game")
    help = gettext_noop("A graph of the lead, the losing move, and exact results for the endgame.")
    automatic_seconds = 2
    visitor_seconds = 15

    def applies(self, text: str, setup: Setup) -> bool:
        board = _board_or_none(text)
        return board is not None and not board.starting

    def run(self, text: str, setup: Setup, seconds: float, progress: Progress) -> Data:
        from games.sheep import analysis

        board, (played, _proven) = Board.from_record(text), adjudicated(text) or (0, False)
        if played >= board.players:  # nobody is to blame for the computer's moves
            text = Board.from_record(text, upto=played).record()
        return asdict(analysis.review(text, seconds, progress, cores=cores_to_use()))

    def up_to_date(self, found: Data) -> Data:
        """A review with no `ending` may blame a move that was made good later."""
        if "ending" in found:
            return found
        steps = [Step(**step) for step in found["steps"]]
        mistake, end = losing_move(steps, found["proven_from"]), ending(steps, is_over=False)
        return found | {"losing_move": mistake and asdict(mistake), "ending": end and asdict(end)}

    def picture(self, found: Data) -> Data:
        """Return a graph of each seat's lead over its best opponent. Two players need one line."""
        steps = found["steps"]
        players = len(steps[0]["hexes"])
        seats = range(players if players > 2 else 1)
        leads = [[lead(step["hexes"], seat) for step in steps] for seat in seats]
        reach = max(2, ceil(max(abs(ahead) for line in leads for ahead in line)))
        xs = [round(_WIDTH * step["action"] / len(steps)) for step in steps]
        lines = []
        for line in leads:
            ys = [round(_HEIGHT / 2 * (1 - ahead / reach)) for ahead in line]
            points = " ".join(f"{x},{y}" for x, y in zip(xs, ys, strict=True))
            lines.append({"points": points, "end": ys[-1]})
        found = self.up_to_date(found)
        proven, mistake, end = found["proven_from"], found["losing_move"], found["ending"]
        if end and not end["proven"]:  # the count after a time call is no proof of anything
            proven = None
        proven_x = None if proven is None else [0, *xs][proven]
        return {
            "reach": reach,
            "lines": lines,
            "proven_from": proven,
            "proven_x": proven_x,
            "proven_width": _WIDTH - (proven_x or 0),
            "mistake": mistake,
            "mistake_x": mistake and xs[mistake["action"] - 1],
            "ending": end,
            "best_play": end and _as_score(end["hexes"]),
        }


class Adjudication(Study):
    key = "adjudication"
    name = gettext_noop("Adjudication")
    action = gettext_noop("Adjudicate the game")
    help = gettext_noop("Finishes the game with best play, and says whether the result is proven.")
    rules_on_result = True
    seconds = 30
    automatic_seconds = 5

    def applies(self, text: str, setup: Setup) -> bool:
        board = _board_or_none(text)
        return board is not None and _can_be_played_on(board)

    def is_stopped(self, record: str) -> bool:
        board = _board_or_none(record) if str(TIME) in record.lower() else None
        return board is not None and TIME in board.moves and _can_be_played_on(board)

    def run(self, text: str, setup: Setup, seconds: float, progress: Progress) -> Data:
        from games.sheep import analysis

        herds, cores = _herd_rule(setup.options), cores_to_use()
        return asdict(analysis.adjudicate(text, seconds, progress, herd_rule=herds, cores=cores))

    def picture(self, found: Data) -> Data:
        return {
            "seats": list(zip(found["hexes"], found["herds"], found["places"], strict=True)),
            "ranges": list(zip(found.get("sure", ()), found.get("most", ()), strict=True)),
        }

    def ruling(self, record: str, found: Data) -> str:
        board = Board.from_record(record)
        board.take_back_time_call()
        played = sum(move != PASS for move in board.moves)
        for move in found["line"]:
            board.push(move)
        tag = (ADJUDICATED, f"{played} {'proven' if found['proven'] else 'estimate'}")
        head, actions = board.record().split("\n\n", 1)
        # Replace any Adjudicated tag that the record already has.
        kept = (t[:2] for t in Record.parse(head).tags if t.name.lower() != ADJUDICATED.lower())
        return write([*kept, tag], actions.splitlines())


class Fairness(Study):
    key = "fairness"
    name = gettext_noop("Fairness")
    action = gettext_noop("Test its fairness")
    help = gettext_noop("The computer plays itself, to see whether a seat has the advantage.")
    of_kit = True

    def applies(self, text: str, setup: Setup) -> bool:
        return len(Pasture.parse(text).outer_edge) >= setup.players

    def rules(self, options: Chosen) -> Chosen:
        return {"herd_rule": _herd_rule(options)}

    def run(self, text: str, setup: Setup, seconds: float, progress: Progress) -> Data:
        from games.sheep import analysis

        pasture, herds = Pasture.parse(text), _herd_rule(setup.options)
        return asdict(
            analysis.fairness(pasture, setup.players, seconds, progress=progress, herd_rule=herds)
        )


class Reply(Replies):
    key = "reply"
    name = gettext_noop("The computer's reply")
    action = gettext_noop("Try this move")
    help = gettext_noop("Tap a stack, then where its sheep go, then how many.")
    visitor_seconds = 2

    def variation(self, record: str, move: int, line: Sequence[str]) -> Variation:
        board = Board.from_record(record, upto=move)
        tried = [board.push(action) for action in line]
        if any(one.target is None for one in tried):
            raise RecordError(sheep_message("not_a_move"))
        choices = [] if board.turn is None else board.legal_moves
        return Variation(board.record(), tuple(map(str, tried)), tuple(map(str, choices)))

    def run(self, text: str, setup: Setup, seconds: float, progress: Progress) -> Data:
        from games.sheep import analysis

        board = Board.from_record(text)
        tried = board.pop()
        seat = board.turn
        assert seat is not None
        board.push(tried)
        return asdict(analysis.reply(board, seat, seconds, progress, cores=cores_to_use()))

    def picture(self, found: Data) -> Data:
        return {"summary": ("" if found["proven"] else "≈ ") + _as_score(found["hexes"])}


def _as_score(hexes: Sequence[float]) -> str:
    return "–".join(str(floor(held + 0.5)) for held in hexes)  # rounded as the templates do


def cores_to_use() -> int:
    """A busy hall keeps the other cores."""
    return max(1, round(idle_cores()))


def _board_or_none(record: str) -> Board | None:
    try:
        return Board.from_record(record)
    except RecordError:
        return None


def _can_be_played_on(board: Board) -> bool:
    board.take_back_time_call()
    return not board.starting and board.turn is not None


def _herd_rule(options: Chosen) -> bool:
    return bool(options.get("herd_rule", True))
