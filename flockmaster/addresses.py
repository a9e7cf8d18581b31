"""The address of the site, and those of its clients."""

from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

if TYPE_CHECKING:  # the settings import this module, and must stay light
    from django.http import HttpRequest


def site_address(text: str) -> str:
    """Normalise a typed address to an origin such as http://192.168.1.5:8000."""
    if not text.strip():
        return ""
    try:
        parts = urlsplit(text.strip())
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid or parts.path.strip("/") or parts.query or parts.fragment or parts.username:
        raise ImproperlyConfigured(
            "the site's address must look like https://games.example.org or "
            f"http://192.168.1.5:8000, with no path, but it is {text!r}."
        )
    return f"{parts.scheme}://{parts.netloc.lower()}"


def is_secure(address: str) -> bool:
    return address.startswith("https://")


def client_address(request: "HttpRequest") -> str | None:
    """Trust only the last address in X-Forwarded-For, which our own proxy added."""
    forwarded = request.headers.get("X-Forwarded-For", "") if settings.BEHIND_PROXY else ""
    return forwarded.rpartition(",")[2].strip() or request.META.get("REMOTE_ADDR")
