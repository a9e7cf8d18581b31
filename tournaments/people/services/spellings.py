"""Remembering that a line means a person, so that it never asks or doubles again."""

from collections.abc import Iterable
from datetime import date

from tournaments.models import Person
from tournaments.models.custom_fields import CustomField, CustomValue
from tournaments.models.people import Spelling
from tournaments.rules.matching import id_of
from tournaments.rules.matching.terms import Id
from tournaments.rules.names import MAX_NAME

MAX_SPELLINGS = 100  # of one person; the oldest is dropped


def remember(
    person: Person, label: str, born: date | None = None, club: str = "", ids: Iterable[Id] = ()
) -> None:
    """The caller saves the person."""
    other_born = born.isoformat() if born and born != person.born else None
    kinds = {kind: value for kind, value in ids if value}
    new = Spelling(label=label[: 2 * MAX_NAME], born=other_born, club=club, ids=kinds)
    if new not in person.spellings:
        person.spellings = [*person.spellings, new][-MAX_SPELLINGS:]


def remember_merged(kept: Person, gone: Person) -> None:
    """Call this while `gone` still has its participants. The caller saves `kept`."""
    kept.spellings += [one for one in gone.spellings if one not in kept.spellings]
    values = CustomValue.objects.filter(participant__person=gone, field__kind=CustomField.Kind.ID)
    ids = [id_of(*value) for value in values.values_list("field__name", "text")]
    clubs = gone.participations.exclude(club="").order_by("pk").values_list("club", flat=True)
    born = gone.born if kept.born else None  # otherwise the merge gives it to `kept`
    remember(kept, str(gone), born, clubs.last() or "", ids)
