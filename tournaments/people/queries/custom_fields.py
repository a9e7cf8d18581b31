"""Reading the values of an olympiad's custom fields."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import QuerySet

from tournaments.models import Olympiad, Participant
from tournaments.models.custom_fields import CustomField, CustomValue


def values_of(
    participants: Iterable[Participant] | QuerySet[Participant], only_public: bool = False
) -> defaultdict[int, dict[CustomField, str]]:
    """Returns the filled values by participant id."""
    values = CustomValue.objects.filter(participant__in=participants).select_related("field")
    found: defaultdict[int, dict[CustomField, str]] = defaultdict(dict)
    for value in (values.filter(field__public=True) if only_public else values).order_by("field"):
        found[value.participant_id][value.field] = value.text
    return found


def asked_fields(olympiad: Olympiad) -> list[CustomField]:
    """Returns those that the registration form has."""
    return list(olympiad.custom_fields.filter(asked=True))
