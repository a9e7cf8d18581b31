"""Tags that let other features' pages show the state of registration."""

from django import template

from tournaments.registration.queries import open_in, places_in

register = template.Library()
register.simple_tag(places_in)
register.simple_tag(open_in)
