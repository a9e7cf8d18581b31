"""A draft round's `basis` holds fingerprints of its inputs. They hash ids, which an import changes.

So an archive only marks the outdated fingerprints, with "", and the import recomputes the others.
"""

from collections.abc import Iterator

from tournaments.models import Olympiad, Round
from tournaments.results.queries.stage_results import results_of
from tournaments.rounds.queries.drafts import basis_of
from tournaments.rounds.queries.next_round import with_current_entrants


def outdated(olympiad: Olympiad) -> dict[int, dict]:
    return {
        draft.pk: {
            key: "" if key in now else value
            for key, value in draft.basis.items()
            if value != now.get(key)
        }
        for draft, now in _drafts(olympiad)
    }


def rebase(olympiad: Olympiad) -> None:
    for draft, now in _drafts(olympiad):
        draft.basis = now | draft.basis
        draft.save(update_fields=["basis"])


def _drafts(olympiad: Olympiad) -> Iterator[tuple[Round, dict]]:
    for draft in Round.objects.filter(stage__event__olympiad=olympiad, published=False):
        results = with_current_entrants(draft.stage, results_of(draft.stage))
        yield draft, basis_of(draft.stage, results)
