"""People's own pages."""

from tests.support.awards import person
from tournaments.my_page.services.links import link_of


def page_of(event, name):
    """The path of their own page."""
    olympiad = event.olympiad
    return link_of(olympiad.organiser, person(olympiad, name)).get_absolute_url()
