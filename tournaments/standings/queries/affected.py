"""Rounds whose players are wrong after a correction to a qualifying or knockout result."""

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
    # By round number, the entries wrongly in it or wrongly left out.
    entries: dict[int, set[int]]
    matches: list[int]

    @property
    def first_round(self) -> int:
        return min(self.entries)

    def awaited(self) -> Match | None:
        """An earlier match whose result was cleared. It must be entered before any repair."""
        last = (self.stage.number, max(self.entries))
        for stage in self.stage.event.stages.filter(number__lte=self.stage.number):
            out = unfinished_matches(stage, published_matches(stage))
            if out and (stage.number, out[0].round) < last:
                return Match.objects.select_related("round__stage").get(pk=out[0].id)
        return None

    def first_matches(self) -> list[Match]:
        found = Match.objects.filter(pk__in=self.matches[:NAMED]).select_related("round__stage")
        return list(found.order_by("round__number", "slot", "id"))

    def wrongly_in_and_out(self) -> tuple[list[str], list[str]]:
        """The names of those wrongly in the first affected round, and of those wrongly left out."""
        wrong = sorted(self.entries[self.first_round])[:NAMED]
        seats = Seat.objects.filter(round__stage=self.stage, round__number=self.first_round)
        through = seats.exclude(match__bronze=True)  # those in the bronze match were left out
        seated = set(through.filter(entry__in=wrong).values_list("entry_id", flat=True))
        names = entrants_of(self.stage.event, wrong).names()
        left_out = [names[entry] for entry in wrong if entry not in seated]
        return [names[entry] for entry in wrong if entry in seated], left_out


def affected_in(event: Event) -> list[Affected]:
    """The earliest stage first. What the arbiter has let stand is left out."""
    return [] if event.awarded_at else _affected(event)


@cached(UNFILTERED)
def _affected(event: Event) -> list[Affected]:
    return [found for stage in started_stages(event) if (found := affected_stage(stage))]


def affected_seen(affected: list[Affected]) -> str:
    """A fingerprint that the form sends back, so that no unseen correction is accepted."""
    shown = [(a.stage.pk, sorted((n, sorted(e)) for n, e in a.entries.items())) for a in affected]
    return sha256(repr(shown).encode()).hexdigest()[:16]


def affected_stage(stage: Stage) -> Affected | None:
    entries: dict[int, set[int]] = {}
    matches: list[int] = []
    if stage.format_rules.has_bracket:
        results = latest_results(stage)
        if entries := stage.format_rules.misplaced_entrants(results):
            matches = stage.format_rules.affected_matches(results)
    if stage.number > 1 and (at_the_cut := _wrong_qualifiers(stage)):
        entries[1] = at_the_cut
        matches = list(published_matches(stage).order_by("id").values_list("id", flat=True))
    return Affected(stage, entries, matches) if entries else None


def _wrong_qualifiers(stage: Stage) -> set[int]:
    if not stage.rounds.filter(published=True).exists():
        return set()
    stage_entries = set(stage.starters.values_list("entry_id", flat=True))
    let_stand = {entry for number, entry in overrides_in(stage) if number == 1}
    return cut_for(stage, staying=stage_entries).against(stage_entries) - let_stand
