"""Placeholder accounts for the officials that an archive names. Nobody can sign in to them."""

from collections.abc import Collection

from django.contrib.auth.hashers import make_password
from django.utils.translation import gettext as _

from tournaments.core.errors import Refused
from tournaments.models import User

# No real account's name can hold a space or a bracket.
MARK = " (imported)"
LONGEST = 150 - len(MARK)
MAX_NAMES = 2_000


def name_of(username: str) -> str:
    return username.removesuffix(MARK)[:LONGEST]


def placeholders(names: Collection[str]) -> dict[str, int]:
    """Returns, for each name, the id of an inactive account without a password."""
    if len(names) > MAX_NAMES:
        raise Refused(_("This archive names too many officials."), "file")
    blank = {"is_active": False, "password": make_password(None)}
    return {
        name: User.objects.get_or_create(username=name + MARK, defaults=blank)[0].pk
        for name in names
    }
