"""The laptop's host, who alone may let phones join, or download a backup with all its secrets."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest

from tournaments.accounts.services import accounts
from tournaments.core.addresses import is_laptop
from tournaments.models import User

# A proxy or a tunnel on the laptop connects from loopback too, but adds one of these.
PROXY_HEADERS = (
    "forwarded",
    "via",
    "x-forwarded-",
    "x-real-ip",
    "x-original-",
    "cf-",
    "tailscale-",
)


def is_host(user: User | AnonymousUser) -> bool:
    """Whether this is a laptop, and the user has its oldest account that can sign in."""
    if not is_laptop():
        return False
    candidates = accounts.with_passwords().exclude(username=accounts.DEMO_HOST)
    return user == candidates.order_by("pk").first()


def at_the_laptop(request: HttpRequest) -> bool:
    """Whether the request came over loopback, from a browser that asked for a loopback address."""
    if any(name.lower().startswith(PROXY_HEADERS) for name in request.headers):
        return False
    # A proxy may rewrite Host and add nothing, but the browser's own headers still name it.
    named = [
        f"//{request.get_host()}",
        *filter(None, map(request.headers.get, ("Origin", "Referer"))),
    ]
    try:
        hosts = [urlsplit(address).hostname or "" for address in named]
    except ValueError:
        return False
    return all(map(_is_loopback, [request.META.get("REMOTE_ADDR", ""), *hosts]))


def _is_loopback(host: str) -> bool:
    try:
        number = ip_address(host)
    except ValueError:
        return host == "localhost"
    return (getattr(number, "ipv4_mapped", None) or number).is_loopback
