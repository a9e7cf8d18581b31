"""Chooses the best set of one person's Pentamind scores within the limits."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple


class Candidate(NamedTuple):
    value: int
    discipline: Hashable
    category: Hashable
    short: bool


class Limits(NamedTuple):
    total: int
    per_category: int
    short: int


# By (number of scores, number of short events): the best weight, and its candidates' indexes.
Options = dict[tuple[int, int], tuple[int, tuple[int, ...]]]


def best_set(candidates: Sequence[Candidate], limits: Limits) -> Sequence[int]:
    """Return indexes into `candidates`, which must be sorted best first and all above zero."""
    if not _in_several_categories(candidates):
        return _best_of_nested(candidates, limits)
    # Count a discipline once in each of its categories, which can only raise the total. Where the
    # best such set repeats a discipline, try it in each category alone, the best total first.
    apart = [one._replace(discipline=(one.discipline, one.category)) for one in candidates]

    def solved(allowed: list[int]) -> tuple[int, list[int], list[int], list[int]]:
        chosen = [allowed[at] for at in _best_of_nested([apart[i] for i in allowed], limits)]
        values = [candidates[index].value for index in chosen]
        return -sum(values), values, chosen, allowed

    queue = [solved(list(range(len(candidates))))]
    while True:
        _total, _values, chosen, allowed = heapq.heappop(queue)
        repeated = _in_several_categories([candidates[index] for index in chosen])
        if not repeated:
            return chosen
        own = [index for index in allowed if candidates[index].discipline == repeated[0]]
        for kept in dict.fromkeys(candidates[index].category for index in own):
            dropped = {index for index in own if candidates[index].category != kept}
            heapq.heappush(queue, solved([index for index in allowed if index not in dropped]))


def _in_several_categories(candidates: Sequence[Candidate]) -> list[Hashable]:
    first: dict[Hashable, Hashable] = {}
    return [
        discipline
        for _value, discipline, category, _short in candidates
        if first.setdefault(discipline, category) != category
    ]


def _best_of_nested(candidates: Sequence[Candidate], limits: Limits) -> Sequence[int]:
    """The best set where each discipline lies within one category."""
    # The greedy choice is optimal unless it breaks the limit on short events.
    chosen: list[int] = []
    disciplines = set()
    categories: Counter[Hashable] = Counter()
    for index, (_value, discipline, category, _short) in enumerate(candidates):
        if len(chosen) == limits.total:
            break
        if discipline not in disciplines and categories[category] < limits.per_category:
            chosen.append(index)
            disciplines.add(discipline)
            categories[category] += 1
    if sum(candidates[index].short for index in chosen) <= limits.short:
        return chosen
    return _search(candidates, limits)


def _search(candidates: Sequence[Candidate], limits: Limits) -> Sequence[int]:
    """Dynamic programming over the disciplines of each category, then over the categories."""
    tree: dict[Hashable, dict[Hashable, Options]] = defaultdict(lambda: defaultdict(dict))
    for index, weight in _weights(candidates, _contenders(candidates, limits)).items():
        _value, discipline, category, short = candidates[index]
        tree[category][discipline][1, short] = weight, (index,)
    overall: Options = {}
    for disciplines in tree.values():
        within: Options = {}
        for options in disciplines.values():
            within = _merged(within, options, min(limits.per_category, limits.total), limits.short)
        overall = _merged(overall, within, limits.total, limits.short)
    return sorted(max(overall.values(), default=(0, ()))[1])


def _contenders(candidates: Sequence[Candidate], limits: Limits) -> list[int]:
    """Return only the best candidate of each discipline and length."""
    best: dict[tuple[Hashable, bool], int] = {}
    for index, candidate in enumerate(candidates):
        if limits.short or not candidate.short:
            best.setdefault((candidate.discipline, candidate.short), index)
    return list(best.values())


def _weights(candidates: Sequence[Candidate], indexes: list[int]) -> dict[int, int]:
    """Of two sets with equal totals, prefer the one that leaves better scores for tie-breaks."""
    base = len(indexes) + 1
    values = sorted({candidates[index].value for index in indexes})
    costs = {value: base**power for power, value in enumerate(values)}
    scale = base ** len(values)
    return {i: candidates[i].value * scale - costs[candidates[i].value] for i in indexes}


def _merged(first: Options, second: Options, most: int, most_short: int) -> Options:
    merged = dict(first)
    starts = [((0, 0), (0, ())), *first.items()]
    for (more, more_short), (extra, added) in second.items():
        for (count, short), (weight, chosen) in starts:
            if count + more <= most and short + more_short <= most_short:
                state = count + more, short + more_short
                if state not in merged or merged[state][0] < weight + extra:
                    merged[state] = weight + extra, chosen + added
    return merged
