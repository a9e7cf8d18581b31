"""Why a start or a slide is not allowed, in a player's words."""

from typing import TYPE_CHECKING

from games.messages import _
from games.sheep.hexes import Hex, direction, hex_name
from games.sheep.moves import SHEEP, Move

if TYPE_CHECKING:
    from games.sheep.board import Board


def start_fault(board: "Board", move: Move) -> str | None:
    if move.origin is not None or move.target is None or move.sheep != SHEEP:
        return _("they must first put their stack of 16 on a hex of the outer edge.")
    if move.target not in board.pasture.hexes:
        message = _("%(hex)s is not on the pasture.")
    elif move.target in board.stacks:
        message = _("%(hex)s is already taken.")
    elif move.target not in board.pasture.outer_edge:
        message = _(
            "a stack must start on the outer edge, and %(hex)s is not on it. "
            "The edge of a hole does not count."
        )
    else:
        return None
    return message % {"hex": hex_name(move.target)}


def slide_fault(board: "Board", move: Move, seat: int) -> str | None:
    if move.origin is None or move.target is None:
        return _("their stack is already on the pasture, so they must move sheep, as in a1-d1:8.")
    return _stack_fault(board, move.origin, move.sheep, seat) or _path_fault(
        board, move.origin, move.target
    )


def _stack_fault(board: "Board", origin: Hex, sheep: int, seat: int) -> str | None:
    owner, height = board.stacks.get(origin, (-1, 0))
    if owner == seat and 0 < sheep < height:
        return None
    if origin not in board.pasture.hexes:
        message = _("%(hex)s is not on the pasture.")
    elif not height:
        message = _("there are no sheep on %(hex)s.")
    elif owner != seat:
        message = _("it is their turn, but the sheep on %(hex)s belong to Player %(owner)d.")
    elif sheep < 1:
        message = _("at least one sheep must move.")
    else:
        message = _("at least one sheep must stay behind, and %(hex)s has only %(height)d.")
    return message % {"hex": hex_name(origin), "owner": owner + 1, "height": height}


def _path_fault(board: "Board", origin: Hex, target: Hex) -> str | None:
    if origin == target:
        return _("sheep must move at least one hex.")
    step = direction(origin, target)
    if step is None:
        message = _("sheep move in a straight line, and none leads from %(origin)s to %(target)s.")
        return message % {"origin": hex_name(origin), "target": hex_name(target)}
    stop = board.slide(origin, step)
    if stop == target:
        return None
    beyond = (stop[0] + step[0], stop[1] + step[1])
    if target not in board.pasture.hexes:
        message = _("%(target)s is not on the pasture.")
    elif direction(target, stop) == step:
        message = _("sheep slide as far as they can, so these go on to %(stop)s.")
    elif beyond == target:
        message = _("sheep cannot join the stack on %(target)s.")
    elif beyond in board.stacks:
        message = _("sheep cannot jump over the stack on %(beyond)s.")
    else:
        message = _("sheep cannot jump the gap in the pasture next to %(stop)s.")
    return message % {
        "target": hex_name(target),
        "stop": hex_name(stop),
        "beyond": hex_name(beyond),
    }
