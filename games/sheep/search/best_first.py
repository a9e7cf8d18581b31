"""Proof-number search, for the top of a large proof. It hands small positions to `solve`.

Each node holds the predicted cost of proving that its mover reaches the need, and of disproving it.
A proof takes one child's disproof, and a disproof takes every child's proof. The search always goes
on where the cheaper answer lies, so it soon leaves a move that turns out to be hard. The costs
only steer it: a node is decided by `look_up`, by `solve` or by its children.
"""

from games.sheep.search.bounds import look_up
from games.sheep.search.compiler import compiled
from games.sheep.search.difficulty import predict
from games.sheep.search.ordering import list_moves, next_move
from games.sheep.search.solver import PASS, after, conclude, solve, undo
from games.sheep.search.state import MOVES, NO_LIMIT, TREE_NODES, UNKNOWN, Position, State
from games.sheep.search.table import position_key, post

_ROOT = 1
_SMALL = 400  # predicted nodes, below which a position is tried depth first
_SMALL_BUDGET = 4 * _SMALL


@compiled
def _new_node(s: State, p: Position, move: int) -> int:
    s.tree_size += 1
    node = s.first_free or s.tree_size
    if s.first_free:
        s.first_free = s.next_sibling[node]
    odds, nodes = predict(s, p)
    # Squared, since a wrong guess wastes more than its own cost.
    s.to_prove[node], s.to_disprove[node] = nodes * (1 + 1 / odds) ** 2, nodes * (1 + odds) ** 2
    s.move_to[node], s.is_small[node] = move, nodes < _SMALL
    s.first_child[node] = s.next_sibling[node] = s.work[node] = 0
    return node


@compiled
def _free(s: State, node: int) -> int:
    """Put a node and all below it on the free list. Returns the sibling that followed it."""
    child, sibling = s.first_child[node], s.next_sibling[node]
    while child:
        child = _free(s, child)
    s.next_sibling[node], s.first_free = s.first_free, node
    s.tree_size -= 1
    return sibling


@compiled
def _remove_child(s: State, node: int, child: int) -> None:
    if s.first_child[node] == child:
        s.first_child[node] = _free(s, child)
    else:
        before = s.first_child[node]
        while s.next_sibling[before] != child:
            before = s.next_sibling[before]
        s.next_sibling[before] = _free(s, child)


@compiled
def _expand(s: State, ply: int, node: int, p: Position) -> bool:
    """Add a child for each undecided move. Returns whether a move reaches the need at once."""
    for remaining in range(list_moves(s, ply, p.empty, p.mine, p.theirs), -int(p.passes > 0), -1):
        move = next_move(s, ply, remaining) if remaining else PASS
        theirs = look_up(s, ply + 1, after(s, p, move))
        if theirs.surplus == UNKNOWN:
            child = _new_node(s, theirs, move)
            s.next_sibling[child], s.first_child[node] = s.first_child[node], child
        undo(s, move)
        if theirs.surplus < 0:
            return True
    return False


@compiled
def _choose_child(s: State, node: int) -> int:
    """The likeliest move. Where all are likely to fail, each core starts with a share of them."""
    divide = s.cores > 1 and s.to_disprove[node] < s.to_prove[node]
    best = own = 0
    child = s.first_child[node]
    while child:
        cost = s.to_disprove[child]
        if not best or cost < s.to_disprove[best]:
            best = child
        is_own = divide and (s.move_to[child] + (s.move_to[child] >> 4)) % s.cores == s.core
        if is_own and (not own or cost < s.to_disprove[own]):
            own = child
        child = s.next_sibling[child]
    return own or best


@compiled
def _update_costs(s: State, node: int) -> None:
    child = s.first_child[node]
    s.to_prove[node], s.to_disprove[node] = s.to_disprove[child], 0
    while child:
        s.to_prove[node] = min(s.to_prove[node], s.to_disprove[child])
        s.to_disprove[node] += s.to_prove[child]
        child = s.next_sibling[child]


@compiled
def _visit(s: State, ply: int, node: int, p: Position) -> int:
    """Expand or solve one leaf below this node. Returns its surplus, or `UNKNOWN`."""
    nodes, p = s.nodes, look_up(s, ply, p)
    if p.surplus != UNKNOWN:
        return p.surplus
    key = position_key(s, p.empty, p.mine, p.theirs)
    if s.first_child[node]:
        child = _choose_child(s, node)
        theirs = _visit(s, ply + 1, child, after(s, p, s.move_to[child]))
        undo(s, s.move_to[child])
        if theirs != UNKNOWN:
            _remove_child(s, node, child)
        reached = theirs < 0
    else:
        is_full = s.tree_size + MOVES >= TREE_NODES
        if s.is_small[node] or is_full:
            s.give_up_at = NO_LIMIT if is_full else s.nodes + _SMALL_BUDGET
            surplus = solve(s, ply, p)
            if surplus != UNKNOWN:
                post(s, key)
                return surplus
        reached = _expand(s, ply, node, p)

    s.work[node] += s.nodes - nodes
    if s.first_child[node] and not reached:
        _update_costs(s, node)
        return UNKNOWN
    surplus = conclude(s, ply, p, key, 0 if reached else -1, s.work[node])
    post(s, key)
    return surplus


@compiled
def start(s: State, p: Position) -> int:
    """Begin a new tree. Returns the position's surplus if it needs no search, or `UNKNOWN`."""
    s.tree_size = s.first_free = 0
    p = look_up(s, 0, p)
    if p.surplus == UNKNOWN:
        _new_node(s, p, PASS)
    return p.surplus


@compiled
def go_on(s: State, p: Position, nodes: int) -> int:
    """Search for about this many nodes more. Returns the surplus, or `UNKNOWN`."""
    until, surplus = s.nodes + nodes, UNKNOWN
    while surplus == UNKNOWN and s.nodes < until:
        surplus = _visit(s, 0, _ROOT, p)
    return surplus
