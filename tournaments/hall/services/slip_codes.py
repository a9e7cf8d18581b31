"""Disabling the links on result slips: a whole round's, or one that has leaked."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.changes import changing, log
from tournaments.core.errors import Refused
from tournaments.core.permissions import Right
from tournaments.models import Match, Round, User
from tournaments.models.base import new_token
from tournaments.rounds.queries.current_round import is_past


def close_round(actor: User, round_: Round, closed: bool = True) -> None:
    """Stop or resume reports from phones. The desk can always enter results."""
    with changing(actor, Right.RUN, round_):
        if not closed and is_past(round_):
            raise Refused(_("This round is over and a later one is published, so it stays closed."))
        if round_.closed == closed:
            return
        round_.closed = closed
        round_.save(update_fields=["closed"])
        text = gettext_noop("Closed {round} to reports from phones.")
        if not closed:
            text = gettext_noop("Reopened {round} to reports from phones.")
        log(actor, round_, text, round=round_)


def replace_code(actor: User, match: Match) -> None:
    with changing(actor, Right.RUN, match):
        match.secret = new_token()
        match.save(update_fields=["secret"])
        log(actor, match, gettext_noop("{match}: replaced the slip's code."), match=match)
