"""Who has left the event, and who has asked for a bye in a round that is still to be paired."""

from collections import Counter

from tournaments.rules.trf.rounds import ABSENT, BLANK, Cell, Rounds


def future_byes(rounds: Rounds) -> list[tuple[int, int, str]]:
    """Returns each one's start number, round and code."""
    ahead = [(start, n, cell.code) for start, n, cell in rounds.filled() if n > rounds.paired]
    # Some programs fill the rounds to come with Z for everyone.
    marked = Counter(number for _start, number, _code in ahead)
    return [bye for bye in ahead if bye[2] != "Z" or marked[bye[1]] < len(rounds.players)]


def leavers(rounds: Rounds) -> frozenset[int]:
    """TRF does not record a withdrawal, so it is taken from absences in the last rounds.

    One Z alone is a bye on request, and a player who has had no round yet is a late entry.
    """
    last, ahead = rounds.paired, future_byes(rounds)
    returning = {start for start, _number, code in ahead if code != "Z"}
    away_next = {start for start, number, _code in ahead if number == last + 1}

    def has_left(start: int, cells: dict[int, Cell]) -> bool:
        if start in returning or cells.get(last, ABSENT) != ABSENT:
            return False
        if all(cell == ABSENT for cell in cells.values()):
            return start in away_next
        missed_before = cells.get(last - 1, BLANK).code in "Z- "
        return last not in cells or missed_before or start in away_next

    return frozenset(
        start for start, cells in rounds.cells.items() if last and has_left(start, cells)
    )
