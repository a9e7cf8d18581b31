"""Creating, editing and deleting an olympiad's equipment, and choosing an event's."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.parts import KitError
from tournaments.core.changes import changing, fill, log, renew_event_versions, revise
from tournaments.core.errors import Conflict, Refused
from tournaments.core.permissions import Right, require
from tournaments.models import Equipment, Event, User
from tournaments.playing.queries import equipment as queries
from tournaments.results.queries.setups import chosen_equipment, equipment_of, kit_named
from tournaments.rules.names import tidy

MAX_EQUIPMENT = 200


def create_equipment(actor: User, event: Event, name: str, text: str) -> Equipment:
    """Adds equipment to the event's olympiad. If the same is there already, returns that."""
    with changing(actor, Right.RUN, event, beyond_event=True):
        name, text = tidy(name), _parsed(event, text)
        existing = kit_named(event, name)
        if existing and existing.text == text:
            return existing
        _check_name(event, name)
        if equipment_of(event).count() >= MAX_EQUIPMENT:
            message = _("There can be up to %(most)d of these for each game.")
            raise Refused(message % {"most": MAX_EQUIPMENT})
        equipment = Equipment(olympiad=event.olympiad, game=event.game)
        fill(equipment, {"name": name, "text": text})
        equipment.save()
        log(actor, event, gettext_noop("Added the equipment “{name}”."), name=equipment.name)
    return equipment


def change_equipment(
    actor: User, event: Event, equipment: Equipment, revision: int | None, name: str, text: str
) -> None:
    with changing(actor, Right.RUN, event, beyond_event=True):
        _check_editable(actor, event, equipment)
        name, text = tidy(name), _parsed(event, text)
        if (name, text) == (equipment.name, equipment.text):
            return
        if revision != equipment.revision:
            current = {key: getattr(equipment, key) for key in ("name", "text", "revision")}
            raise Conflict(_("Someone else changed this while you were editing."), current)
        if name.casefold() != equipment.name.casefold():
            _check_name(event, name)
        if text != equipment.text:
            equipment.analyses.all().delete()
        revise(equipment, revision, {"name": name, "text": text})
        equipment.analyses.update(revision=equipment.revision)  # they still hold after a rename
        for other in equipment.events.select_related("kit"):
            if chosen_equipment(other):
                _assign(other, equipment)
        renew_event_versions(equipment.events.all())
        log(actor, event, gettext_noop("Changed the equipment “{name}”."), name=equipment.name)


def delete_equipment(actor: User, event: Event, equipment: Equipment) -> None:
    with changing(actor, Right.RUN, event, beyond_event=True):
        _check_editable(actor, event, equipment)
        if other := equipment.events.first():
            message = _("The event “%(event)s” uses it. Choose other equipment there first.")
            raise Refused(message % {"event": other})
        log(actor, event, gettext_noop("Deleted the equipment “{name}”."), name=equipment.name)
        equipment.delete()


def use_equipment(
    actor: User, event: Event, equipment: Equipment | None, revision: int | None
) -> None:
    """Sets the event's equipment; None means the built-in one. `revision` is the event's."""
    equipment = equipment if equipment and equipment.pk else None
    with changing(actor, Right.RUN, event):
        if equipment:
            _refresh(event, equipment)
        if equipment == event.kit == chosen_equipment(event):
            return
        if queries.has_results(event):
            message = _("This cannot change now, because the games played so far depend on it.")
            raise Refused(message, "kit")
        if revision != event.revision:
            message = _("Someone else has changed the event in the meantime. Look at it again.")
            raise Conflict(message, {"kit": event.kit_id, "revision": event.revision})
        _assign(event, equipment)
        if equipment:
            text = gettext_noop("The event now uses “{name}”.")
            log(actor, event, text, name=equipment.name)
        else:
            log(actor, event, gettext_noop("Cleared the choice of equipment."))


def _assign(event: Event, equipment: Equipment | None) -> None:
    """Saves the event's equipment, and the game options that it implies."""
    text = equipment.text if equipment else ""
    implied = queries.equipment_rules(event).options_with(text, event.options)
    event.kit, event.options = equipment, {**event.options, **implied}
    event.revision += 1
    event.save(update_fields=["kit", "options", "revision"])


def _refresh(event: Event, equipment: Equipment) -> None:
    try:
        equipment.refresh_from_db(from_queryset=equipment_of(event))
    except Equipment.DoesNotExist:
        raise Conflict(_("Someone has removed this in the meantime.")) from None


def _check_editable(actor: User, event: Event, equipment: Equipment) -> None:
    if equipment.pk:
        _refresh(event, equipment)
    if queries.is_frozen(event, equipment):
        raise Refused(_("This is frozen, because saved games depend on it. Copy it to edit it."))
    for other in equipment.events.select_related("olympiad"):
        require(actor, Right.RUN, other)


def _parsed(event: Event, text: str) -> str:
    try:
        return queries.equipment_rules(event).read(text)
    except KitError as error:
        raise Refused(str(error), "text") from error


def _check_name(event: Event, name: str) -> None:
    if not name:
        raise Refused(_("Give it a name."), "name")
    built_in = queries.built_in_equipment(event)
    if kit_named(event, name) or (built_in and built_in.name == name.casefold()):
        raise Refused(_("The name “%(name)s” is taken.") % {"name": name}, "name")
    if queries.is_named_in_records(event, name):
        message = _("A saved record already uses the name “%(name)s”. Choose another name.")
        raise Refused(message % {"name": name}, "name")
