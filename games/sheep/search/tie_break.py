"""Best play for the herds, in a two-player game whose hexes are proven level."""

from games.sheep import Board, Move
from games.sheep.search.herds import leads_on_herds
from games.sheep.search.lines import line_keeping
from games.sheep.search.margin import lead_bound
from games.sheep.search.state import NO_LIMIT, SHEEP
from games.sheep.search.workspace import Workspace


def herd_line(workspace: Workspace, board: Board) -> tuple[Move, ...]:
    """A line with the places that best play gives. Both starting stacks must be placed."""
    s, mover = workspace.state, board.turn
    assert mover is not None
    s.every_split = 1

    def gets(seat: int, at: Board, lead: int) -> bool:
        if lead_bound(workspace, at, seat, 0) < 0:
            return False
        s.give_up_at, empty = NO_LIMIT, workspace.load(at)
        if at.turn == seat:
            return leads_on_herds(s, 0, empty, seat, lead)
        return not leads_on_herds(s, 0, empty, 1 - seat, 1 - lead)

    # The one who loses the tie-break has only the level hexes to keep.
    if not gets(mover, board, 0):
        leads = {mover: -SHEEP, 1 - mover: 1}
    elif gets(mover, board, 1):
        leads = {mover: 1, 1 - mover: -SHEEP}
    else:
        leads = {mover: 0, 1 - mover: 0}
    return line_keeping(workspace, board, lambda seat, at: gets(seat, at, leads[seat]))
