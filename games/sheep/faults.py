"""Checks whether a start or a slide is legal. Each function returns the reason why not, or None."""

from typing import TYPE_CHECKING

from games.sheep.hexes import Hex, direction, hex_name
from games.sheep.moves import SHEEP, Move
from games.sheep.sentences import sheep_message

if TYPE_CHECKING:
    from games.sheep.board import Board


def start_fault(board: "Board", move: Move) -> str | None:
    if move.origin is not None or move.target is None or move.sheep != SHEEP:
        return sheep_message("must_place_stack")
    if move.target not in board.pasture.hexes:
        return sheep_message("off_pasture", hex=hex_name(move.target))
    if move.target in board.stacks:
        return sheep_message("hex_taken", hex=hex_name(move.target))
    if move.target not in board.pasture.outer_edge:
        return sheep_message("not_on_edge", hex=hex_name(move.target))
    return None


def slide_fault(board: "Board", move: Move, seat: int) -> str | None:
    if move.origin is None or move.target is None:
        return sheep_message("already_placed")
    fault = _stack_fault(board, move.origin, move.sheep, seat)
    return fault or _path_fault(board, move.origin, move.target)


def _stack_fault(board: "Board", origin: Hex, sheep: int, seat: int) -> str | None:
    owner, height = board.stacks.get(origin, (-1, 0))
    if owner == seat and 0 < sheep < height:
        return None
    if origin not in board.pasture.hexes:
        return sheep_message("off_pasture", hex=hex_name(origin))
    if not height:
        return sheep_message("no_sheep", hex=hex_name(origin))
    if owner != seat:
        return sheep_message("others_sheep", hex=hex_name(origin), owner=owner + 1)
    if sheep < 1:
        return sheep_message("none_moved")
    return sheep_message("none_left", hex=hex_name(origin), height=height)


def _path_fault(board: "Board", origin: Hex, target: Hex) -> str | None:
    if origin == target:
        return sheep_message("no_distance")
    step = direction(origin, target)
    if step is None:
        return sheep_message("not_straight", origin=hex_name(origin), target=hex_name(target))
    stop = board.slide(origin, step)
    if stop == target:
        return None
    beyond = (stop[0] + step[0], stop[1] + step[1])
    if target not in board.pasture.hexes:
        return sheep_message("off_pasture", hex=hex_name(target))
    if direction(target, stop) == step:
        return sheep_message("stops_short", stop=hex_name(stop))
    if beyond == target:
        return sheep_message("joins_stack", target=hex_name(target))
    if beyond in board.stacks:
        return sheep_message("jumps_stack", beyond=hex_name(beyond))
    return sheep_message("jumps_gap", stop=hex_name(stop))
