"""Reading large numbers of rows in batches."""

from collections.abc import Container, Iterator

from tournaments.models import Event, Round
from tournaments.results.queries.matches import MatchDetail, in_table_order, match_details

BATCH = 2_000


def published_rounds(event: Event) -> Iterator[Round]:
    for stage in event.stages.all():
        yield from stage.rounds.filter(published=True)


def match_details_in(
    round_: Round, only: Container[int] | None = None, short: bool = False
) -> Iterator[MatchDetail]:
    matches = [match for match in in_table_order(round_) if only is None or match.pk in only]
    for start in range(0, len(matches), BATCH):
        yield from match_details(round_.stage, matches[start : start + BATCH], short)
