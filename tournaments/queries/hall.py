"""Who is to be seated in a stage's next round, and with which wishes."""

from collections.abc import Sequence

from tournaments.models import Stage
from tournaments.names import fold
from tournaments.queries.entrants import entrants_of
from tournaments.rules.results import Bye, ByeKind, Format, StageResults
from tournaments.rules.seating.plan import Hall
from tournaments.rules.standings import standings


def requested_byes(stage: Stage, results: StageResults) -> list[Bye]:
    number = results.rounds_seated + 1
    playing = set(results.entrants) - results.withdrawn
    asked = stage.bye_requests.filter(round_number=number).values_list("entry_id", "kind")
    return [Bye(number, e, ByeKind(kind), requested=True) for e, kind in asked if e in playing]


def hall_for(stage: Stage, results: StageResults, byes: Sequence[Bye]) -> Hall:
    away = results.withdrawn | {bye.entry for bye in byes}
    players, points = list(results.entrants), {}
    if results.format == Format.SWISS:
        # Within a score group the seed decides, so that top half meets bottom half.
        points = {row.entry: row.points for row in standings(results).rows}
        players.sort(key=points.__getitem__, reverse=True)
    clubs = {}
    if stage.clubs_apart:
        clubs = {e.id: fold(e.club) for e in entrants_of(stage.event).values() if e.club}
    return Hall(
        players=[entry for entry in players if entry not in away],
        points=points,
        apart=list(stage.event.kept_apart.order_by("id").values_list("first_id", "second_id")),
        clubs=clubs,
        bye=ByeKind(stage.bye),
        seed=stage.seed,
    )
