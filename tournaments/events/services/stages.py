"""An event's stages: their format, scoring and length."""

from collections.abc import Mapping, Sequence
from decimal import Decimal, InvalidOperation
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.changes import changing, fill, log, revise
from tournaments.core.errors import Conflict, Refused
from tournaments.core.permissions import Right
from tournaments.models import Event, Stage, User
from tournaments.results.queries.stage_results import newcomers, results_of
from tournaments.results.services import rechecks
from tournaments.rounds.services.seating import enrol
from tournaments.rules.entered_results import plain
from tournaments.rules.formats.base import StageFormat
from tournaments.rules.formats.registry import UnknownFormat, get_format
from tournaments.rules.results import Format, Side
from tournaments.rules.seating.sizes import LARGEST_TABLE
from tournaments.rules.tiebreaks import TIEBREAKS
from tournaments.standings.queries.progress import (
    check_no_later_stage,
    progress_of,
    schedule_length,
)

# Settings that cannot change once a round is seated.
SHAPE = ("format", "table_size", "games_per_match", "qualifiers", "advance", "pools")
# Settings that decide when a stage is over.
LENGTH = ("rounds_planned", "double", "bronze_match", "plate", "replay_final", "stop_when_decided")
POINTS = (
    "point_system",
    "shared_first",
    "match_points",
    "place_points",
    "bye",
    "per_game",
    "min_games",
)
SETTINGS = (*SHAPE, *LENGTH, "clubs_apart", *POINTS, "tiebreaks", "seed")
MAX_POINTS = 1000
MAX_STAGES = 10


def set_up(stage: Stage, settings: Mapping[str, Any]) -> None:
    """Validates and saves a new stage, inside the caller's transaction."""
    fill(stage, checked_settings(stage, {"tiebreaks": None, **settings}))
    stage.save()


def add_stage(actor: User, event: Event, seen: int | None = None, **settings: Any) -> Stage:
    """Adds a stage at the end. `seen`, the expected number of stages, stops a double click."""
    with changing(actor, Right.RUN, event):
        stages = list(event.stages.all())
        if seen not in (None, len(stages)):
            raise Conflict(_("A stage has just been added or removed. Check the list of stages."))
        if event.elsewhere:
            raise Refused(_("This is an external event, so it has no rounds here."))
        if len(stages) >= MAX_STAGES:
            raise Refused(_("An event has at most %(most)d stages.") % {"most": MAX_STAGES})
        stage = Stage(event=event, number=len(stages) + 1, format=Format.KNOCKOUT.value)
        format_ = format_named(settings.get("format", stage.format))
        inherited = {"games_per_match": stages[-1].games_per_match}
        if "table_size" in format_.settings:
            inherited["table_size"] = max(format_.usual_table_size, stages[-1].table_size)
        set_up(stage, inherited | settings)
        log(actor, event, gettext_noop("Added stage {number}."), number=stage.number)
    return stage


def remove_stage(actor: User, stage: Stage) -> None:
    with changing(actor, Right.RUN, stage):
        if stage.number == 1:
            raise Refused(_("The first stage cannot be removed. Change its format instead."))
        if stage.rounds.exists():
            raise Refused(_("This stage has been seated. Take its rounds back first."))
        log(actor, stage, gettext_noop("Removed stage {number}."), number=stage.number)
        Stage.objects.filter(pk=stage.pk).delete()
        for later in stage.event.stages.filter(number__gt=stage.number):
            later.number -= 1
            later.save(update_fields=["number"])


def change_stage(actor: User, stage: Stage, revision: int | None, **settings: Any) -> None:
    with changing(actor, Right.RUN, stage):
        before, after = revise(stage, revision, checked_settings(stage, settings))
        if seated := stage.rounds.count():
            _check_under_way(stage, seated, before)
            rechecks.update_event_checks(stage.event)
        if before:
            text = gettext_noop("Changed the settings of stage {number}.")
            log(actor, stage, text, before=before, after=after, number=stage.number)


