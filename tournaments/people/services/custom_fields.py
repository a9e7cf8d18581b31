"""An olympiad's own fields for people, and checking their values."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.db.models import F
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.changes import changing, fill, log, renew_event_versions, revise
from tournaments.core.errors import Refused
from tournaments.core.permissions import Right
from tournaments.models import Olympiad, Participant, User
from tournaments.models.custom_fields import MAX_FIELDS, MAX_OPTIONS, MAX_VALUE, CustomField
from tournaments.rules.names import distinct_texts, fold, tidy

SETTINGS = ("name", "kind", "options", "public", "asked")
# An import could not tell a field of such a name from the usual column.
RESERVED = {"name", "given name", "surname", "country", "club", "date of birth", "contact details"}
NO_ID = {"0", "-", "?", "n/a", "none"}  # as pairing programs and people write that there is none


def create_field(actor: User, olympiad: Olympiad, **settings: Any) -> CustomField:
    with changing(actor, Right.OWN, olympiad):
        if olympiad.custom_fields.count() >= MAX_FIELDS:
            raise Refused(_("There can be up to %(most)d fields.") % {"most": MAX_FIELDS})
        field = CustomField(olympiad=olympiad)
        fill(field, _tidied(field, settings))
        _check(field)
        field.save()
        log(actor, field, gettext_noop("Added the field {name}."), name=field)
    return field


def change_field(actor: User, field: CustomField, revision: int | None, **settings: Any) -> None:
    with changing(actor, Right.OWN, field):
        before, after = revise(field, revision, _tidied(field, settings))
        _check(field)
        if field.kind == field.Kind.CHOICE:
            _fit_values(field)
        if before:
            renew_event_versions(field.olympiad.events.all())
            text = gettext_noop("Changed the field {name}.")
            log(actor, field, text, before=before, after=after, name=field)


def delete_field(actor: User, field: CustomField) -> None:
    with changing(actor, Right.OWN, field):
        if group := field.groups.first():
            message = _("This field defines the group %(group)s. Change or delete that first.")
            raise Refused(message % {"group": group})
        log(actor, field, gettext_noop("Deleted the field {name}, with its values."), name=field)
        CustomField.objects.filter(pk=field.pk).delete()


def checked_value(field: CustomField, text: str) -> str:
    """Returns the value as it is stored."""
    text = tidy(text)
    if len(text) > MAX_VALUE:
        message = _("%(field)s can have %(most)d characters.")
        raise Refused(message % {"field": field, "most": MAX_VALUE}, field.key)
    if field.kind == field.Kind.ID and text.casefold() in NO_ID:
        return ""
    if field.kind != field.Kind.CHOICE or not text or text in field.options:
        return text
    for option in field.options:
        if fold(option) == fold(text):
            return option
    message = _("“%(value)s” is not in the list for %(field)s: %(options)s.")
    values = {"value": text, "field": field, "options": ", ".join(field.options)}
    raise Refused(message % values, field.key)


def checked_values(
    fields: Iterable[CustomField], typed: Mapping[str, str]
) -> dict[CustomField, str]:
    """`typed` is by the field's name, in any case."""
    by_name, values = {fold(field.name): field for field in fields}, {}
    for name, text in typed.items():
        if fold(name) not in by_name:
            raise Refused(_("There is no field “%(name)s”.") % {"name": name[:60]}, "custom")
        values[by_name[fold(name)]] = checked_value(by_name[fold(name)], text)
    return values


def set_values(participant: Participant, values: Mapping[CustomField, str]) -> None:
    """Needs a transaction. An empty text removes the value."""
    for field, text in values.items():
        if text:
            participant.custom_values.update_or_create(field=field, defaults={"text": text})
        else:
            participant.custom_values.filter(field=field).delete()


def _tidied(field: CustomField, settings: dict[str, Any]) -> dict[str, Any]:
    options = distinct_texts(settings.get("options", field.options))
    listed = settings.get("kind", field.kind) == field.Kind.CHOICE
    return settings | {"options": options if listed else []}


def _check(field: CustomField) -> None:
    others = field.olympiad.custom_fields.exclude(pk=field.pk)
    if fold(field.name) in {*RESERVED, *(fold(other.name) for other in others)}:
        raise Refused(_("People have a field of that name already."), "name")
    options = field.options
    fits = 0 < len(options) <= MAX_OPTIONS and all(len(one) <= MAX_VALUE for one in options)
    if field.kind == field.Kind.CHOICE and not fits:
        message = _("List 1 to %(most)d values, of up to %(length)d characters each.")
        raise Refused(message % {"most": MAX_OPTIONS, "length": MAX_VALUE}, "options")


def _fit_values(field: CustomField) -> None:
    """Refuses a list that lacks someone's value, and respells the values as the list has them."""
    options = {fold(option): option for option in field.options}
    others = field.values.exclude(text__in=field.options)
    for text in list(others.values_list("text", flat=True).distinct()):
        holders = Participant.objects.filter(custom_values__in=others.filter(text=text))
        if fold(text) not in options:
            message = _("%(name)s has “%(value)s”. Keep it in the list, or change theirs first.")
            raise Refused(message % {"name": holders.first(), "value": text}, "options")
        holders.update(revision=F("revision") + 1)
        others.filter(text=text).update(text=options[fold(text)])
