"""Seatings that no longer follow from the results before them, at a cut or in a bracket."""

from hashlib import sha256
from typing import NamedTuple

from tournaments.core.cache import UNFILTERED, cached
from tournaments.core.entrants import entrants_of
from tournaments.models import Event, Match, Seat, Stage
from tournaments.results.queries.latest_results import latest_results
from tournaments.results.queries.open_matches import published_matches, unfinished_matches
from tournaments.results.queries.stage_results import overrides_in, started_stages
from tournaments.standings.queries.qualifiers import cut_for

NAMED = 12


class Affected(NamedTuple):
    stage: Stage
    # By round, those who are in it and should not be, or the reverse. Round 1's are at the cut.
    entries: dict[int, set[int]]
    matches: list[int]

    @property
    def first_round(self) -> int:
        return min(self.entries)

    def awaited(self) -> Match | None:
        """An earlier match that is out again, until whose result nothing can be said."""
        last = (self.stage.number, max(self.entries))
        for stage in self.stage.event.stages.filter(number__lte=self.stage.number):
            out = unfinished_matches(stage, published_matches(stage))
            if out and (stage.number, out[0].round) < last:
                return Match.objects.select_related("round__stage").get(pk=out[0].id)
        return None

    def first_matches(self) -> list[Match]:
        found = Match.objects.filter(pk__in=self.matches[:NAMED]).select_related("round__stage")
        return list(found.order_by("round__number", "slot", "id"))

    def comings_and_goings(self) -> tuple[list[str], list[str]]:
        """In its first round, the names of those who have a seat in doubt, and of those without."""
        wrong = sorted(self.entries[self.first_round])[:NAMED]
        seats = Seat.objects.filter(round__stage=self.stage, round__number=self.first_round)
        seated = set(seats.filter(entry__in=wrong).values_list("entry_id", flat=True))
        names = entrants_of(self.stage.event, wrong).names()
        return [names[e] for e in wrong if e in seated], [
            names[e] for e in wrong if e not in seated
        ]


def affected_in(event: Event) -> list[Affected]:
    """The earliest stage first. What the arbiter has let stand is left out."""
    return [] if event.awarded_at else _affected(event)


@cached(UNFILTERED)
def _affected(event: Event) -> list[Affected]:
    return [found for stage in started_stages(event) if (found := affected_stage(stage))]


def affected_seen(affected: list[Affected]) -> str:
    """A form sends it back, so that nobody lets stand what they have not seen."""
    shown = [
        (one.stage.pk, sorted((n, sorted(e)) for n, e in one.entries.items())) for one in affected
    ]
    return sha256(repr(shown).encode()).hexdigest()[:16]


def affected_stage(stage: Stage) -> Affected | None:
    entries: dict[int, set[int]] = {}
    matches: list[int] = []
    if stage.format_rules.has_bracket:
        results = latest_results(stage)
        if entries := stage.format_rules.misplaced(results):
            matches = stage.format_rules.affected(results)
    if stage.number > 1 and (at_the_cut := _wrong_qualifiers(stage)):
        entries[1] = at_the_cut
        matches = list(published_matches(stage).order_by("id").values_list("id", flat=True))
    return Affected(stage, entries, matches) if entries else None


def _wrong_qualifiers(stage: Stage) -> set[int]:
    if not stage.rounds.filter(published=True).exists():
        return set()
    starters = set(stage.starters.values_list("entry_id", flat=True))
    let_stand = {entry for number, entry in overrides_in(stage) if number == 1}
    return cut_for(stage, staying=starters).against(starters) - let_stand
