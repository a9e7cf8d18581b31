"""Sets of hexes as signed 64-bit integers. Compiled, each of these is one machine instruction."""

from collections.abc import Callable
from typing import Any

import numpy as np

from games.sheep.search.compiler import COMPILED

_WORD = (1 << 64) - 1


def _instruction(emit: Callable[[Any, Any], Any]) -> Callable[[Callable], Callable[[int], int]]:
    """Register the machine instruction that replaces a Python function in compiled code."""

    def register(function: Callable[[int], int]) -> Callable[[int], int]:
        if COMPILED:
            from numba import int64
            from numba.extending import lower_builtin, type_callable

            type_callable(function)(lambda context: lambda word: int64)
            lower_builtin(function, int64)(lambda context, code, types, args: emit(code, args[0]))
        return function

    return register


def _assume_nonzero() -> Any:
    from numba.core.cgutils import true_bit

    return true_bit


@_instruction(lambda code, word: code.ctpop(word))
def count(hexes: int) -> int:
    return (int(hexes) & _WORD).bit_count()


@_instruction(lambda code, word: code.cttz(word, _assume_nonzero()))
def first(hexes: int) -> int:
    """The lowest hex of a set that is not empty."""
    return (int(hexes) & -int(hexes)).bit_length() - 1


@_instruction(lambda code, word: code.xor(code.ctlz(word, _assume_nonzero()), word.type(63)))
def last(hexes: int) -> int:
    """The highest hex of a set that is not empty."""
    return (int(hexes) & _WORD).bit_length() - 1


@_instruction(lambda code, word: code.shl(word.type(1), word))
def bit(index: int) -> Any:
    """The set that contains only this hex."""
    return np.int64(1) << index
