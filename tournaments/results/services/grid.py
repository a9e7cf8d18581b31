"""Saving one row of the grid of results."""

from django.utils.translation import gettext as _

from tournaments.core.changes import changing
from tournaments.core.errors import Conflict, Refused
from tournaments.core.permissions import Right
from tournaments.models import User
from tournaments.results.queries.grid import GridRow
from tournaments.results.queries.matches import match_detail
from tournaments.results.services.results import save_under_lock
from tournaments.rules.entered_results import EnteredResult


def save_row(actor: User, seen: GridRow, entered: EnteredResult, revision: int) -> int:
    """Save scores or places for the players of `seen`, and return the game's revision.

    Unlike the full form, a row never drops a record, marks or extra columns, never fills a game
    that is not needed, and never settles a dispute by repeating the saved result.
    """
    match = seen.detail.match
    with changing(actor, Right.SCORE, match, only=match.round):
        row = GridRow(match_detail(match), seen.number)
        if row.detail.result.seats != seen.detail.result.seats:
            raise Refused(_("Nothing was saved, because other players now sit at this table."))
        if row.played and row.has_saved(entered):
            return row.revision
        _check_editable(row, entered)
        return save_under_lock(actor, row.detail, row.number, entered, revision)[1].game.revision


def _check_editable(row: GridRow, entered: EnteredResult) -> None:
    if row.detail.match.round.stage.format_rules.moves_players:
        raise Refused(_("This stage has no results to enter."))
    if row.has_more_than_scores:
        message = _("This game is saved with more than its scores. Change it in the full form.")
        raise Conflict(message)
    for box, score in zip(row.boxes, entered.scores or (), strict=False):
        if score is not None and not box.plays:
            message = _("%(name)s is marked as absent, and cannot have a score.")
            raise Refused(message % {"name": box.name})
    if not row.counts and not row.forfeited:  # saving refuses a forfeit in its own words
        raise Refused(_("Game %(number)d is not needed.") % {"number": row.number})
