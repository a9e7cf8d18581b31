"""What deleting some matches would remove, for the arbiter to confirm."""

from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils.translation import ngettext

from tournaments.models import Event, Game, Match, StageEntry
from tournaments.results.queries.reports import open_reports


class Losses(NamedTuple):
    results: int  # games entered, and poker players put out
    forfeits: int
    ended: int  # matches ended as they stood
    reports: int  # games that players have reported, and that nobody has decided

    @property
    def others(self) -> int:
        """Everything except results, which the API confirms with a separate count."""
        return self.forfeits + self.ended + self.reports

    def descriptions(self) -> list[str]:
        texts = (
            ngettext("%d result", "%d results", self.results),
            ngettext("%d forfeit", "%d forfeits", self.forfeits),
            ngettext("%d match ended as it stood", "%d matches ended as they stood", self.ended),
            ngettext("%d report from a phone", "%d reports from phones", self.reports),
        )
        return [text % count for text, count in zip(texts, self, strict=True) if count]


def losses_with(event: Event, matches: QuerySet[Match]) -> Losses:
    games = Game.objects.filter(match__in=matches)
    ids = set(matches.values_list("id", flat=True))
    out = StageEntry.objects.filter(stage__in=matches.values("round__stage")).exclude(went_out=None)
    return Losses(
        games.filter(Q(scores__isnull=False) | ~Q(record="")).distinct().count() + out.count(),
        matches.filter(seats__absent=True).distinct().count(),
        matches.filter(ended=True).count(),
        sum(case.detail.match.pk in ids for case in open_reports(event)),
    )
