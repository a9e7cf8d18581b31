"""The secret link in a result slip's QR code, which gives access to one match."""

import re

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.core.addresses import site_address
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


def slip_address(request: HttpRequest, match: Match) -> str:
    return site_address(request) + reverse("slip", args=[match.secret])
