"""Settling a tie by a play-off or a ruling."""

from collections import defaultdict
from collections.abc import Mapping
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
from tournaments.standings.queries.standings import compute_standings, standings_of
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
        stage_entries = {stage_entry.entry_id: stage_entry for stage_entry in stage.starters.all()}
        rulings = _rulings(stage, places, stage_entries)
        one_ruling = len({stage_entries[entry].ruling_group for entry in rulings}) == 1
        if one_ruling and all(stage_entries[e].ruling == ruling for e, ruling in rulings.items()):
            return
        if revision != stage.revision and any(stage_entries[e].ruling is not None for e in places):
            message = _("A ruling on these players already stands. Look at it before you go on.")
            raise Conflict(message, {"revision": stage.revision})
        group = 1 + max(stage_entry.ruling_group for stage_entry in stage_entries.values())
        for entry, ruling in rulings.items():
            stage_entries[entry].ruling, stage_entries[entry].ruling_group = ruling, group
        _save([stage_entries[entry] for entry in rulings])
        stage.revision += 1
        stage.save(update_fields=["revision"])
        text = gettext_noop("Stage {number}: ruled on a tie, in the order {all}. {reason}")
        if play_off:
            text = gettext_noop("Stage {number}: a play-off gave the order {all}. {reason}")
        order = sorted(places, key=places.__getitem__)
        log(actor, stage, text, entries=order, number=stage.number, reason=reason)


def _rulings(
    stage: Stage, places: Mapping[int, int], stage_entries: dict[int, StageEntry]
) -> dict[int, int]:
    """Return each entry's ruled line in the standings, merged with earlier rulings on them."""
    rows = standings_of(stage).rows
    named = [(line, row) for line, row in enumerate(rows, 1) if row.entry in places]
    if not places.keys() <= stage_entries.keys():
        raise Refused(_("Name only players of this stage."), "places")
    if len(set(places.values())) < 2:
        raise Refused(_("Give at least two of the players different places."), "places")
    if len({row.level for _line, row in named}) > 1:
        raise Refused(_("A ruling can only order players who are level on points."), "places")
    ruled = {e: one.ruling_group for e, one in stage_entries.items() if one.ruling is not None}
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
    """Remove a stage's rulings when it is reopened, as they apply only to a finished stage."""
    if _clear(stage):
        text = gettext_noop("Stage {number} is being played again, so its rulings on ties lapse.")
        log(actor, stage, text, number=stage.number)


@receiver(event_changed)
def lapse_unlevel_rulings(
    event: Event, only: Round | None, actor: User | None, **_signal: Any
) -> None:
    """Remove a ruling from players who are no longer level on points.

    Nothing is removed while a result is cleared, since it may be entered again unchanged.
    """
    ruled = StageEntry.objects.filter(ruling__isnull=False)
    ruled = ruled.filter(stage=only.stage_id) if only else ruled.filter(stage__event=event)
    by_stage = defaultdict(list)
    for stage_entry in ruled.order_by("seed"):
        by_stage[stage_entry.stage_id].append(stage_entry)
    for stage in event.stages.filter(pk__in=by_stage) if by_stage else ():
        if not unfinished_matches(stage, published_matches(stage)):
            _lapse_unlevel(actor, stage, by_stage[stage.pk])


def _lapse_unlevel(actor: User | None, stage: Stage, ruled: list[StageEntry]) -> None:
    """A player who loses a ruling keeps a `ruling_group`, so that the desk can report it."""
    level_of = {row.entry: row.level for row in compute_standings(stage).rows}
    rulings: dict[int, dict[tuple, list[StageEntry]]] = defaultdict(lambda: defaultdict(list))
    for stage_entry in ruled:
        rulings[stage_entry.ruling_group][level_of[stage_entry.entry_id]].append(stage_entry)
    unused = count(1 + max(stage.starters.values_list("ruling_group", flat=True)))
    for levels in rulings.values():
        if len(levels) == 1:
            continue
        for level in levels.values():
            group = next(unused)
            for stage_entry in level:
                stage_entry.ruling_group = group
                stage_entry.ruling = stage_entry.ruling if len(level) > 1 else None
        parted = list(chain(*levels.values()))
        _save(parted)
        text = gettext_noop("Stage {number}: {all} are no longer level, so that ruling lapses.")
        log(actor, stage, text, entries=[one.entry_id for one in parted], number=stage.number)


def _save(stage_entries: list[StageEntry]) -> None:
    StageEntry.objects.bulk_update(stage_entries, ["ruling", "ruling_group"], 500)


def _clear(stage: Stage) -> int:
    return stage.starters.exclude(ruling=None, ruling_group=0).update(ruling=None, ruling_group=0)
