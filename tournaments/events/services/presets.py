"""An organiser's own presets, and creating an event from any preset."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games import registry
from tournaments.core.changes import changing, fill, log, reload
from tournaments.core.errors import Conflict, Refused
from tournaments.core.permissions import Right, Visitor
from tournaments.events.services import events, stages
from tournaments.models import Event, Olympiad, User
from tournaments.models.presets import Preset
from tournaments.rules.formats.registry import FORMATS
from tournaments.rules.names import fold
from tournaments.rules.presets import EventPreset, built_in_presets
from tournaments.rules.tiebreaks import TIEBREAKS

MAX_PRESETS = 30
EVENT_SETTINGS = tuple(name for name in events.SETTINGS if name != "name")
STAGE_SETTINGS = tuple(name for name in stages.SETTINGS if name != "seed")


def presets_for(visitor: Visitor) -> list[EventPreset]:
    """The built-in presets, and then the visitor's own."""
    own = Preset.objects.filter(organiser=visitor.pk or 0)
    return [*built_in_presets(), *map(_loaded, own)]


def create_event(actor: User, olympiad: Olympiad, preset: str = "", **settings: Any) -> Event:
    """Creates an event from the preset with this key, if any. `settings` override the preset's."""
    if not preset:
        return events.create_event(actor, olympiad, **settings)
    offered = {one.key: one for one in presets_for(actor)}
    if (chosen := offered.get(preset)) is None:
        message = _("There is no preset “%(key)s”. Choose from: %(keys)s.")
        raise Refused(message % {"key": preset, "keys": ", ".join(offered)}, "preset")
    if chosen.problem:
        raise _refused(chosen, chosen.problem)
    try:
        return events.create_event(actor, olympiad, **chosen.with_changes(settings))
    except Refused as refusal:
        if refusal.field in chosen.settings.keys() - settings.keys():
            raise _refused(chosen, refusal.message) from refusal
        raise


def save_preset(actor: User, event: Event, name: str, replace: bool = False) -> EventPreset:
    """Saves the settings of the event and its first stage, for the actor alone to use."""
    # The event does not change, so this works after its medals too.
    with changing(actor, Right.OWN, event.olympiad):
        reload(event)
        if event.elsewhere:
            raise Refused(_("This is an external event, so it has no settings for a preset."))
        # The actor may be saving one in another organiser's olympiad, under another lock.
        User.objects.select_for_update(no_key=True).get(pk=actor.pk)
        preset = Preset(organiser=actor)
        fill(preset, {"name": name, "settings": _settings_of(event)})
        saved = {fold(one.name): one for one in Preset.objects.filter(organiser=actor)}
        if old := saved.get(fold(preset.name)):
            if not replace and old.settings != preset.settings:
                message = _("You already have a preset “%(name)s”. Replace it, or change the name.")
                raise Conflict(message % {"name": old.name}, {"key": _key(old)})
            preset.pk = old.pk
        elif len(saved) >= MAX_PRESETS:
            message = _("You can keep up to %(most)d presets. Delete or replace one of them.")
            raise Refused(message % {"most": MAX_PRESETS})
        preset.save()
        text = gettext_noop("Saved the settings of {name} as a preset.")
        log(actor, event.olympiad, text, name=event.name)
    return _loaded(preset)


@transaction.atomic
def delete_preset(actor: User, key: str) -> bool:
    """Returns whether the actor had such a preset. It is in no olympiad, so no log has a line."""
    own = Preset.objects.filter(organiser=actor)
    found = [preset.pk for preset in own if _key(preset) == key]
    own.filter(pk__in=found).delete()
    return bool(found)


def _settings_of(event: Event) -> dict[str, Any]:
    stage = event.stages.get(number=1)
    settings = {name: getattr(event, name) for name in EVENT_SETTINGS}
    settings |= {name: getattr(stage, name) for name in STAGE_SETTINGS}
    return json.loads(json.dumps(settings, cls=DjangoJSONEncoder))


def _key(preset: Preset) -> str:
    return f"own-{preset.pk}"


def _loaded(preset: Preset) -> EventPreset:
    problem = ""
    if unknown := ", ".join(f"“{key}”" for key in _unknown_keys(preset.settings)):
        message = _("It uses %(keys)s, which this site no longer has. Delete it, or save it again.")
        problem = message % {"keys": unknown}
    return EventPreset(_key(preset), preset.name, preset.settings, own=True, problem=problem)


def _unknown_keys(settings: Mapping[str, Any]) -> Iterator[object]:
    """A preset outlives an upgrade, and the removal of a game or a format."""
    yield from (name for name in settings if name not in (*EVENT_SETTINGS, *STAGE_SETTINGS))
    yield from (key for key in settings.get("tiebreaks", ()) if key not in TIEBREAKS)
    if settings.get("format") not in FORMATS:
        yield settings.get("format")
    try:
        known = registry.get(settings.get("game", "")).settings({})
    except KeyError:
        yield settings.get("game")
    else:
        yield from (key for key in settings.get("options", ()) if key not in known)


def _refused(preset: EventPreset, why: str) -> Refused:
    message = _("The preset “%(name)s” cannot be used. %(why)s")
    return Refused(message % {"name": preset.name, "why": why}, "preset")
