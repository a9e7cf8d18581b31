"""The transposition table: a proven lower and upper bound for each position.

An entry holds its whole position, so two can never be confused. The table starts small, to stay in
the processor's cache, and doubles as it fills.
"""

from games.sheep.search.bits import first
from games.sheep.search.compiler import compiled
from games.sheep.search.state import ENTRY, INF, NEWS, SLOTS, State

Key = tuple[int, int, int, int]

FIRST_SLOTS = 1 << 11
BUCKET = 2
_BOUNDS = ENTRY - 1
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
def position_key(s: State, empty: int, mine: int, theirs: int) -> Key:
    """Needs `s.room` for each stack. Two players have 16 stacks at most, which fit in a word."""
    heights, stacks = empty & 0, mine | theirs  # the zero has 64 bits, also when uncompiled
    while stacks:
        room = s.room[first(stacks)]
        # Beyond 1, 2, 5 or 11 sheep for 1, 2, 3 or 4 hexes, there is no new way to split.
        useful = room if room < 3 else 6 * room - 13
        heights = heights << 4 | min(s.spare[first(stacks)], useful)
        stacks &= stacks - 1
    return empty, mine, theirs, heights


@compiled
def _hash(key: Key) -> int:
    return hash64(((key[0] * _MULTIPLIER + key[1]) * _MULTIPLIER + key[2]) * _MULTIPLIER + key[3])


@compiled
def _key_at(s: State, slot: int) -> Key:
    return s.table[slot, 0], s.table[slot, 1], s.table[slot, 2], s.table[slot, 3]


@compiled
def _slot(s: State, key: Key) -> int:
    """Return this position's slot, or else the slot in its bucket that cost the fewest nodes."""
    start = _hash(key) & (s.slots_open - BUCKET)
    cheapest = start
    for slot in range(start, start + BUCKET):
        if _key_at(s, slot) == key:
            return slot
        if s.table[slot, _BOUNDS] < s.table[cheapest, _BOUNDS]:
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
def probe(s: State, key: Key, passes: int) -> tuple[int, int]:
    """Return the lower and the upper bound. An unknown one is `-INF` or `INF`."""
    slot = _slot(s, key)
    bounds = s.table[slot, _BOUNDS] if _key_at(s, slot) == key else 0
    return _read_bound(bounds, passes), -_read_bound(bounds >> _UPPER, -passes)


@compiled
def _grow(s: State) -> None:
    half = s.slots_open
    for slot in range(half):
        if _hash(_key_at(s, slot)) & half:
            for word in range(ENTRY):
                s.table[slot + half, word] = s.table[slot, word]
                s.table[slot, word] = 0
    s.slots_open *= 2


@compiled
def _merge(s: State, key: Key, bounds: int) -> None:
    if 2 * s.slots_taken > s.slots_open and s.slots_open < SLOTS:
        _grow(s)
    slot = _slot(s, key)
    old = s.table[slot, _BOUNDS]
    if _key_at(s, slot) != key:
        s.slots_taken += 1
        for word in range(_BOUNDS):
            s.table[slot, word] = key[word]
        old = 0
    lower = bounds & 0xFFFF or old & 0xFFFF
    upper = bounds & 0xFFFF << _UPPER or old & 0xFFFF << _UPPER
    effort = min((old >> _EFFORT) + (bounds >> _EFFORT), 1 << 30)
    s.table[slot, _BOUNDS] = effort << _EFFORT | upper | lower


@compiled
def store(s: State, key: Key, passes: int, lower: int, upper: int, nodes: int) -> None:
    """Store the finite bounds, and the number of nodes that they cost."""
    bounds = min(nodes, 1 << 30) << _EFFORT
    if lower > -INF:
        bounds |= _write_bound(lower, passes)
    if upper < INF:
        bounds |= _write_bound(-upper, -passes) << _UPPER
    _merge(s, key, bounds)


@compiled
def post(s: State, key: Key) -> None:
    """Copy a position's entry to the outbox, if there is room, for the other cores."""
    if s.cores > 1 and s.outgoing < NEWS:
        slot = _slot(s, key)
        for word in range(ENTRY):
            s.outbox[s.outgoing, word] = s.table[slot, word]
        s.outgoing += 1


@compiled
def read_inbox(s: State, entries: int) -> None:
    for n in range(entries):
        key = s.inbox[n, 0], s.inbox[n, 1], s.inbox[n, 2], s.inbox[n, 3]
        _merge(s, key, s.inbox[n, _BOUNDS])
