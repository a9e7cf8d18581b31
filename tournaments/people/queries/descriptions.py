"""What tells people apart, for questions and for suggestions as a name is typed."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Q
from django.utils.translation import gettext as _

from tournaments.core.permissions import Access, Right, Visitor
from tournaments.models import Olympiad, Participant, Person, User
from tournaments.models.custom_fields import CustomValue
from tournaments.people.queries.known import olympiads_shown
from tournaments.people.queries.people import MAX_SEARCH_WORDS, details_for, owned_by
from tournaments.rules.names import fold

MAX_SUGGESTED = 8
MAX_VALUES = 3


class Description(NamedTuple):
    label: str
    details: str


def descriptions(
    actor: Visitor, olympiad: Olympiad, people: Collection[int]
) -> dict[int, Description]:
    """Returns them by person id. Each holds only what the actor may see."""
    found = {
        person.pk: Description(str(person), _("from another of your lists"))
        for person in Person.objects.filter(pk__in=people)
    }
    shown = Participant.objects.filter(
        person__in=people, olympiad__in=olympiads_shown(actor, olympiad)
    )
    ordered = sorted(
        shown.select_related("person", "olympiad"),
        key=lambda one: (one.olympiad_id == olympiad.pk, one.pk),
    )
    latest = list({one.person_id: one for one in ordered}.values())
    owned, private = set[int](), {}
    if isinstance(actor, User):
        owned = set(owned_by(actor, olympiad).values_list("pk", flat=True))
        private = details_for(actor, [one for one in latest if one.olympiad_id in owned])
    values = defaultdict(list)
    readable = Q(field__public=True) | Q(field__olympiad__in=owned)
    rows = CustomValue.objects.filter(readable, participant__in=latest).order_by("field")
    for participant, field, text in rows.values_list("participant", "field__name", "text"):
        values[participant].append(f"{field} {text}")
    for one in latest:
        born = private[one.pk].born if one.pk in private else None
        parts = [one.club, one.country, born and _("born %(date)s") % {"date": born}]
        parts += values[one.pk][:MAX_VALUES]
        if one.olympiad_id != olympiad.pk:
            parts.append(_("at %(olympiad)s") % {"olympiad": one.olympiad})
        found[one.person_id] = Description(str(one), " · ".join(map(str, filter(None, parts))))
    return found


def suggestions(actor: Visitor, access: Access, text: str) -> list[Description]:
    """Returns people who have a word that starts with each word of the text."""
    words = fold(text[:200]).replace(",", " ").split()[:MAX_SEARCH_WORDS]
    if not words or access.short_names:
        return []
    listed = Participant.objects.filter(olympiad__in=olympiads_shown(actor, access.olympiad))
    if Right.VIEW_ALL not in access.rights:  # the public knows only those who are in an event
        listed = access.olympiad.participants.exclude(memberships=None)
    people = Person.objects.filter(pk__in=listed.values("person"), anonymised=False)
    for word in words:
        starts = Q(key__startswith=word)
        for before in ("",) if not word.isascii() else " ,-(":  # Chinese has no spaces
            starts |= Q(key__contains=before + word)
        people = people.filter(starts)
    chosen = list(people.order_by("key", "pk").values_list("pk", flat=True)[:MAX_SUGGESTED])
    found = descriptions(actor, access.olympiad, chosen) if chosen else {}
    entered = set()
    if access.event and chosen:
        members = access.event.members.filter(participant__person__in=chosen)
        entered = set(members.values_list("participant__person", flat=True))
    return [_entered(found[pk]) if pk in entered else found[pk] for pk in chosen]


def _entered(person: Description) -> Description:
    details = filter(None, [person.details, _("already in this event")])
    return person._replace(details=" · ".join(details))
