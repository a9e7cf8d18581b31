"""Setting up an event from the planner's suggestion, or as a copy of another event."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.changes import changing, log
from tournaments.core.errors import Refused
from tournaments.core.permissions import Right
from tournaments.events.services import events, stages
from tournaments.models import Event, Stage, User
from tournaments.rules.names import tidy


def apply_plan(
    actor: User,
    event: Event,
    *,
    format: str,
    rounds: int,
    double: bool = False,
    sets: int | None = None,
    **shape: int,
) -> None:
    """Applies a suggestion to the first stage. `shape` is `table_size` and `games_per_match`."""
    with changing(actor, Right.RUN, event):
        stage = event.stages.get(number=1)
        if stage.rounds.exists():
            raise Refused(_("A round has been seated. Take it back to change the format."))
        # The other formats work out their length from the number of players.
        planned = rounds if stages.format_named(format).open_ended else None
        settings = {"format": format, "double": double, "rounds_planned": planned, "advance": 1}
        stages.change_stage(actor, stage, stage.revision, **settings, **shape)
        events.change_event(actor, event, event.revision, sets=sets)


def copy_event(actor: User, event: Event, name: str) -> Event:
    """Creates an event with the same settings and stages, and no players."""
    olympiad = event.olympiad
    with changing(actor, Right.OWN, olympiad):
        if olympiad.events.filter(name=tidy(name)).exists():
            raise Refused(_("There is already an event of that name. Choose another."), "name")
        first, *later = event.stages.all()
        own = {key: getattr(event, key) for key in events.SETTINGS} | {"name": name}
        copy = events.create_event(actor, olympiad, **own, **_settings(first))
        copy.kit_id = event.kit_id
        copy.save(update_fields=["kit"])
        for stage in later:
            stages.set_up(Stage(event=copy, number=stage.number), _settings(stage))
        log(actor, copy, gettext_noop("Copied the settings of {name}."), name=event.name)
    return copy


def _settings(stage: Stage) -> dict[str, Any]:
    return {key: getattr(stage, key) for key in stages.SETTINGS if key != "seed"}
