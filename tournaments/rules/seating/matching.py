"""The cheapest way to pair players off, by rustworkx's maximum-weight matching."""

from collections.abc import Sequence

import rustworkx


def cheapest_pairs(count: int, edges: Sequence[tuple[int, int, int]]) -> list[tuple[int, int]]:
    """As many pairs of `range(count)` as the `(one, other, cost)` edges allow, at least cost."""
    if not edges:
        return []
    ceiling = max([edge[2] for edge in edges]) + 1
    graph = rustworkx.PyGraph()
    graph.add_nodes_from(range(count))
    graph.add_edges_from(edges)
    pairs = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=ceiling.__sub__)
    return sorted((min(pair), max(pair)) for pair in pairs)
