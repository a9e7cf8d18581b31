"""The transposition table: a proven lower and upper bound for each position.

It starts small, to stay in the processor's cache, and doubles as it fills.
"""

from games.sheep.search.bits import first
from games.sheep.search.compiler import compiled
from games.sheep.search.state import SLOTS, State

FIRST_SLOTS = 1 << 12
BUCKET = 4
# Greater than any margin, and any difference in passes.
INF = 63
# Bit offsets of an entry's upper bound and its cost in nodes. The lower bound is at offset 0.
_UPPER, _EFFORT = 16, 32
_MULTIPLIER = 0x2545F4914F6CDD1D


@compiled
def hash64(word: int) -> int:
    """Hash a 64-bit integer. No two inputs give the same output."""
    for _ in range(2):
        word *= _MULTIPLIER
        word ^= word >> 32 & 0xFFFFFFFF
    return word


@compiled
def _stacks_key(s: State, side: int, stacks: int) -> int:
    key = 0
    while stacks:
        source = first(stacks)
        room = s.room[source]
        # Beyond 1, 2, 5 or 11 sheep for 1, 2, 3 or 4 hexes, there is no new way to split.
        useful = room if room < 3 else 6 * room - 13
        key ^= s.stack_key[side, source, min(s.spare[source], useful)]
        stacks &= stacks - 1
    return key


@compiled
def position_key(s: State, empty: int, mine: int, theirs: int) -> int:
    """Needs `s.room` for each of the stacks."""
    return hash64(empty) ^ _stacks_key(s, 0, mine) ^ _stacks_key(s, 1, theirs)


@compiled
def _slot(s: State, key: int) -> int:
    """Return this position's slot, or else the slot in its bucket that cost the fewest nodes."""
    start = key & (s.slots_open - BUCKET)
    cheapest = start
    for slot in range(start, start + BUCKET):
        if s.table[slot, 0] == key:
            return slot
        if s.table[slot, 1] < s.table[cheapest, 1]:
            cheapest = slot
    return cheapest


@compiled
def _write_bound(bound: int, passes: int) -> int:
    return (passes + INF) << 8 | bound + INF


@compiled
def _read_bound(bits: int, passes: int) -> int:
    """A bound proven with some number of passes also holds with more."""
    return (bits & 255) - INF if passes >= (bits >> 8 & 255) - INF else -INF


@compiled
def probe(s: State, key: int, passes: int) -> tuple[int, int]:
    """Return the lower and the upper bound. An unknown one is `-INF` or `INF`."""
    slot = _slot(s, key)
    entry = s.table[slot, 1] if s.table[slot, 0] == key else 0
    return _read_bound(entry, passes), -_read_bound(entry >> _UPPER, -passes)


@compiled
def _grow(s: State) -> None:
    half = s.slots_open
    for slot in range(half):
        if s.table[slot, 0] & half:
            for word in range(2):
                s.table[slot + half, word] = s.table[slot, word]
                s.table[slot, word] = 0
    s.slots_open *= 2


@compiled
def store(s: State, key: int, passes: int, lower: int, upper: int, nodes: int) -> None:
    """Store the finite bounds, and the number of nodes that they cost."""
    if 2 * s.slots_taken > s.slots_open and s.slots_open < SLOTS:
        _grow(s)
    slot = _slot(s, key)
    entry = s.table[slot, 1]
    if s.table[slot, 0] != key:
        s.slots_taken += 1
        s.table[slot, 0] = key
        entry = 0
    if lower > -INF:
        entry = entry & ~0xFFFF | _write_bound(lower, passes)
    if upper < INF:
        entry = entry & ~(0xFFFF << _UPPER) | _write_bound(-upper, -passes) << _UPPER
    effort = min((entry >> _EFFORT) + nodes, 1 << 30)
    s.table[slot, 1] = entry & (1 << _EFFORT) - 1 | effort << _EFFORT
