from django import template

from tournaments.rules.figures import written

register = template.Library()
register.filter("figure", written)  # formats points and tie-break values for a table
