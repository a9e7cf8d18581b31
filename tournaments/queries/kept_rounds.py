"""A stage's results for readers, without loading again the rounds that have not changed.

Only rows are kept, never a total. A round is kept under its own token and its event's
`rounds_token`, one of which every change replaces.
"""

from django.db import connection

from tournaments.models import Seat, Stage
from tournaments.queries.sharing import Shelf, in_turn
from tournaments.queries.stages import Loaded, load_matches, results_of, results_with
from tournaments.rules.results import StageResults

Version = tuple[int, int, str, str]  # a round's id and number, and the two tokens

shelf: Shelf[dict[Version, Loaded]] = Shelf(8)  # by stage


def latest_results(stage: Stage) -> StageResults:
    """The same as `results_of`."""
    if connection.in_atomic_block:  # a change under way has not replaced the tokens yet
        return results_of(stage)
    with in_turn(("rounds", stage.pk)):
        versions, kept = _versions(stage), shelf.get(stage.pk) or {}
        missing = [version for version in versions if version not in kept]
        if missing:
            kept = kept | _load(missing)
            # One that changed while it was being read is used this once, and not kept.
            shelf.put(stage.pk, {v: kept[v] for v in _versions(stage) if v in kept})
    matches = sorted(match for version in versions for match in kept[version][0])
    byes = sorted(bye for version in versions for bye in kept[version][1])
    return results_with(stage, len(versions), (matches, byes))


def _versions(stage: Stage) -> list[Version]:
    rounds = stage.rounds.filter(published=True).order_by("number")
    return list(rounds.values_list("id", "number", "token", "stage__event__rounds_token"))


def _load(versions: list[Version]) -> dict[Version, Loaded]:
    numbers = {version[0]: version[1] for version in versions}
    matches, byes = load_matches(Seat.objects.filter(round_id__in=numbers), numbers)
    by_number: dict[int, Loaded] = {number: ([], []) for number in numbers.values()}
    for match in matches:
        by_number[match.round][0].append(match)
    for bye in byes:
        by_number[bye.round][1].append(bye)
    return {version: by_number[version[1]] for version in versions}
