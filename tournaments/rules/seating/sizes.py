"""How many tables and rounds a field needs."""

MOST_ENTRANTS = 20_000
LARGEST_TABLE = 10
LARGEST_SMALL_TABLE = 4  # larger tables have their own searches, schedules and printouts


def table_sizes(players: int, table_size: int) -> list[int]:
    """The fewest tables, within one player of each other, largest first. Nobody sits alone."""
    if table_size == 2 or players < 2:
        return [2] * (players // 2)
    return even_tables(players, table_size)


def even_tables(players: int, table_size: int) -> list[int]:
    """The fewest tables that seat everyone, even if one sits alone, the larger ones first."""
    tables = -(-players // table_size)
    size, larger = divmod(players, tables or 1)
    return [size + 1] * larger + [size] * (tables - larger)


def most_rounds(players: int, table_size: int) -> int:
    """The number of rounds past which some players are certain to meet again."""
    meetings = sum(size * (size - 1) for size in table_sizes(players, table_size))
    return players * (players - 1) // meetings if meetings else 0


def rounds_to_find_winner(players: int, table_size: int) -> int:
    """The rounds after which at most one player can have won every match."""
    rounds = 0
    while players > 1:
        players = -(-players // max(2, table_size))
        rounds += 1
    return rounds


def swiss_rounds(players: int, table_size: int) -> int:
    """The usual length of a Swiss: enough to find a winner, with a round more at larger tables."""
    wanted = max(3, rounds_to_find_winner(players, table_size) + (table_size > 2))
    return max(1, min(wanted, most_rounds(players, table_size)) if table_size == 2 else wanted)
