"""Placeholder accounts for the officials that an archive names. Nobody can sign in to them."""

from collections.abc import Collection, Iterator

from django.contrib.auth.hashers import make_password
from django.utils.translation import gettext as _

from tournaments.core.errors import Refused
from tournaments.models import User
from tournaments.models.accounts import IMPORTED

LONGEST = 150 - len(IMPORTED)
MAX_NAMES = 2_000


def name_of(username: str) -> str:
    return username.removesuffix(IMPORTED)[:LONGEST]


def placeholders(names: Collection[str]) -> Iterator[tuple[str, int]]:
    """Yields each name with the id of an inactive account without a password."""
    if len(names) > MAX_NAMES:
        raise Refused(_("This archive names too many officials."), "file")
    blank = {"is_active": False, "password": make_password(None)}
    for name in names:
        yield name, User.objects.get_or_create(username=name + IMPORTED, defaults=blank)[0].pk
