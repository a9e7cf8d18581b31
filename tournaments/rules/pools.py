"""Who is in which pool, and each pool as a stage of its own."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from string import ascii_uppercase

from tournaments.rules.results import EntryId, StageResults

MOST_POOLS = 500


def pool_name(pool: int) -> str:
    """A, B, ... Z, AA, AB, ..."""
    before, letter = divmod(pool - 1, len(ascii_uppercase))
    return (pool_name(before) if before else "") + ascii_uppercase[letter]


def snake(
    entrants: Sequence[EntryId], pools: int, clubs: Mapping[EntryId, str]
) -> dict[EntryId, int]:
    """Deal the seeds into pools: A, B, C, C, B, A, A, ... No pool has fewer than two.

    To keep club-mates apart, the players of one row of the deal can change pools with each other.
    """
    count = max(1, min(pools, len(entrants) // 2))
    dealt: dict[EntryId, int] = {}
    mates: Counter[tuple[int, str]] = Counter()
    for lap, start in enumerate(range(0, len(entrants), count)):
        row = entrants[start : start + count]
        targets = list(range(1, count + 1))[:: -1 if lap % 2 else 1]
        if clubs:
            _separate([clubs.get(entry, "") for entry in row], targets, mates)
        for entry, pool in zip(row, targets, strict=False):
            dealt[entry] = pool
            if club := clubs.get(entry):
                mates[pool, club] += 1
    return dealt


def _separate(clubs: Sequence[str], targets: list[int], mates: Counter[tuple[int, str]]) -> None:
    """Reorder `targets`, so that each player of the row gets a pool with the fewest club-mates."""
    clubs = [*clubs, *[""] * (len(targets) - len(clubs))]  # a short row can use any pool
    fewest = {club: min(mates[pool, club] for pool in targets) for club in set(clubs)}

    def suits(at: int, place: int) -> bool:
        return mates[targets[place], clubs[at]] == fewest[clubs[at]]

    for start in range(len(targets)):
        if suits(start, start):
            continue
        # A search for the shortest chain in which each takes the pool of the next.
        chains, untried = [[start]], sorted(range(len(targets)), key=lambda at: abs(at - start))[1:]
        for chain in chains:
            if len(chain) > 1 and (suits(chain[-1], start) or not suits(chain[-1], chain[-1])):
                pools = [targets[at] for at in chain]
                for at, pool in zip(chain, pools[1:] + pools[:1], strict=True):
                    targets[at] = pool
                break
            chains += [[*chain, at] for at in untried if suits(chain[-1], at)]
            untried = [at for at in untried if not suits(chain[-1], at)]


def pools_of(stage: StageResults) -> dict[EntryId, int]:
    """Each entrant's pool. Someone who has none yet joins the one with the fewest players left."""
    known = {entry: stage.pool_of[entry] for entry in stage.entrants if entry in stage.pool_of}
    if not known:
        return snake(stage.entrants, stage.pools, {})
    sizes = Counter(dict.fromkeys(known.values(), 0))
    sizes.update(pool for entry, pool in known.items() if entry not in stage.withdrawn)
    for entry in stage.entrants:
        if entry not in known:
            known[entry] = pool = smallest_pool(sizes)
            sizes[pool] += 1
    return known


def smallest_pool(sizes: Mapping[int, int]) -> int:
    """Of pools with equally few players, the last."""
    return min(sizes, key=lambda pool: (sizes[pool], -pool))


def split(stage: StageResults) -> dict[int, StageResults]:
    """Each pool with its own entrants, matches and byes, in order."""
    pools = pools_of(stage)
    entrants, matches, byes = defaultdict(list), defaultdict(list), defaultdict(list)
    for entry in stage.entrants:
        entrants[pools[entry]].append(entry)
    for match in stage.matches:
        for pool in {pools.get(entry) for entry in match.seats}:
            matches[pool].append(match)
    for bye in stage.byes:
        byes[pools.get(bye.entry)].append(bye)
    return {
        pool: replace(
            stage,
            pools=1,
            entrants=entrants[pool],
            matches=matches[pool],
            byes=byes[pool],
            withdrawn=stage.withdrawn.intersection(entrants[pool]),
        )
        for pool in sorted(entrants)
    }
