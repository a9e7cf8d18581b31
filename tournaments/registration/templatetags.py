"""Tags that let other features' pages show the state of registration."""

from django import template

from tournaments.core.event_lists import ListedEvent, in_programme_order
from tournaments.models import Olympiad
from tournaments.registration.queries import Places, open_in, places_in

register = template.Library()
register.simple_tag(places_in)
register.simple_tag(open_in)


@register.filter
def with_times(listed: list[Places], olympiad: Olympiad) -> list[tuple[ListedEvent, Places]]:
    by_event = {places.event: places for places in listed}
    return [(row, by_event[row.event]) for row in in_programme_order(olympiad, by_event)]
