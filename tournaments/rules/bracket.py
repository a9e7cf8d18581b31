"""A knockout's bracket: the rounds already seated, and the rounds that follow from them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from tournaments.rules import draw
from tournaments.rules.points import advancing, outcome
from tournaments.rules.results import EntryId, MatchResult, StageResults


class Box(NamedTuple):
    """The name of a slot in a double elimination, such as W5 in the winners' bracket."""

    bracket: str  # a `Side`
    number: int


class Line(NamedTuple):
    """One seat in the bracket. With no entrant, it is either still to be decided or vacant."""

    entry: EntryId | None
    vacant: bool = False  # nobody came through
    slot: int | None = None  # the slot in the previous round that fills this seat
    match: int | None = None  # that slot's match, once seated; None after a bye
    place: int = 1  # the place in that match
    source: Box | None = None  # in a double elimination, the box that fills this seat


class Slot(NamedTuple):
    """One box in the bracket: a match or a bye."""

    round: int
    slot: int
    lines: tuple[Line, ...]
    match: int | None = None  # its id, once seated
    bye: bool = False
    bronze: bool = False
    through: tuple[EntryId, ...] = ()  # best first, once known
    bracket: str = ""  # a `Side`; `round` and `slot` count within it
    box: Box | None = None

    @property
    def entries(self) -> tuple[EntryId, ...]:
        return tuple(line.entry for line in self.lines if line.entry is not None)


def for_bracket(stage: StageResults) -> StageResults:
    """Return the stage without requested byes, and with a hand-seated bronze match marked."""
    stage = replace(stage, byes=[bye for bye in stage.byes if not bye.requested])
    last = max((match.round for match in stage.matches), default=0)
    semis, finals = ([m for m in stage.matches if m.round == n] for n in (last - 1, last))
    if len(semis) != 2 or len(finals) != 2 or any(match.bronze for match in finals):
        return stage
    through = {match.seats[seat] for match in semis for seat in outcome(match, stage).through}
    beaten = {entry for match in semis for entry in match.seats} - through
    consolation = [match for match in finals if beaten.issuperset(match.seats)]
    if len(consolation) != 1 or any(bye.round >= last - 1 for bye in stage.byes):
        return stage
    marked = [m._replace(bronze=True) if m is consolation[0] else m for m in stage.matches]
    return replace(stage, matches=marked)


def rounds(
    stage: StageResults, seeds: Sequence[EntryId]
) -> Iterator[tuple[list[Slot], list[Slot]]]:
    """Yield each round's slots twice: as the results require, and as seated (if it was)."""
    stage = for_bracket(stage)
    matches: dict[int, dict[int, MatchResult]] = defaultdict(dict)
    for match in stage.matches:
        matches[match.round][match.id] = match
    seated = max(stage.rounds_seated, max(matches, default=0))
    field = [Line(entry) for entry in seeds]
    slots: list[Slot] = []
    number = 1
    while number <= seated or (len(field) > 1 and not all(line.vacant for line in field)):
        due = _due_slots(stage, number, field)
        if stage.bronze_match and len(field) == 2:
            due += _bronze(stage, number, slots, matches[number - 1])
        slots = _as_seated(stage, number, due, matches[number]) if number <= seated else due
        yield due, slots
        field = _advancing_lines(stage, slots, matches[number])
        number += 1


def _due_slots(stage: StageResults, number: int, field: list[Line]) -> list[Slot]:
    if not field:
        return []
    if stage.table_size > 2:
        ranked = sorted(field, key=lambda line: line.place)
        groups = draw.larger_tables(
            ranked, stage.table_size, advancing(stage), lambda line: line.slot
        )
    else:
        groups = draw.seeded_pairs(field) if number == 1 else draw.neighbouring_pairs(field)
    slots = []
    for index, lines in enumerate(groups):
        slot = Slot(number, index, tuple(lines), bye=sum(not line.vacant for line in lines) < 2)
        slots.append(slot._replace(through=slot.entries) if slot.bye else slot)
    return slots


def _bronze(
    stage: StageResults, number: int, semis: list[Slot], matches: dict[int, MatchResult]
) -> list[Slot]:
    """Return the bronze match between each semi-final's best loser, if there are two."""
    lines = []
    for semi in semis:
        if semi.bye or semi.bronze:
            continue
        loser = None
        if semi.match is not None and (result := outcome(matches[semi.match], stage)).over:
            losers = [seat for seat in range(len(semi.lines)) if seat not in result.through]
            if not (result.through and losers):
                continue
            loser = semi.lines[min(losers, key=result.places.__getitem__)].entry
        lines.append(Line(loser, slot=semi.slot, match=semi.match, place=2))
    return [Slot(number, 1, tuple(lines), bronze=True)] if len(lines) == 2 else []


def _as_seated(
    stage: StageResults, number: int, due: list[Slot], matches: dict[int, MatchResult]
) -> list[Slot]:
    known = {line.entry: line for slot in due for line in slot.lines}

    def lines(entries: Sequence[EntryId]) -> tuple[Line, ...]:
        return tuple(known.get(entry, Line(entry)) for entry in entries)

    found = [
        Slot(
            number,
            match.slot,
            lines(match.seats),
            match.id,
            bronze=match.bronze,
            through=tuple(match.seats[seat] for seat in outcome(match, stage).through),
        )
        for match in matches.values()
    ]
    found += [
        Slot(number, bye.slot, lines([bye.entry]), bye=True, through=(bye.entry,))
        for bye in stage.byes
        if bye.round == number
    ]
    # A slot that nobody reached has no match or bye, but keeps its place in the bracket.
    taken = {slot.slot for slot in found}
    found += [s for s in due if s.slot not in taken and all(line.vacant for line in s.lines)]
    found.sort(key=lambda slot: (slot.bronze, slot.slot, slot.bye, slot.entries))
    if sum(not slot.bronze for slot in found) == 1:  # a final has one winner
        found[0] = found[0]._replace(through=found[0].through[:1])
    return [slot._replace(slot=index) for index, slot in enumerate(found)]


def _advancing_lines(
    stage: StageResults, slots: list[Slot], matches: dict[int, MatchResult]
) -> list[Line]:
    """Return the seats that this round fills in the next, from the top of the bracket."""
    slots = [slot for slot in slots if not slot.bronze]
    field = []
    for slot in slots:
        if slot.match is None:
            settled = slot.bye and all(line.vacant or line.entry is not None for line in slot.lines)
        else:
            settled = outcome(matches[slot.match], stage).over
        width = 1 if slot.bye or len(slots) == 1 else min(advancing(stage), len(slot.lines))
        for place in range(width):
            entry = slot.through[place] if place < len(slot.through) else None
            field.append(Line(entry, settled and entry is None, slot.slot, slot.match, place + 1))
    # Larger tables are drawn again each round, so vacant seats need not be kept.
    return field if stage.table_size == 2 else [line for line in field if not line.vacant]
