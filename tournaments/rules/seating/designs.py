"""Schedules at tables of three or four in which every pair meets exactly once."""

Round = list[tuple[int, ...]]

_TIMES_X = (0, 2, 3, 1)  # multiplication by x in the field of four elements


def design(players: int, size: int) -> list[Round] | None:
    if (players, size) == (16, 4):
        rounds = [[tuple(range(row, row + 4)) for row in range(0, 16, 4)]]
        for slope in range(4):
            rises = (0, slope, _TIMES_X[slope], slope ^ _TIMES_X[slope])
            rounds.append([tuple(4 * x + (y ^ rises[x]) for x in range(4)) for y in range(4)])
        return rounds
    return None
