"""Settling a tie by a play-off or a ruling."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from itertools import chain, count
from typing import Any

from django.dispatch import receiver
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.changes import changing, log, reason_given
from tournaments.core.errors import Conflict, Refused
from tournaments.core.permissions import Right
from tournaments.core.signals import event_changed
from tournaments.models import Event, Round, Stage, StageEntry, User
from tournaments.results.queries.open_matches import published_matches, unfinished_matches
from tournaments.standings.queries.standings import standings_of, worked_out
from tournaments.standings.queries.ties import is_over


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
        one_ruling = len({starters[entry].ruling_group for entry in rulings}) == 1
        if one_ruling and all(starters[e].ruling == ruling for e, ruling in rulings.items()):
            return
        if revision != stage.revision and any(starters[e].ruling is not None for e in places):
            message = _("A ruling on these players already stands. Look at it before you go on.")
            raise Conflict(message, {"revision": stage.revision})
        group = 1 + max(starter.ruling_group for starter in starters.values())
        for entry, ruling in rulings.items():
            starters[entry].ruling, starters[entry].ruling_group = ruling, group
        _save([starters[entry] for entry in rulings])
        stage.revision += 1
        stage.save(update_fields=["revision"])
        text = gettext_noop("Stage {number}: ruled on a tie, in the order {all}. {reason}")
        if play_off:
            text = gettext_noop("Stage {number}: a play-off gave the order {all}. {reason}")
        order = sorted(places, key=places.__getitem__)
        log(actor, stage, text, entries=order, number=stage.number, reason=reason)


def _rulings(
    stage: Stage, places: Mapping[int, int], starters: dict[int, StageEntry]
) -> dict[int, int]:
    """Lines of the standings. They take in any earlier ruling on one of these players."""
    rows = standings_of(stage).rows
    named = [(line, row) for line, row in enumerate(rows, 1) if row.entry in places]
    if not places.keys() <= starters.keys():
        raise Refused(_("Name only players of this stage."), "places")
    if len(set(places.values())) < 2:
        raise Refused(_("Give at least two of the players different places."), "places")
    if len({row.position for _line, row in named}) > 1:
        raise Refused(_("A ruling can only order players who are level on points."), "places")
    ruled = {
        e: starter.ruling_group for e, starter in starters.items() if starter.ruling is not None
    }
    earlier = {ruled[entry] for entry in places if entry in ruled}
    rulings = {row.entry: row.rank for row in rows if ruled.get(row.entry) in earlier}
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


@receiver(event_changed)
def lapse_parted_rulings(
    event: Event, only: Round | None, actor: User | None, **_signal: Any
) -> None:
    """A ruling holds only among those who are still level on points.

    It waits while a result is cleared, since that may be entered again as it was.
    """
    ruled = StageEntry.objects.filter(ruling__isnull=False)
    ruled = ruled.filter(stage=only.stage_id) if only else ruled.filter(stage__event=event)
    by_stage = defaultdict(list)
    for starter in ruled.order_by("seed"):
        by_stage[starter.stage_id].append(starter)
    for stage in event.stages.filter(pk__in=by_stage) if by_stage else ():
        if not unfinished_matches(stage, published_matches(stage)):
            _lapse_parted(actor, stage, by_stage[stage.pk])


def _lapse_parted(actor: User | None, stage: Stage, ruled: list[StageEntry]) -> None:
    """Someone who is parted from the rest keeps the group, so that the desk can tell of it."""
    position = {row.entry: row.position for row in worked_out(stage).rows}
    rulings: dict[int, dict[Fraction, list[StageEntry]]] = defaultdict(lambda: defaultdict(list))
    for starter in ruled:
        rulings[starter.ruling_group][position[starter.entry_id]].append(starter)
    unused = count(1 + max(stage.starters.values_list("ruling_group", flat=True)))
    for levels in rulings.values():
        if len(levels) == 1:
            continue
        for level in levels.values():
            group = next(unused)
            for starter in level:
                starter.ruling_group = group
                starter.ruling = starter.ruling if len(level) > 1 else None
        parted = list(chain(*levels.values()))
        _save(parted)
        text = gettext_noop("Stage {number}: {all} are no longer level, so that ruling lapses.")
        log(actor, stage, text, entries=[one.entry_id for one in parted], number=stage.number)


def _save(starters: list[StageEntry]) -> None:
    StageEntry.objects.bulk_update(starters, ["ruling", "ruling_group"], 500)


def _clear(stage: Stage) -> int:
    return stage.starters.exclude(ruling=None, ruling_group=0).update(ruling=None, ruling_group=0)
