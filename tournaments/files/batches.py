"""Reading and writing rows by the thousand."""

from collections.abc import Container, Iterable, Iterator
from typing import Any

from tournaments.models import Event, Olympiad, Round, User
from tournaments.queries.matches import MatchCard, cards_of, in_table_order
from tournaments.queries.people import Details, details_for

BATCH = 2_000


def published_rounds(event: Event) -> Iterator[Round]:
    for stage in event.stages.all():
        yield from stage.rounds.filter(published=True)


def cards_in(
    round_: Round, only: Container[int] | None = None, short: bool = False
) -> Iterator[MatchCard]:
    matches = [match for match in in_table_order(round_) if only is None or match.pk in only]
    for start in range(0, len(matches), BATCH):
        yield from cards_of(round_.stage, matches[start : start + BATCH], short)


def private_details(actor: User, olympiad: Olympiad) -> dict[int, Details]:
    """The dates of birth and contact details that this owner may read, by participant."""
    everyone = list(olympiad.participants.select_related("person"))
    found: dict[int, Details] = {}
    for start in range(0, len(everyone), BATCH):
        found |= details_for(actor, everyone[start : start + BATCH])
    return found


def update_all(model: Any, rows: Iterable, fields: list[str]) -> None:
    """Like `bulk_update`, which takes minutes over tens of thousands of rows."""
    model.objects.bulk_create(
        rows, update_conflicts=True, update_fields=fields, unique_fields=["id"]
    )
