from datetime import date
from typing import Any
from urllib.parse import urlencode, urlsplit

from django import template
from django.conf import settings
from django.urls import reverse
from django.utils import timezone
from django.utils.encoding import escape_uri_path
from django.utils.safestring import SafeString

from tournaments.core import dates
from tournaments.core.addresses import is_laptop
from tournaments.core.commands import command_line
from tournaments.core.languages import PARAMETER, current_language
from tournaments.core.money import money
from tournaments.core.views.resending import came_from
from tournaments.rules.figures import written
from tournaments.rules.languages import LANGUAGES
from tournaments.rules.pools import pool_name

register = template.Library()
register.filter("figure", written)  # formats points and tie-break values for a table
register.filter("money", money)  # {{ amount|money:olympiad }}
register.filter("pool_name", pool_name)


@register.filter(expects_localtime=True)
def local_date(day: date | None, english: str) -> str:
    """Like `date`, for a format with the name of a month."""
    return dates.local_date(day, english) if day else ""


@register.simple_tag
def local_now(english: str) -> str:
    return dates.local_date(timezone.localtime(), english)


@register.simple_tag
def typed_ahead_script() -> SafeString:
    return SafeString(f'<script id="typed-ahead">{settings.TYPED_AHEAD_SCRIPT}</script>')


@register.inclusion_tag("core/phones_advice.html")
def phones_advice() -> dict[str, Any]:
    """What to do when phones cannot reach the site."""
    return {"has_switch": is_laptop(), "hall_command": command_line("serve --hall")}


@register.inclusion_tag("core/print_button.html")
def print_button(request: Any, style: str = "") -> dict[str, Any]:
    """For a page that is read in the reader's language, and printed in the olympiad's."""
    query, language = request.GET.copy(), request.access.olympiad.language
    query[PARAMETER] = language
    return {"query": language != current_language() and query.urlencode(), "style": style}


@register.simple_tag
def language_links(request: Any) -> list[tuple[str, str, str]]:
    """Each language's code and name, and its address unless it is the current one."""
    query, current, links = request.GET.copy(), current_language(), []
    query.pop(PARAMETER, None)
    rest = query.urlencode()
    here = escape_uri_path(request.path) + f"?{rest}" * bool(rest)
    if request.method == "POST":  # the page that answers a form may not open by its address
        here = urlsplit(came_from(request)).path or "/"
    switch, back = reverse("language", args=["-"]).removesuffix("-/"), urlencode({"next": here})
    for code, name in LANGUAGES.items():
        if getattr(request, "has_own_language", False):
            address = f"?{rest}{'&' * bool(rest)}{PARAMETER}={code}"
        else:
            address = f"{switch}{code}/?{back}"
        links.append((code, name, "" if code == current else address))
    return links
