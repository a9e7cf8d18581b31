"""Remembering that a line means a person, so that it never asks or doubles again."""

from collections.abc import Callable

from django.db.models import QuerySet

from tournaments.models import Entry, Event, Person
from tournaments.models.custom_fields import CustomField, CustomValue
from tournaments.models.people import Spelling
from tournaments.rules.labels import read_label
from tournaments.rules.matching import Wanted, id_of
from tournaments.rules.names import MAX_NAME, tidy

MAX_SPELLINGS = 100  # of one person; the oldest is dropped


def remember(person: Person, line: Wanted, event: Event | None = None) -> None:
    """The caller saves the person. With `event`, removing their entry there forgets the line."""
    new = Spelling(
        label=line.text[: 2 * MAX_NAME],
        born=line.born.isoformat() if line.born and line.born != person.born else None,
        club=tidy(line.club),
        ids={kind: value for kind, value in line.ids if value},
    )
    if event and event.pk:
        new["event"] = event.pk
    if new not in person.spellings:
        person.spellings = [*person.spellings, new][-MAX_SPELLINGS:]


def remember_merged(kept: Person, gone: Person, event: Event | None = None) -> None:
    """Call this while `gone` still has its participants. The caller saves `kept`."""
    kept.spellings += [one for one in gone.spellings if one not in kept.spellings]
    values = CustomValue.objects.filter(participant__person=gone, field__kind=CustomField.Kind.ID)
    ids = frozenset(id_of(*value) for value in values.values_list("field__name", "text"))
    clubs = gone.participations.exclude(club="").order_by("pk").values_list("club", flat=True)
    born = gone.born if kept.born else None  # otherwise the merge gives it to `kept`
    remember(kept, Wanted(str(gone), born=born, ids=ids, club=clubs.last() or ""), event)


def forget(person: Person, is_wrong: Callable[[Spelling], bool]) -> bool:
    """Returns whether any was forgotten. The caller saves `spellings` and `former_names`."""
    wrong = list(filter(is_wrong, person.spellings))
    person.spellings = [one for one in person.spellings if one not in wrong]
    # Anonymising must still find them in old comments.
    names = {read_label(one["label"]).name for one in wrong} - {person.name}
    person.former_names = sorted({*person.former_names, *names})
    return bool(wrong)


def forget_answers(event: Event, entries: QuerySet[Entry]) -> None:
    """Removing an entry is how a wrong answer is put right, so the name is asked about again."""
    members = Person.objects.filter(participations__memberships__entry__in=entries)
    for person in members.exclude(spellings=[]):
        if forget(person, lambda spelling: spelling.get("event") == event.pk):
            person.save(update_fields=["spellings", "former_names"])