def plan_rounds(actor: User, stage: Stage, rounds: int) -> None:
    """Adds or drops rounds. `rounds` is the new total."""
    with changing(actor, Right.RUN, stage):
        if "rounds_planned" not in stage.format_rules.settings:
            raise Refused(_("This format sets its own number of rounds."), "rounds_planned")
        planned: int | None = rounds
        progress = progress_of(stage.event)
        if stage.format_rules.has_schedule and stage == progress.stage and progress.rounds_seated:
            length = schedule_length(stage)
            if rounds > length:
                raise _past_the_schedule(length)
            if progress.latecomers and not stage.rounds_planned and rounds > progress.rounds_seated:
                enrol(stage, newcomers(stage, started=True))
                log(actor, stage, gettext_noop("Added the rounds that the late entries need."))
                planned = None
            elif rounds == length:
                planned = None  # so that it still grows with a late entry
        change_stage(actor, stage, stage.revision, rounds_planned=planned)


def _check_under_way(stage: Stage, seated: int, before: Mapping[str, Any]) -> None:
    if fixed := next((key for key in SHAPE if key in before), None):
        message = _("This cannot change once a round is seated. Take the rounds back first.")
        raise Refused(message, fixed)
    equipment = stage.event.engine.kits
    if "seed" in before and equipment and stage.rounds.filter(published=True):
        message = _("The random seed cannot change after round 1: the equipment is made from it.")
        raise Refused(message, "seed")
    length = next((key for key in LENGTH if key in before), None)
    if length:
        check_no_later_stage(stage, length)
    if "bronze_match" in before and "bronze_match" in stage.format_rules.settings:
        _check_bronze(stage, seated)
    _check_second_bracket(stage, seated, before)
    planned = stage.rounds_planned if "rounds_planned" in before else None
    scheduled = schedule_length(stage) if length and stage.format_rules.has_schedule else None
    if planned and planned < seated:
        message = _("%(count)d rounds are seated. Take the last one back to drop it.")
        raise Refused(message % {"count": seated}, "rounds_planned")
    if planned and scheduled and planned > scheduled:
        raise _past_the_schedule(scheduled)


def _check_bronze(stage: Stage, seated: int) -> None:
    rounds = stage.format_rules.bracket(results_of(stage))
    if seated >= len(rounds):
        message = _(
            "The bronze match is seated with the final, which is seated already. Take that round "
            "back, change this, and seat it again."
        )
        raise Refused(message, "bronze_match")
    if stage.bronze_match and not any(slot.bronze for slot in rounds[-1]):
        message = _("This bracket decides third place without a bronze match.")
        raise Refused(message, "bronze_match")


def _check_second_bracket(stage: Stage, seated: int, before: Mapping[str, Any]) -> None:
    changed = before.keys() & stage.format_rules.settings
    if "plate" in changed and seated > 1:
        message = _("The plate starts with round 2. Take the rounds after the first back first.")
        raise Refused(message, "plate")
    finals = stage.rounds.filter(matches__bracket=Side.FINAL)
    if "replay_final" in changed and finals.count() > 1:
        raise Refused(_("The second final is seated. Take that round back first."), "replay_final")


def _past_the_schedule(rounds: int) -> Refused:
    message = _(
        "Everyone has met after round %(rounds)d. To play on, let everyone meet twice, or add a "
        "stage."
    )
    return Refused(message % {"rounds": rounds}, "rounds_planned")


def format_named(key: str) -> StageFormat:
    try:
        return get_format(key)
    except UnknownFormat as error:
        raise Refused(str(error), "format") from error


