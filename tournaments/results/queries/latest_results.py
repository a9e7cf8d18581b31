"""A stage's results, with each round cached separately so that only changed ones are loaded."""

from django.db import connection

from tournaments.core.cache import UNFILTERED, Key, LRUCache, RoundOnly, cache_key, computing
from tournaments.models import Round, Seat, Stage
from tournaments.results.queries.stage_results import Loaded, load_matches, results_of, results_with
from tournaments.rules.results import StageResults

_rounds: LRUCache[Loaded] = LRUCache(256)  # more than the longest stage has


def latest_results(stage: Stage) -> StageResults:
    """Return the same as `results_of`, using the cache."""
    if connection.in_atomic_block:  # the versions do not reflect uncommitted changes
        return results_of(stage)
    with computing(f"rounds:{stage.pk}"):
        keys = _keys(stage)
        found = {key: loaded for key in keys if (loaded := _rounds.get(key))}
        if missing := {key: round_ for key, round_ in keys.items() if key not in found}:
            found |= _load(missing)
            # A round that changed while it was being read is used this once, and not cached.
            for key in missing.keys() & _keys(stage).keys():
                _rounds.set(key, found[key])
    matches = sorted(match for key in keys for match in found[key][0])
    byes = sorted(bye for key in keys for bye in found[key][1])
    return results_with(stage, len(keys), (matches, byes))


def _keys(stage: Stage) -> dict[Key, Round]:
    rounds = Round.objects.filter(stage=stage, published=True).order_by("number")
    rounds = rounds.select_related("stage__event").only(
        "number", "token", "stage__event__rounds_token"
    )
    return {
        cache_key("round", UNFILTERED, RoundOnly(round_), worded=False): round_ for round_ in rounds
    }


def _load(rounds: dict[Key, Round]) -> dict[Key, Loaded]:
    numbers = {round_.pk: round_.number for round_ in rounds.values()}
    matches, byes = load_matches(Seat.objects.filter(round_id__in=numbers), numbers)
    by_number: dict[int, Loaded] = {number: ([], []) for number in numbers.values()}
    for match in matches:
        by_number[match.round][0].append(match)
    for bye in byes:
        by_number[bye.round][1].append(bye)
    return {key: by_number[round_.number] for key, round_ in rounds.items()}
