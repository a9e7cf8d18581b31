"""The secret link in a result slip's QR code, which gives access to one match."""

import re
from collections.abc import Collection, Iterable

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.core.addresses import site_address
from tournaments.core.cache import version_of
from tournaments.core.live import Live, version_source
from tournaments.models import Match, Round
from tournaments.models.rounds import ReplacedSlip
from tournaments.rounds.queries.current_round import is_past


class RoundClosed(PermissionDenied):
    def __init__(self, message: str, round_: Round) -> None:
        super().__init__(message)
        self.olympiad = round_.stage.event.olympiad


class TableChanged(Http404):
    """The slip was for a table that a change to its round has replaced."""

    def __init__(self, round_: Round) -> None:
        super().__init__(_("This table has changed"))
        self.round = round_


def match_for_secret(secret: str) -> Match:
    """Raises 404 for an unknown secret or a draft, `TableChanged` and `RoundClosed`."""
    matches = Match.objects.select_related("__".join(Match.path)).filter(round__published=True)
    if not re.fullmatch(r"[A-Za-z0-9_-]{1,32}", secret):
        raise Http404
    match = matches.filter(secret=secret).first()
    round_ = match.round if match else _round_of_replaced_slip(secret)
    if is_past(round_):
        raise RoundClosed(_("This round is over, and its results are saved"), round_)
    if match is None:
        raise TableChanged(round_)
    if round_.closed:
        raise RoundClosed(_("Reports from phones are stopped for this round"), round_)
    return match


def _round_of_replaced_slip(secret: str) -> Round:
    slips = ReplacedSlip.objects.select_related("__".join(Match.path))
    return get_object_or_404(slips, secret=secret).round


def live_match(match: Match) -> Live:
    """The version of a slip's pages, which results at other tables do not change."""
    event = match.round.stage.event
    # Another match's result can free a table for this one.
    version = version_of(event.olympiad, event.rounds_token, match.pk, match.token, match.table)
    return Live("match", match.pk, version)


@version_source("match")
def _matches(ids: Collection[int]) -> Iterable[Live]:
    owners = "__".join(Match.path)  # prefetched, since many matches share them
    matches = Match.objects.filter(pk__in=ids).only("round", "token", "table")
    return map(live_match, matches.prefetch_related(owners))


def slip_address(request: HttpRequest, match: Match) -> str:
    return site_address(request) + reverse("slip", args=[match.secret])