def checked_settings(stage: Stage, settings: Mapping[str, Any]) -> dict[str, Any]:
    checked = dict(settings)
    format_ = format_named(checked.get("format", stage.format))
    if format_.adds_scores:
        checked["table_size"] = 1
    elif not stage.pk or "table_size" not in format_.settings:
        checked.setdefault("table_size", format_.usual_table_size)
    _check_variant(format_, checked, stage)
    qualifiers = _qualifiers(stage, format_, checked.get("qualifiers", stage.qualifiers))
    if format_.one_table and qualifiers:
        checked["table_size"] = qualifiers
    size = checked.get("table_size", stage.table_size)
    _check_table(stage, format_, size)
    if "advance" in format_.settings and checked.get("advance", stage.advance) >= size:
        raise Refused(_("The number who go through must be less than the table size."), "advance")
    for key, stored, most in (("match_points", 3, 3), ("place_points", 4, LARGEST_TABLE)):
        if key in checked:
            points = _points(checked[key], most, key)
            checked[key] = points + ["0"] * (stored - len(points))
    reshaped = (format_.key, size) != (stage.format, stage.table_size)
    usual = stage.format_rules.default_tiebreaks(stage.table_size)
    order = checked.get("tiebreaks", stage.tiebreaks)
    if order is None or (reshaped and stage.pk and order == usual):
        checked["tiebreaks"] = format_.default_tiebreaks(size)
    else:
        _check_tiebreaks(order)
    return checked


def _check_variant(format_: StageFormat, checked: Mapping[str, Any], stage: Stage) -> None:
    """Refuse to ask for pools or a plate where there can be none. What was set before can stay."""
    if "pools" not in format_.settings and checked.get("pools", 1) not in (1, stage.pools):
        raise Refused(_("Only an all-play-all or a Swiss can be split into pools."), "pools")
    if "plate" not in format_.settings and checked.get("plate") and not stage.plate:
        raise Refused(_("Only a knockout can have a plate."), "plate")


def _qualifiers(stage: Stage, format_: StageFormat, count: int | None) -> int | None:
    if stage.number == 1 and count is not None:
        message = _("Everyone plays in the first stage, so it has no qualifiers.")
        raise Refused(message, "qualifiers")
    if stage.number > 1 and (count or 0) < 2:
        raise Refused(_("Say how many go through to this stage: two or more."), "qualifiers")
    most = min(LARGEST_TABLE, stage.event.engine.seats[-1])
    if format_.one_table and count and count > most:
        message = _(
            "A final is one table of up to %(most)d. Let fewer qualify, or play a knockout."
        )
        raise Refused(message % {"most": most}, "qualifiers")
    return count


def _check_table(stage: Stage, format_: StageFormat, size: int) -> None:
    engine = stage.event.engine
    if format_.adds_scores and size not in engine.seats:
        message = _("%(game)s is played at a table, so it cannot be a score list.")
        raise Refused(message % {"game": _(engine.name)}, "format")
    if format_.moves_players and engine.takes_records:
        message = _("%(game)s is played game by game, so it cannot have this format.")
        raise Refused(message % {"game": _(engine.name)}, "format")
    if "table_size" not in format_.settings and size != format_.usual_table_size:
        message = _("In this format, a table seats %(size)d.")
        raise Refused(message % {"size": format_.usual_table_size}, "table_size")
    if not format_.adds_scores and (size < 2 or size not in engine.seats):
        message = _("%(game)s seats %(least)d to %(most)d players at a table.")
        values = {
            "game": _(engine.name),
            "least": max(2, engine.seats[0]),
            "most": engine.seats[-1],
        }
        raise Refused(message % values, "table_size")


def _points(values: Sequence[Any], count: int, field: str) -> list[str]:
    message = _("Give up to %(count)d numbers from 0 to %(most)d, the best first, such as 3, 1, 0.")
    refusal = Refused(message % {"count": count, "most": MAX_POINTS}, field)
    try:
        points = [Decimal(str(value)) for value in values]
        valid = all(0 <= p <= MAX_POINTS and p == round(p, 2) for p in points)
    except InvalidOperation:
        raise refusal from None
    if not valid or not 0 < len(points) <= count or points != sorted(points, reverse=True):
        raise refusal
    return [plain(value) for value in points]


def _check_tiebreaks(keys: Sequence[str]) -> None:
    for key in keys:
        if key not in TIEBREAKS:
            message = _("There is no tie-break “%(key)s”. Choose from: %(keys)s.")
            raise Refused(message % {"key": key, "keys": ", ".join(TIEBREAKS)}, "tiebreaks")
    if len(set(keys)) < len(keys):
        raise Refused(_("Name each tie-break only once."), "tiebreaks")
