"""Who goes through from one stage to the next."""

from collections.abc import Collection

from tournaments.models import Entry, Stage
from tournaments.rules.order import Cut, qualifiers
from tournaments.standings.queries.standings import standings_of


def stage_before(stage: Stage) -> Stage:
    return stage.event.stages.get(number=stage.number - 1)


def cut_for(stage: Stage, staying: Collection[int] = ()) -> Cut:
    """Who qualifies for a later stage, passing over those who have left or never started.

    Those who are `staying` are not passed over for having left.
    """
    before = stage_before(stage)
    table = standings_of(before)
    eligible = before.starters.filter(entry__status=Entry.Status.PLAYING)
    here = {*eligible.values_list("entry_id", flat=True), *staying}
    gone = {row.entry for row in table.rows} - here
    return qualifiers(table, stage.qualifiers or len(table.rows), gone)
