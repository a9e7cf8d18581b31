"""A stage's format and scoring."""

from collections.abc import Mapping, Sequence
from decimal import Decimal, InvalidOperation
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.errors import Refused
from tournaments.models import Stage, User
from tournaments.queries.rights import Right
from tournaments.rules import tiebreaks
from tournaments.rules.results import Format
from tournaments.rules.slips import plain
from tournaments.services.changes import changing, fill, log, revise

# What a seated round depends on.
SHAPE = ("format", "table_size", "games_per_match", "qualifiers", "advance")
SETTINGS = (
    *SHAPE,
    "rounds_planned",
    "double",
    "bronze_match",
    "clubs_apart",
    "point_system",
    "shared_first",
    "match_points",
    "place_points",
    "bye",
    "stop_when_decided",
    "tiebreaks",
    "seed",
)
MOST_POINTS = 1000


def set_up(stage: Stage, settings: Mapping[str, Any]) -> None:
    """Save a new stage, inside the caller's transaction."""
    fill(stage, _checked(stage, {"tiebreaks": None, **settings}))
    stage.save()


def change_stage(actor: User, stage: Stage, revision: int | None, **settings: Any) -> None:
    with changing(actor, Right.RUN, stage):
        before, after = revise(stage, revision, _checked(stage, settings))
        seated = stage.rounds.count()
        if seated and (fixed := next((key for key in SHAPE if key in before), None)):
            message = _("This cannot change once a round is seated. Take the rounds back first.")
            raise Refused(message, fixed)
        if "rounds_planned" in before and (stage.rounds_planned or seated) < seated:
            message = _("%(count)d rounds are seated. Take the last one back to drop it.")
            raise Refused(message % {"count": seated}, "rounds_planned")
        if before:
            text = gettext_noop("Changed the settings of stage {number}.")
            log(actor, stage, text, before=before, after=after, number=stage.number)


def _checked(stage: Stage, settings: Mapping[str, Any]) -> dict[str, Any]:
    checked = dict(settings)
    if (name := checked.get("format", stage.format)) not in list(Format):
        message = _("Choose one of these formats: %(formats)s.") % {"formats": ", ".join(Format)}
        raise Refused(message, "format")
    format_ = Format(name)
    if format_ == Format.SCORE_LIST:
        checked["table_size"] = 1
    size = checked.get("table_size", stage.table_size)
    _check_table(stage, format_, size)
    if format_ == Format.KNOCKOUT and checked.get("advance", stage.advance) >= size:
        raise Refused(_("Fewer must go through than sit at a table."), "advance")
    for key, count in (("match_points", 3), ("place_points", 4)):
        if key in checked:
            checked[key] = _points(checked[key], count, key)
    reshaped = (format_, size) != (stage.format, stage.table_size)
    usual = tiebreaks.defaults(stage.table_size, Format(stage.format))
    order = checked.get("tiebreaks", stage.tiebreaks)
    if order is None or (reshaped and stage.pk and order == usual):
        checked["tiebreaks"] = tiebreaks.defaults(size, format_)
    else:
        _check_tiebreaks(order)
    return checked


def _check_table(stage: Stage, format_: Format, size: int) -> None:
    engine = stage.event.engine
    if format_ == Format.SCORE_LIST and size not in engine.seats:
        message = _("%(game)s is played at a table, so it cannot be a score list.")
        raise Refused(message % {"game": engine.name}, "format")
    if format_ != Format.SCORE_LIST and (size < 2 or size not in engine.seats):
        message = _("%(game)s seats %(least)d to %(most)d players at a table.")
        values = {"game": engine.name, "least": max(2, engine.seats[0]), "most": engine.seats[-1]}
        raise Refused(message % values, "table_size")


def _points(values: Sequence[Any], count: int, field: str) -> list[str]:
    message = _("Give up to %(count)d numbers from 0 to %(most)d, the best first, such as 3, 1, 0.")
    refusal = Refused(message % {"count": count, "most": MOST_POINTS}, field)
    try:
        points = [Decimal(str(value)) for value in values]
        sound = all(0 <= p <= MOST_POINTS and p == round(p, 2) for p in points)
    except InvalidOperation:
        raise refusal from None
    if not sound or not 0 < len(points) <= count or points != sorted(points, reverse=True):
        raise refusal
    return [plain(value) for value in points] + ["0"] * (count - len(points))


def _check_tiebreaks(keys: Sequence[str]) -> None:
    for key in keys:
        if key not in tiebreaks.TIEBREAKS:
            message = _("There is no tie-break “%(key)s”. Choose from: %(keys)s.")
            raise Refused(
                message % {"key": key, "keys": ", ".join(tiebreaks.TIEBREAKS)}, "tiebreaks"
            )
    if len(set(keys)) < len(keys):
        raise Refused(_("Name each tie-break only once."), "tiebreaks")
