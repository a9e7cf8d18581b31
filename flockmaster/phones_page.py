"""The page with the "Let phones join" switch, the site's address as a QR code, and advice."""

from urllib.parse import urlencode, urlsplit

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from flockmaster.processes import phones
from tournaments.accounts.host import at_the_laptop, is_host
from tournaments.core.addresses import is_laptop
from tournaments.core.cache import version_of
from tournaments.core.qr_codes import qr_code
from tournaments.core.views.base import Request, signed_in
from tournaments.hall.queries.slip_addresses import lost_address


@never_cache
@signed_in
@require_http_methods(["GET", "HEAD", "POST"])
def let_phones_join(request: Request) -> HttpResponse:
    """A change is answered without a redirect, since `serve` then restarts the web server."""
    if not is_laptop():
        raise Http404
    may_switch = is_host(request.user) and at_the_laptop(request)
    offered = phones.possible_urls(urlsplit(settings.LOCAL_URL).port or 80)
    now = settings.PUBLIC_URL if settings.PHONES_JOIN else ""
    wanted, problem = request.GET.get("wanted", now), ""
    if request.method == "POST":
        if not may_switch:
            raise PermissionDenied(_("Only the first account can do this, on the laptop itself."))
        wanted = request.POST.get("url", "")
        if wanted in ("", now, *offered):
            phones.choose(wanted)
        else:
            wanted, problem = now, _("This computer no longer has that address. Try again.")
    is_lost = bool(now and lost_address.get())
    version = version_of(now, offered, wanted, is_lost)
    if request.headers.get("X-Seen") == version:
        return HttpResponse(status=204)
    context = {
        "page_version": version,
        "now": now,
        "code": now and qr_code(f"{now}/"),
        "offered": [url for url in offered if url != now],
        "may_switch": may_switch,
        "is_switching": wanted != now,
        "is_lost": is_lost,
        "problem": problem,
        "local_address": settings.LOCAL_URL,
        "live_url": f"{request.path}?{urlencode({'wanted': wanted})}"
        if wanted != now
        else request.path,
    }
    return render(request, "accounts/phones.html", context)
