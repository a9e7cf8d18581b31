"""A double elimination as brackets of slots, for pages and the API."""

from collections import Counter, defaultdict

from tournaments.rules.bracket import Box, Line, Slot
from tournaments.rules.double_elimination.plan import PLAY_IN, WINNER
from tournaments.rules.double_elimination.state import Arrival, State
from tournaments.rules.points import outcome
from tournaments.rules.results import Side

ORDER = (Side.WINNERS, PLAY_IN, Side.LOSERS, Side.FINAL)


def brackets(state: State) -> dict[str, list[list[Slot]]]:
    """Play-ins and a second final appear only if they are needed."""
    counts: Counter[str] = Counter()
    boxes = []
    for node in state.nodes:
        counts[node.bracket] += 1
        boxes.append(Box(node.bracket, counts[node.bracket]))
    rounds: dict[str, dict[int, list[Slot]]] = {side: defaultdict(list) for side in ORDER}
    for at, node in enumerate(state.nodes):
        slot = _slot(state, at, boxes)
        if not slot.bye or not (node.bracket == PLAY_IN or at == len(state.nodes) - 1):
            rounds[node.bracket][1 if node.bracket == PLAY_IN else node.round].append(slot)
    return {side: list(columns.values()) for side, columns in rounds.items() if columns}


def _slot(state: State, at: int, boxes: list[Box]) -> Slot:
    node, match = state.nodes[at], state.played.get(at)
    # The slot of the round before, in this bracket, that fills each seat.
    sources = [state.nodes[source] for source, _which in node.sources]
    slots = [source.slot if source.bracket == node.bracket else None for source in sources]
    lines = [
        _line(state, arrival, slots[seat] if slots else None, boxes)
        for seat, arrival in enumerate(state.arrivals[at])
    ]
    slot = Slot(node.round, node.slot, tuple(lines), bracket=node.bracket, box=boxes[at])
    if match is None:
        return slot if at in state.pending else slot._replace(bye=True, through=slot.entries)
    due = {line.entry: line for line in lines}
    spare = iter([line.slot for line in lines if line.entry not in match.seats])
    return slot._replace(
        lines=tuple(due.get(e) or Line(e, slot=next(spare, None)) for e in match.seats),
        match=match.id,
        through=tuple(match.seats[seat] for seat in outcome(match, state.stage).through),
    )


def _line(state: State, arrival: Arrival, slot: int | None, boxes: list[Box]) -> Line:
    if arrival.origin is None or arrival.vacant:
        return Line(None, True, slot)
    origin, which = arrival.origin
    match = state.played.get(origin)
    place = 1 if which == WINNER else 2
    return Line(arrival.entry, False, slot, match.id if match else None, place, boxes[origin])
