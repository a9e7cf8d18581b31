"""Who belongs to a group. No date of birth or custom value is returned from here."""

from collections.abc import Callable
from datetime import date

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from tournaments.core.dates import local_date
from tournaments.models import Event, Olympiad, Participant
from tournaments.models.awards import Group
from tournaments.models.custom_fields import CustomValue
from tournaments.rules.names import fold


def members_of(group: Group) -> QuerySet[Participant]:
    people = _picked(group).filter(_is_of_age(group))
    return people.filter(pk__in=_with_its_values(group)) if group.field_id else people


def member_ids(group: Group) -> list[int]:
    return list(members_of(group).order_by("id").values_list("id", flat=True))


def undated(group: Group) -> QuerySet[Participant]:
    """Returns the people who are left out, and might belong if they had a date of birth."""
    people = _picked(group).filter(person__born=None, person__anonymised=False)
    if group.by_age and group.field_id:
        return people.filter(Q(pk__in=_with_its_values(group)) | ~Q(pk__in=_with_any_value(group)))
    return people if group.by_age else people.none()


def without_value(group: Group) -> QuerySet[Participant]:
    """Returns the people who are left out, and might belong if they had a value in its field."""
    people = _picked(group).filter(person__anonymised=False)
    if not group.field_id:
        return people.none()
    if group.by_age:
        people = people.filter(_is_of_age(group) | Q(person__born=None))
    return people.exclude(pk__in=_with_any_value(group))


def groups_lacking(
    left_out: Callable[[Group], QuerySet[Participant]],
    olympiad: Olympiad,
    event: Event | None = None,
) -> list[tuple[Group, int]]:
    """Counts the people (in `event`) who are `undated` or `without_value`, by group with medals."""
    entered = Q(memberships__event=event) if event else Q()
    groups = [group for group in olympiad.groups.select_related("field") if group.has_medals]
    counts = [(group, left_out(group).filter(entered).count()) for group in groups]
    return [(group, count) for group, count in counts if count]


def who_belongs(group: Group, for_owner: bool = False) -> str:
    """Describes the conditions. Only owners are told a private field's name and values."""
    conditions = [text for text in (_ages(group), _values(group, for_owner)) if text]
    if not conditions:
        return _("Picked by the organiser")
    text = " · ".join(conditions)
    if group.hand_picked:
        return _("%(conditions)s, and picked by the organiser") % {"conditions": text}
    return text


def _ages(group: Group) -> str:
    if not (group.by_age and group.age_on):
        return ""
    if group.min_age is None:
        ages = _("Aged %(oldest)s or under on %(day)s")
    elif group.max_age is None:
        ages = _("Aged %(youngest)s or over on %(day)s")
    else:
        ages = _("Aged %(youngest)s to %(oldest)s on %(day)s")
    day = local_date(group.age_on, "j F Y")
    return ages % {"youngest": group.min_age, "oldest": group.max_age, "day": day}


def _values(group: Group, for_owner: bool) -> str:
    if group.field is None:
        return ""
    if not (group.field.public or for_owner):
        return _("Chosen by a detail that is not public")
    values = ", ".join(group.field_values)
    return _("%(field)s: %(values)s") % {"field": group.field, "values": values}


def _picked(group: Group) -> QuerySet[Participant]:
    people = Participant.objects.filter(olympiad=group.olympiad_id)
    return people.filter(pk__in=group.picks.values("participant")) if group.hand_picked else people


def _with_any_value(group: Group) -> QuerySet:
    return CustomValue.objects.filter(field=group.field_id).values("participant")


def _with_its_values(group: Group) -> QuerySet:
    # Neither database can ignore accents, so the spellings in use are matched here.
    wanted, values = set(map(fold, group.field_values)), _with_any_value(group)
    in_use = values.values_list("text", flat=True).distinct()
    return values.filter(text__in=[text for text in in_use if fold(text) in wanted])


def _is_of_age(group: Group) -> Q:
    of_age = Q()
    if group.age_on and group.min_age is not None:
        of_age &= _has_turned(group.min_age, group.age_on)
    if group.age_on and group.max_age is not None:
        of_age &= Q(person__born__isnull=False) & ~_has_turned(group.max_age + 1, group.age_on)
    return of_age


def _has_turned(age: int, day: date) -> Q:
    """Matches people aged at least `age`. A 29 February birthday counts as 1 March if need be."""
    try:
        latest = day.replace(year=day.year - age)
    except ValueError:
        latest = day.replace(year=day.year - age, day=28)
    return Q(person__born__lte=latest)
