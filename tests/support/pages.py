"""Reading pages without a browser."""

import re

from django.urls import reverse


def url(name, row):
    return reverse(name, args=[row.pk])


def text(response):
    return " ".join(re.sub(r"<[^>]+>", " ", response.content.decode()).split())


def as_shown(form):
    """What a browser sends for a form that nobody has touched."""
    values = {field.html_name: field.value() for field in form}
    return {key: value for key, value in values.items() if value is not None and value is not False}
