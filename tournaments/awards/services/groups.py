"""Groups that have their own medals and titles. Changing one does not change past awards."""

from collections.abc import Collection
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.changes import changing, fill, log, revise
from tournaments.core.choices import all_among, check_name
from tournaments.core.errors import Refused
from tournaments.core.lists import abbreviated_list
from tournaments.core.permissions import Right
from tournaments.models import Olympiad, User
from tournaments.models.awards import MAX_GROUPS, Group, Pick
from tournaments.models.custom_fields import MAX_OPTIONS, MAX_VALUE, CustomField
from tournaments.rules.names import distinct_texts, fold

SETTINGS = ("name", "min_age", "max_age", "age_on", "hand_picked", "has_medals")
YEARS = range(1900, 2201)


def create_group(actor: User, olympiad: Olympiad, **settings: Any) -> Group:
    with changing(actor, Right.OWN, olympiad):
        if olympiad.groups.count() >= MAX_GROUPS:
            raise Refused(_("There can be up to %(most)d groups.") % {"most": MAX_GROUPS})
        group = Group(olympiad=olympiad)
        fill(group, settings | _field_settings(group, settings))
        _check(group)
        group.save()
        log(actor, group, gettext_noop("Created the group {name}."), name=group)
    return group


def change_group(actor: User, group: Group, revision: int | None, **settings: Any) -> None:
    with changing(actor, Right.OWN, group):
        before, after = revise(group, revision, settings | _field_settings(group, settings))
        _check(group)
        if before:
            text = gettext_noop("Changed the group {name}.")
            log(actor, group, text, before=before, after=after, name=group)


def pick(
    actor: User, group: Group, add: Collection[int] = (), remove: Collection[int] = ()
) -> None:
    """Adds and removes picks. It takes only the changes, so that two owners can pick at once."""
    with changing(actor, Right.OWN, group):
        if not group.hand_picked:
            raise Refused(_("This group's members are not picked. Make it hand-picked first."))
        people = group.olympiad.participants.all()
        add, remove = all_among(people, add, "add"), all_among(people, remove, "remove")
        if set(add) & set(remove):
            raise Refused(_("A person cannot be both added and removed."), "remove")
        picked = set(group.picks.values_list("participant", flat=True))
        if added := [who for who in add if who not in picked]:
            Pick.objects.bulk_create(Pick(group=group, participant_id=who) for who in added)
            text = gettext_noop("Picked for the group {name}: {all}.")
            log(actor, group, text, participants=added, name=group)
        if removed := [who for who in remove if who in picked]:
            group.picks.filter(participant__in=removed).delete()
            text = gettext_noop("Took out of the group {name}: {all}.")
            log(actor, group, text, participants=removed, name=group)


def delete_group(actor: User, group: Group) -> None:
    with changing(actor, Right.OWN, group):
        if events := list(group.olympiad.events.filter(awards__group=group).distinct()):
            message = _("This group's medals have been awarded. First reopen %(events)s.")
            raise Refused(message % {"events": abbreviated_list(events)})
        if titles := list(group.titles.all()):
            message = _("This group has titles of its own. First change or delete %(titles)s.")
            raise Refused(message % {"titles": abbreviated_list(titles)})
        _check_no_money(group)
        log(actor, group, gettext_noop("Deleted the group {name}."), name=group)
        Group.objects.filter(pk=group.pk).delete()


def _check_no_money(group: Group) -> None:
    events = group.olympiad.events
    if paid := list(events.filter(prize_lists__payouts__prize_list__group=group).distinct()):
        message = _("This group cannot be deleted: its prize money in %(events)s is in the ledger.")
        raise Refused(message % {"events": abbreviated_list(paid)})
    if offered := list(events.filter(prize_lists__group=group).distinct()):
        message = _("This group has prize money. First remove that from %(events)s.")
        raise Refused(message % {"events": abbreviated_list(offered)})
    if group.concession:
        raise Refused(_("This group pays the concession fees. First untick it under Prices."))


def _field_settings(group: Group, settings: dict[str, Any]) -> dict[str, Any]:
    """Checks and tidies `field` and `field_values`. A new field starts with no values."""
    if not settings.keys() & {"field", "field_values"}:
        return {}
    field = settings.get("field", group.field)
    held = group.field_values if field == group.field else []
    values = distinct_texts(settings.get("field_values", held))
    if field:
        all_among(group.olympiad.custom_fields.all(), [field.pk], "field")
        _check_values(field, values, held)
    elif values:
        raise Refused(_("Choose the field that has these values."), "field")
    return {"field": field, "field_values": values}


def _check_values(field: CustomField, values: list[str], held: list[str]) -> None:
    if not values:
        raise Refused(_("Give at least one value of %(field)s.") % {"field": field}, "field")
    if len(values) > MAX_OPTIONS or max(map(len, values)) > MAX_VALUE:
        message = _("Give at most %(most)d values, of up to %(length)d characters each.")
        raise Refused(message % {"most": MAX_OPTIONS, "length": MAX_VALUE}, "field")
    if field.kind == CustomField.Kind.CHOICE:
        allowed = set(map(fold, [*field.options, *held]))
        if unknown := next((text for text in values if fold(text) not in allowed), None):
            message = _("“%(value)s” is not in the list of %(field)s.")
            raise Refused(message % {"value": unknown, "field": field}, "field")


def _check(group: Group) -> None:
    check_name(group, group.olympiad.groups.exclude(pk=group.pk))
    if not (group.by_age or group.field_id or group.hand_picked):
        if group.olympiad.custom_fields.exists():
            raise Refused(
                _("Give an age limit or a field, or choose to pick the members yourself.")
            )
        raise Refused(_("Give an age limit, or choose to pick the members yourself."))
    if group.by_age and group.age_on is None:
        raise Refused(_("Give the date on which ages are taken."), "age_on")
    if group.age_on and group.age_on.year not in YEARS:
        message = _("Give a date from %(first)d to %(last)d.")
        raise Refused(message % {"first": YEARS[0], "last": YEARS[-1]}, "age_on")
    if group.max_age is not None and (group.min_age or 0) > group.max_age:
        raise Refused(_("The oldest age cannot be below the youngest."), "max_age")
