"""Making and editing an olympiad's kits, and choosing an event's."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.parts import KitError
from tournaments.core.changes import changing, fill, log, renew_event_versions, revise
from tournaments.core.errors import Conflict, Refused
from tournaments.core.permissions import Right, require
from tournaments.models import Equipment, Event, User
from tournaments.playing.queries import equipment
from tournaments.results.queries.setups import chosen_equipment, equipment_of, kit_named
from tournaments.rules.names import tidy

MAX_KITS = 200


def create_kit(actor: User, event: Event, name: str, text: str) -> Equipment:
    """Add a kit for the event's game to its olympiad. Adding the same one again does no harm."""
    with changing(actor, Right.RUN, event):
        name, text = tidy(name), _checked(event, text)
        twin = kit_named(event, name)
        if twin and twin.text == text:
            return twin
        _check_name(event, name)
        if equipment_of(event).count() >= MAX_KITS:
            message = _("An olympiad keeps at most %(most)d of these for each game.")
            raise Refused(message % {"most": MAX_KITS})
        kit = Equipment(olympiad=event.olympiad, game=event.game)
        fill(kit, {"name": name, "text": text})
        kit.save()
        log(actor, event, gettext_noop("Added “{name}” to play with."), name=kit.name)
    return kit


def change_kit(
    actor: User, event: Event, kit: Equipment, revision: int | None, name: str, text: str
) -> None:
    with changing(actor, Right.RUN, event):
        _take_hold(actor, event, kit)
        name, text = tidy(name), _checked(event, text)
        if (name, text) == (kit.name, kit.text):
            return
        if revision != kit.revision:
            current = {"name": kit.name, "text": kit.text, "revision": kit.revision}
            raise Conflict(_("Someone else changed this while you were editing."), current)
        if name.casefold() != kit.name.casefold():
            _check_name(event, name)
        if text != kit.text:
            kit.analyses.all().delete()
        revise(kit, revision, {"name": name, "text": text})
        kit.analyses.update(revision=kit.revision)  # a new name changes nothing that they found
        for user in kit.events.select_related("kit"):
            if chosen_equipment(user):
                _follow(user, kit)
        renew_event_versions(kit.events.all())
        log(actor, event, gettext_noop("Changed “{name}”."), name=kit.name)


def delete_kit(actor: User, event: Event, kit: Equipment) -> None:
    with changing(actor, Right.RUN, event):
        _take_hold(actor, event, kit)
        if user := kit.events.first():
            message = _("The event “%(event)s” is set to play with it. Choose another there first.")
            raise Refused(message % {"event": user})
        log(actor, event, gettext_noop("Deleted “{name}”."), name=kit.name)
        kit.delete()


def use_kit(actor: User, event: Event, kit: Equipment | None, revision: int | None) -> None:
    """Choose the event's kit, having seen the event at `revision`. None is the built-in, if any."""
    kit = kit if kit and kit.pk else None
    with changing(actor, Right.RUN, event):
        if kit:
            _refresh(event, kit)
        if kit == event.kit == chosen_equipment(event):
            return
        if equipment.has_results(event):
            message = _("Games have been played, so this stays as it is: they must still replay.")
            raise Refused(message, "kit")
        if revision != event.revision:
            message = _("Someone else has changed the event in the meantime. Look at it again.")
            raise Conflict(message, {"kit": event.kit_id, "revision": event.revision})
        _follow(event, kit)
        if kit:
            log(actor, event, gettext_noop("The event now plays with “{name}”."), name=kit.name)
        else:
            log(actor, event, gettext_noop("Took back the choice of what to play with."))


def _follow(event: Event, kit: Equipment | None) -> None:
    """Give the event this kit, and the options that follow from it."""
    follows = equipment.kits_part(event).options_with(kit.text if kit else "", event.options)
    event.kit, event.options = kit, {**event.options, **follows}
    event.revision += 1
    event.save(update_fields=["kit", "options", "revision"])


def _refresh(event: Event, kit: Equipment) -> None:
    try:
        kit.refresh_from_db(from_queryset=equipment_of(event))
    except Equipment.DoesNotExist:
        raise Conflict(_("Someone has removed this in the meantime.")) from None


def _take_hold(actor: User, event: Event, kit: Equipment) -> None:
    if kit.pk:
        _refresh(event, kit)
    if equipment.is_frozen(event, kit):
        raise Refused(_("This is frozen, so that old records always replay. Copy it to edit it."))
    for user in kit.events.select_related("olympiad"):
        require(actor, Right.RUN, user)


def _checked(event: Event, text: str) -> str:
    try:
        return equipment.kits_part(event).read(text)
    except KitError as error:
        raise Refused(str(error), "text") from error


def _check_name(event: Event, name: str) -> None:
    if not name:
        raise Refused(_("Give it a name."), "name")
    built_in = equipment.built_in_kit(event)
    if kit_named(event, name) or (built_in and built_in.name == name.casefold()):
        raise Refused(_("The name “%(name)s” is taken.") % {"name": name}, "name")
    if equipment.is_cited(event, name):
        message = _("A saved record already calls something else “%(name)s”. Choose another name.")
        raise Refused(message % {"name": name}, "name")
