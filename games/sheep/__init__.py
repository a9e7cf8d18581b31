"""Battle Sheep: a pasture, a board to play on, and the notation of its moves."""

from games.sheep.board import Board, Outcome
from games.sheep.hexes import Hex, hex_name, parse_hex
from games.sheep.moves import Move
from games.sheep.pasture import Pasture

__all__ = ["Board", "Hex", "Move", "Outcome", "Pasture", "hex_name", "parse_hex"]
