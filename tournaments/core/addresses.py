"""The site's own address, for links that are printed or sent to someone."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.db import connection
from django.http import HttpRequest


def site_address(request: HttpRequest) -> str:
    return settings.PUBLIC_URL or f"{request.scheme}://{request.get_host()}"


def is_laptop() -> bool:
    """Whether `serve` runs the site with its own database and broker, and with no proxy."""
    server = settings.BEHIND_PROXY or settings.REDIS_URL or connection.vendor != "sqlite"
    return bool(settings.LOCAL_URL) and not server


def reaches_phones(address: str) -> bool:
    """False for an address such as localhost, which other devices cannot use."""
    host = (urlsplit(address).hostname or "").rstrip(".")
    try:
        number = ip_address(host)
    except ValueError:
        return host.rpartition(".")[2] != "localhost"
    return not (number.is_loopback or number.is_unspecified)
