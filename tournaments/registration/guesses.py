"""Keeps a visitor from finding out a known person's date of birth or id by trying many."""

from collections.abc import Iterable

from django.utils.crypto import salted_hmac

from tournaments.core.cache import TemporaryValues
from tournaments.rules.matching import Known, Wanted
from tournaments.rules.matching.choosing import differ_in_birth_or_id

MAX_WRONG = 3
wrong_guesses = TemporaryValues("wrong-guesses", 24 * 3600)  # by person


def count_guess(line: Wanted, namesakes: Iterable[Known]) -> bool:
    """Returns whether the line's details may still pick out one of these people.

    The same details count once, so a namesake who registers for many events uses up only one try.
    """
    if not (line.born or line.ids):
        return True
    guess = salted_hmac(__name__, repr((line.born, sorted(line.ids)))).hexdigest()
    allowed = True
    for person in namesakes:
        wrong: frozenset[str] = wrong_guesses.get(person.id, frozenset())
        if len(wrong) >= MAX_WRONG:
            allowed = False
        elif differ_in_birth_or_id(line, person):
            wrong_guesses.set(person.id, wrong | {guess})
    return allowed
