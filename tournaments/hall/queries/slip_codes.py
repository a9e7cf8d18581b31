"""The secret link in a result slip's QR code, which gives access to one match."""

import re
from collections.abc import Collection, Iterable

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.core.addresses import site_address
from tournaments.core.cache import version_of
from tournaments.core.live import Live, version_source
from tournaments.models import Match
from tournaments.rounds.queries.current_round import is_past


class RoundClosed(PermissionDenied):
    def __init__(self, message: str, match: Match) -> None:
        super().__init__(message)
        self.olympiad = match.round.stage.event.olympiad


def match_for_secret(secret: str) -> Match:
    """Raises 404 for an unknown secret or a draft, and `RoundClosed`."""
    matches = Match.objects.select_related("__".join(Match.path)).filter(round__published=True)
    valid = re.fullmatch(r"[A-Za-z0-9_-]{1,32}", secret)
    match = matches.filter(secret=secret).first() if valid else None
    if match is None:
        raise Http404
    if is_past(match.round):
        raise RoundClosed(_("This round is over, and its results are saved"), match)
    if match.round.closed:
        raise RoundClosed(_("Reports from phones are stopped for this round"), match)
    return match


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
