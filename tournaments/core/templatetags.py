"""Small things that many templates need."""

from fractions import Fraction

from django import template

from tournaments.rules.figures import written

register = template.Library()


@register.filter
def figure(value: Fraction | int | None) -> str:
    """Points or a tie-break's figure, as it is written in a table."""
    return written(value)
