from django import template
from django.http import HttpRequest

from tournaments.manual.queries import INDEX, address_of
from tournaments.manual.topics import TOPIC_OF

register = template.Library()


@register.simple_tag
def help_url(request: HttpRequest) -> str:
    """The part of the manual that is about this page, or else its first page."""
    name = request.resolver_match.url_name if request.resolver_match else None
    return address_of(TOPIC_OF.get(name or "", INDEX))
