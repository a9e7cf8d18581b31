"""Battle Sheep's analyses. Each imports the compiled search only when it runs."""

from dataclasses import asdict
from math import ceil

import psutil

from games.base import Setup
from games.messages import gettext_noop
from games.parts import Chosen, Data, Progress, Study
from games.record import Record, RecordError, write
from games.referee import ADJUDICATED
from games.sheep.analysis_results import Step
from games.sheep.board import Board
from games.sheep.losing_move import ending, lead, losing_move
from games.sheep.moves import PASS, TIME
from games.sheep.pasture import Pasture

_WIDTH, _HEIGHT = 320, 140  # of the graph


class Review(Study):
    key = "review"
    name = gettext_noop("Game review")
    action = gettext_noop("Analyse the game")
    help = gettext_noop("A graph of the lead, the losing move, and exact results for the endgame.")

    def applies(self, text: str, setup: Setup) -> bool:
        board = _board_or_none(text)
        return board is not None and not board.starting

    def run(self, text: str, setup: Setup, seconds: float, progress: Progress) -> Data:
        from games.sheep import analysis

        return asdict(analysis.review(text, seconds, progress, cores=idle_cores()))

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
        # From the steps, since an older stored review may blame a move that was made good later.
        proven, as_steps = found["proven_from"], [Step(**step) for step in steps]
        mistake = losing_move(as_steps, proven)
        end = ending(as_steps, is_over=bool(found.get("ending")))
        proven_x = None if proven is None else [0, *xs][proven]
        return {
            "reach": reach,
            "lines": lines,
            "proven_x": proven_x,
            "proven_width": _WIDTH - (proven_x or 0),
            "mistake": mistake and asdict(mistake),
            "mistake_x": mistake and xs[mistake.action - 1],
            "ending": end and asdict(end),
            "best_play": end and "–".join(str(round(held)) for held in end.hexes),
        }


class Adjudication(Study):
    key = "adjudication"
    name = gettext_noop("Adjudication")
    action = gettext_noop("Adjudicate the game")
    help = gettext_noop("Finishes the game with best play, and says whether the result is proven.")
    rules_on_result = True
    seconds = 30

    def applies(self, text: str, setup: Setup) -> bool:
        board = _board_or_none(text)
        return board is not None and not board.starting and _undo_time_call(board).turn is not None

    def run(self, text: str, setup: Setup, seconds: float, progress: Progress) -> Data:
        from games.sheep import analysis

        herds, cores = _herd_rule(setup.options), idle_cores()
        return asdict(analysis.adjudicate(text, seconds, progress, herd_rule=herds, cores=cores))

    def picture(self, found: Data) -> Data:
        return {
            "seats": list(zip(found["hexes"], found["herds"], found["places"], strict=True)),
            "ranges": list(zip(found.get("sure", ()), found.get("most", ()), strict=True)),
        }

    def ruling(self, record: str, found: Data) -> str:
        board = _undo_time_call(Board.from_record(record))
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


def idle_cores() -> int:
    """A busy hall keeps the other cores."""
    idle_share = 1 - psutil.cpu_percent(interval=0.2) / 100
    return max(1, round(idle_share * (psutil.cpu_count() or 1)))


def _board_or_none(record: str) -> Board | None:
    try:
        return Board.from_record(record)
    except RecordError:
        return None


def _undo_time_call(board: Board) -> Board:
    while TIME in board.moves:
        board.pop()
    return board


def _herd_rule(options: Chosen) -> bool:
    return bool(options.get("herd_rule", True))
