from contextlib import contextmanager

import pytest
from django.db import transaction

from tests.support.world import furnish


@pytest.fixture(scope="module")
def world(django_db_setup, django_db_blocker):
    """Furnished once for a module's tests, and then rolled back."""
    with django_db_blocker.unblock(), transaction.atomic():
        yield furnish()
        transaction.set_rollback(True)


@pytest.fixture
def undone(db):
    """`with undone():` leaves the world as it was for the next request."""

    @contextmanager
    def undone():
        with transaction.atomic():
            yield
            transaction.set_rollback(True)

    return undone
