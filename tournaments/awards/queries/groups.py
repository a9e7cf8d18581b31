"""Who belongs to a group. No date of birth is returned from here."""

from datetime import date

from django.db.models import Q, QuerySet
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from tournaments.models import Event, Olympiad, Participant
from tournaments.models.awards import Group


def members_of(group: Group) -> QuerySet[Participant]:
    people = _candidates(group)
    if group.age_on and group.min_age is not None:
        people = people.filter(_has_turned(group.min_age, group.age_on))
    if group.age_on and group.max_age is not None:
        too_old = _has_turned(group.max_age + 1, group.age_on)
        people = people.exclude(person__born=None).exclude(too_old)
    return people


def member_ids(group: Group) -> list[int]:
    return list(members_of(group).order_by("id").values_list("id", flat=True))


def undated(group: Group) -> QuerySet[Participant]:
    """Returns the people who are left out because they have no date of birth."""
    people = _candidates(group).filter(person__born=None, person__anonymised=False)
    return people if group.by_age else people.none()


def groups_lacking_dates(olympiad: Olympiad, event: Event | None = None) -> list[tuple[Group, int]]:
    """Returns each group with medals that has `undated` people (in `event`), and how many."""
    entered = Q(memberships__event=event) if event else Q()
    groups = [group for group in olympiad.groups.all() if group.has_medals]
    counts = [(group, undated(group).filter(entered).count()) for group in groups]
    return [(group, count) for group, count in counts if count]


def who_belongs(group: Group) -> str:
    if not (group.by_age and group.age_on):
        return _("Picked by the organiser")
    if group.min_age is None:
        ages = _("Aged %(oldest)s or under on %(day)s")
    elif group.max_age is None:
        ages = _("Aged %(youngest)s or over on %(day)s")
    else:
        ages = _("Aged %(youngest)s to %(oldest)s on %(day)s")
    day = date_format(group.age_on, "j F Y")
    ages %= {"youngest": group.min_age, "oldest": group.max_age, "day": day}
    if group.hand_picked:
        return _("%(ages)s, and picked by the organiser") % {"ages": ages}
    return ages


def _candidates(group: Group) -> QuerySet[Participant]:
    people = Participant.objects.filter(olympiad=group.olympiad_id)
    return people.filter(pk__in=group.picks.values("participant")) if group.hand_picked else people


def _has_turned(age: int, day: date) -> Q:
    """Matches people aged at least `age`. A 29 February birthday counts as 1 March if need be."""
    try:
        latest = day.replace(year=day.year - age)
    except ValueError:
        latest = day.replace(year=day.year - age, day=28)
    return Q(person__born__lte=latest)
