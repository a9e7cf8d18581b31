from contextlib import contextmanager

import pytest
from django.db import transaction

from tests.support.sample_olympiad import make_sample_olympiad


@pytest.fixture(scope="module")
def sample_olympiad(django_db_setup, django_db_blocker):
    """Made once for a module's tests, and then rolled back."""
    with django_db_blocker.unblock(), transaction.atomic():
        yield make_sample_olympiad()
        transaction.set_rollback(True)


@pytest.fixture
def rolled_back(db):
    """`with rolled_back():` undoes a request's changes before the next request."""

    @contextmanager
    def rolled_back():
        with transaction.atomic():
            yield
            transaction.set_rollback(True)

    return rolled_back
