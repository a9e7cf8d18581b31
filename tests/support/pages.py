"""Reading pages without a browser."""

import re

from django.urls import reverse

# The code in an official's page is not text. Other script elements hold data, which tests must see.
MARKUP = re.compile(r'<script id="typed-ahead">.*?</script>|<[^>]+>', re.S)


def url(name, row):
    return reverse(name, args=[row.pk])


def text(response):
    return " ".join(MARKUP.sub(" ", response.content.decode()).split())


def as_shown(form):
    """What a browser sends for a form that nobody has touched."""
    values = {field.html_name: field.value() for field in form}
    return {key: value for key, value in values.items() if value is not None and value is not False}
