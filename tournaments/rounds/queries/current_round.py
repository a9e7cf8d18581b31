"""Which round is being played, and whether it still takes reports from phones."""

from collections import Counter
from typing import NamedTuple

from django.db.models import Q

from tournaments.core.cache import UNFILTERED, cache_key, get_or_compute
from tournaments.models import Event, Match, Round
from tournaments.results.queries.open_matches import unfinished_match_ids, unfinished_matches
from tournaments.standings.queries.progress import Progress, progress_of

# In a round's `basis`: it was published once the round before had results, not ahead of time.
AFTER_RESULTS = "after_results"


class RoundsInPlay(NamedTuple):
    """An event's published rounds that are in play, each with its stage loaded."""

    current: Round | None
    unfinished: list[Round]  # those with an unfinished match, the earliest first
    unfinished_matches: frozenset[int]  # match ids
    finished: bool

    @property
    def rounds(self) -> list[Round]:
        """The current round, then the other unfinished ones."""
        others = [round_ for round_ in self.unfinished if round_ != self.current]
        return [self.current, *others] if self.current else []


def rounds_in_play(event: Event, progress: Progress | None = None) -> RoundsInPlay:
    """Pass the event's `progress`, if it is already loaded, to save a query."""
    key = cache_key("play", UNFILTERED, event, worded=False)
    return get_or_compute(key, lambda: _play(event, progress))


def _play(event: Event, progress: Progress | None) -> RoundsInPlay:
    published = Round.objects.filter(stage__event=event, published=True)
    rounds = list(published.select_related("stage"))
    if not rounds:
        return RoundsInPlay(None, [], frozenset(), event.elsewhere)
    stages = {round_.stage for round_ in rounds}
    ids = frozenset(progress.open_matches if progress else unfinished_match_ids(stages))
    matches = Match.objects.filter(round__in=published).values_list("id", "round_id")
    size = Counter(round_ for _match, round_ in matches)
    out = Counter(round_ for match, round_ in matches if match in ids)
    unfinished = [round_ for round_ in rounds if out[round_.pk]]
    current, stage = rounds[-1], rounds[-1].stage
    if unfinished and unfinished[-1].stage == stage and stage.format_rules.has_schedule:
        # Rounds can be published well ahead, and one slow table must not hold up the rest.
        since = max(at for at, round_ in enumerate(rounds) if _replaces_earlier_rounds(round_))
        ahead = [round_ for round_ in rounds[since:] if out[round_.pk]]
        timed = [round_ for round_ in reversed(ahead) if round_.clock_ends_at]
        mostly_out = [round_ for round_ in ahead if 2 * out[round_.pk] > size[round_.pk]]
        current = (timed or mostly_out or unfinished[-1:])[0]
    finished = bool(event.awarded_at) or (not ids and progress_of(event).finished)
    return RoundsInPlay(current, unfinished, ids, finished)


def _replaces_earlier_rounds(round_: Round) -> bool:
    return round_.number == 1 or round_.basis.get(AFTER_RESULTS, False)


def is_past(round_: Round) -> bool:
    """Whether the medals are awarded, or the round is finished and a later one is published."""
    stage = round_.stage
    if stage.event.awarded_at:
        return True
    later = Q(stage=stage, number__gt=round_.number) | Q(stage__number__gt=stage.number)
    published = Round.objects.filter(later, stage__event=stage.event_id, published=True)
    return published.exists() and not unfinished_matches(round_.stage, round_.matches.all())


def is_closed(round_: Round) -> bool:
    return round_.closed or is_past(round_)
