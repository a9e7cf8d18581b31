"""Settling a tie by a play-off or a ruling."""

from collections.abc import Mapping

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.errors import Conflict, Refused
from tournaments.models import Stage, Starter, User
from tournaments.queries.rights import Right
from tournaments.queries.standings import standings_of
from tournaments.queries.ties import is_over
from tournaments.services.changes import changing, log, reason_given


def settle_tie(
    actor: User,
    stage: Stage,
    places: Mapping[int, int],
    reason: str,
    play_off: bool = False,
    revision: int | None = None,
) -> None:
    """`places` orders entrants who are level on points, the lowest number first."""
    with changing(actor, Right.RUN, stage):
        reason = reason_given(reason)
        if not is_over(stage):
            raise Refused(_("This stage is still being played. Settle its ties once it is over."))
        starters = {starter.entry_id: starter for starter in stage.starters.all()}
        rulings = _rulings(stage, places, starters)
        if all(starters[entry].ruling == ruling for entry, ruling in rulings.items()):
            return
        if revision != stage.revision and any(starters[e].ruling is not None for e in places):
            message = _("A ruling on these players already stands. Look at it before you go on.")
            raise Conflict(message, {"revision": stage.revision})
        for entry, ruling in rulings.items():
            starters[entry].ruling = ruling
        Starter.objects.bulk_update([starters[entry] for entry in rulings], ["ruling"], 500)
        stage.revision += 1
        stage.save(update_fields=["revision"])
        text = gettext_noop("Stage {number}: ruled on a tie, in the order {all}. {reason}")
        if play_off:
            text = gettext_noop("Stage {number}: a play-off gave the order {all}. {reason}")
        order = sorted(places, key=places.__getitem__)
        log(actor, stage, text, entries=order, number=stage.number, reason=reason)


def _rulings(
    stage: Stage, places: Mapping[int, int], starters: dict[int, Starter]
) -> dict[int, int]:
    """Lines of the standings, so that two rulings within one score leave each other alone."""
    rows = standings_of(stage).rows
    named = [(line, row) for line, row in enumerate(rows, 1) if row.entry in places]
    if not places.keys() <= starters.keys():
        raise Refused(_("Name only players of this stage."), "places")
    if len(set(places.values())) < 2:
        raise Refused(_("Give at least two of the players different places."), "places")
    if len({row.position for _line, row in named}) > 1:
        raise Refused(_("A ruling can only order players who are level on points."), "places")
    level = named[0][1].position
    rulings = {
        row.entry: row.rank
        for row in rows
        if row.position == level and getattr(starters.get(row.entry), "ruling", None) is not None
    }
    lines: dict[int, int] = {}
    for place, (line, _row) in zip(sorted(places.values()), named, strict=True):
        lines.setdefault(place, line)
    return rulings | {entry: lines[place] for entry, place in places.items()}


def withdraw_rulings(actor: User, stage: Stage, reason: str) -> None:
    with changing(actor, Right.RUN, stage):
        reason = reason_given(reason)
        if _clear(stage):
            text = gettext_noop("Stage {number}: withdrew the rulings on ties. {reason}")
            log(actor, stage, text, number=stage.number, reason=reason)


def lapse_rulings(actor: User, stage: Stage) -> None:
    """Rulings are about a finished stage, so they go when it is reopened."""
    if _clear(stage):
        text = gettext_noop("Stage {number} is being played again, so its rulings on ties lapse.")
        log(actor, stage, text, number=stage.number)


def _clear(stage: Stage) -> int:
    return stage.starters.exclude(ruling=None).update(ruling=None)
