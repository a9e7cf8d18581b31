"""Accounts, passwords and API tokens."""

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _
from rest_framework.authtoken.models import Token

from tournaments.core.changes import fill
from tournaments.core.errors import Refused
from tournaments.models import Official, Olympiad, Role, User

DEMO_HOST = "demo-host"


def first_account_path() -> str | None:
    """Return the link that creates the first account, or None once an account has a password."""
    key = _first_account_key()
    return reverse("first-account", args=[key]) if key else None


def is_first_account_key(key: str) -> bool:
    expected = _first_account_key()
    return expected is not None and constant_time_compare(key, expected)


def _first_account_key() -> str | None:
    if with_passwords().exists():
        return None
    return salted_hmac("first account", "", algorithm="sha256").hexdigest()[:32]


@transaction.atomic
def create_first_account(key: str, name: str, password: str) -> User:
    """It may reuse an account with no password, such as one made by the `token` command."""
    if not is_first_account_key(key):
        raise Refused(_("This link has been used. Sign in instead."))
    user = set_password(name, password) if find_user(name) else create_account(name, password)
    for demo in Olympiad.objects.filter(organiser__username=DEMO_HOST):
        Official.objects.get_or_create(olympiad=demo, user=user, defaults={"role": Role.OWNER})
    return user


def with_passwords() -> QuerySet[User]:
    return User.objects.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX)


def demo_host() -> User:
    return find_user(DEMO_HOST) or create_account(DEMO_HOST, None)


def create_account(name: str, password: str | None) -> User:
    user = User()
    user.set_unusable_password()
    fill(user, {"username": name})
    if password is not None:
        _set_valid_password(user, password)
    taken = Refused(_("That name is taken. Choose another."), "username")
    if find_user(user.username):
        raise taken
    try:
        with transaction.atomic():
            user.save()
    except IntegrityError as error:
        raise taken from error
    return user


def set_password(name: str, password: str) -> User:
    user = find_user(name)
    if user is None:
        raise Refused(_("There is no account named %(name)s.") % {"name": name}, "username")
    _set_valid_password(user, password)
    user.save(update_fields=["password"])
    return user


def token_for(name: str) -> str:
    user = find_user(name) or create_account(name, None)
    return Token.objects.get_or_create(user=user)[0].key


@transaction.atomic
def renew_token(user: User) -> str:
    Token.objects.filter(user=user).delete()
    return Token.objects.create(user=user).key


def find_user(name: str) -> User | None:
    return User.objects.filter(username__iexact=name.strip()).first()


def _set_valid_password(user: User, password: str) -> None:
    try:
        validate_password(password, user)
    except ValidationError as error:
        raise Refused(" ".join(error.messages), "password") from error
    user.set_password(password)
