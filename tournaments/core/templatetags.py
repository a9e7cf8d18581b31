from django import template

from tournaments.core.money import money
from tournaments.rules.figures import written
from tournaments.rules.pools import pool_name

register = template.Library()
register.filter("figure", written)  # formats points and tie-break values for a table
register.filter("money", money)  # {{ amount|money:olympiad }}
register.filter("pool_name", pool_name)
