"""Setting up an event from its form, from the planner's suggestion, or as a copy of another."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.changes import changing, fill, log
from tournaments.core.errors import Refused
from tournaments.core.permissions import Right
from tournaments.events.services import events, presets, stages
from tournaments.models import Event, Olympiad, Stage, User
from tournaments.rules.names import tidy
from tournaments.rules.results import Format


def apply_plan(
    actor: User,
    event: Event,
    *,
    format: str,
    rounds: int,
    double: bool = False,
    sets: int | None = None,
    pools: int = 1,
    qualifiers: int = 0,
    plate: bool = False,
    **shape: int,
) -> None:
    """Applies a suggestion to the first stage. `shape` is `table_size` and `games_per_match`.

    With `qualifiers`, the second stage becomes a knockout for that many. Without, any knockout
    that followed pools is removed.
    """
    with changing(actor, Right.RUN, event):
        stage = event.stages.get(number=1)
        if stage.rounds.exists():
            raise Refused(_("A round has been seated. Take it back to change the format."))
        had_pools, second = stage.format_rules.has_pools, event.stages.filter(number=2).first()
        # The other formats work out their length from the number of players.
        planned = rounds if stages.format_named(format).open_ended else None
        settings = {"format": format, "double": double, "rounds_planned": planned, "advance": 1}
        stages.change_stage(
            actor, stage, stage.revision, pools=pools, plate=plate, **settings, **shape
        )
        if qualifiers:
            knockout = {"format": Format.KNOCKOUT.value, "qualifiers": qualifiers, **shape}
            if second:
                stages.change_stage(actor, second, second.revision, advance=1, **knockout)
            else:
                stages.add_stage(actor, event, None, **knockout)
        elif had_pools and second and second.format_rules.has_bracket:
            stages.remove_stage(actor, second)
        events.change_event(actor, event, event.revision, sets=sets)


def set_up_event(actor: User, olympiad: Olympiad, **settings: Any) -> Event:
    """Creates an event as its form does. Pools get a knockout for the top two of each."""
    with changing(actor, Right.OWN, olympiad):
        event = presets.create_event(actor, olympiad, **settings)
        first = event.stages.get()
        if first.format_rules.has_pools:
            stages.add_stage(actor, event, None, **_knockout_after(first))
        return event


def with_knockout_after_pools(first: Stage) -> list[Stage]:
    """Returns the stages that `set_up_event` would give an event with this unsaved first one."""
    if not first.format_rules.has_pools:
        return [first]
    return [first, _draft_stage(first.event, 2, _knockout_after(first))]


def _knockout_after(pools: Stage) -> dict[str, Any]:
    shape = {"table_size": pools.table_size, "games_per_match": pools.games_per_match}
    return {"format": Format.KNOCKOUT.value, "qualifiers": 2 * pools.pools, **shape}


def copy_event(actor: User, event: Event, name: str) -> Event:
    """Creates an event with the same settings and stages, and no players."""
    olympiad = event.olympiad
    with changing(actor, Right.OWN, olympiad):
        if olympiad.events.filter(name=tidy(name)).exists():
            raise Refused(_("There is already an event of that name. Choose another."), "name")
        copy, copied_stages = draft_copy(event, olympiad, name)
        copy.kit_id = event.kit_id
        for row in (copy, *copied_stages):
            row.save()
        log(actor, copy, gettext_noop("Created the event."))
        log(actor, copy, gettext_noop("Copied the settings of {name}."), name=event.name)
    return copy


def draft_event(olympiad: Olympiad, settings: Mapping[str, Any]) -> tuple[Event, Stage]:
    """Validates the settings of `create_event`, and returns the event and its stage unsaved."""
    own = {key: settings[key] for key in (*events.SETTINGS, *events.PRICES) if key in settings}
    event = Event(olympiad=olympiad)
    fill(event, events.checked_settings({"options": {}, **own}, event))
    return event, _draft_stage(event, 1, {k: v for k, v in settings.items() if k not in own})


def draft_copy(event: Event, olympiad: Olympiad, name: str) -> tuple[Event, list[Stage]]:
    """Returns an unsaved copy and its stages. It has no equipment, which is one olympiad's."""
    first, *later = event.stages.all()
    own = {key: getattr(event, key) for key in (*events.SETTINGS, *events.PRICES)}
    copy, stage = draft_event(olympiad, {**own, **_settings(first), "name": name})
    return copy, [stage, *(_draft_stage(copy, one.number, _settings(one)) for one in later)]


def _draft_stage(event: Event, number: int, settings: Mapping[str, Any]) -> Stage:
    stage = Stage(event=event, number=number)
    fill(stage, stages.checked_settings(stage, {"tiebreaks": None, **settings}))
    return stage


def _settings(stage: Stage) -> dict[str, Any]:
    unused = {"seed"} | ({"pools", "plate"} - stage.format_rules.settings)
    return {key: getattr(stage, key) for key in stages.SETTINGS if key not in unused}
