"""For the parts about registration in pages that know nothing of it."""

from django import template

from tournaments.registration.queries import open_in, places_in

register = template.Library()
register.simple_tag(places_in)
register.simple_tag(open_in)
