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
    pass


def match_for_secret(secret: str) -> Match:
    """Raises 404 for an unknown secret or a draft, and `RoundClosed`."""
    matches = Match.objects.select_related("__".join(Match.path)).filter(round__published=True)
    valid = re.fullmatch(r"[A-Za-z0-9_-]{1,32}", secret)
    match = matches.filter(secret=secret).first() if valid else None
    if match is None:
        raise Http404
    if is_past(match.round):
        raise RoundClosed(_("This round is over, and its results are saved"))
    if match.round.closed:
        raise RoundClosed(_("Reports from phones are stopped for this round"))
    return match


def live_match(match: Match) -> Live:
    """The version of a slip's pages, which results at other tables do not change."""
    event = match.round.stage.event
    return Live("match", match.pk, version_of(event.olympiad, event.rounds_token, match.token))


@version_source("match")
def _matches(ids: Collection[int]) -> Iterable[Live]:
    owners = "__".join(Match.path)  # prefetched, since many matches share them
    matches = Match.objects.filter(pk__in=ids).only("round", "token").prefetch_related(owners)
    return map(live_match, matches)


def slip_address(request: HttpRequest, match: Match) -> str:
    return site_address(request) + reverse("slip", args=[match.secret])
