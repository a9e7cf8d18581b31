"""The players' reports that still wait, game by game."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from tournaments.models import Event, Game, Match
from tournaments.models.reports import Report
from tournaments.queries.matches import MatchCard, Played, cards_of
from tournaments.rules.slips import Slip, plain, summary


class Line(NamedTuple):
    """One player's part of a result, in words."""

    name: str
    score: str
    more: str


class Claim(NamedTuple):
    """An open report. It has no result if its player only disagrees."""

    id: int
    entry: int
    result: Slip | None
    card: MatchCard

    @property
    def name(self) -> str:
        return self.card.names[self.card.result.seats.index(self.entry)]

    @property
    def summary(self) -> str:
        return summary(self.result or Slip())

    @property
    def lines(self) -> list[Line]:
        return _lines(self.card, self.result or Slip())


@dataclass(frozen=True)
class Case:
    """One game of a match, with what its players say about it."""

    card: MatchCard
    number: int
    claims: list[Claim]  # the oldest first, and at most one for each seat

    @property
    def played(self) -> Played | None:
        return self.card.played(self.number)

    @property
    def saved_lines(self) -> list[Line]:
        return _lines(self.card, self.played.result if self.played else Slip())

    @property
    def revision(self) -> int:
        saved = self.card.saved.get(self.number)
        return saved.game.revision if saved else 0

    @property
    def lineup(self) -> list[int | None]:
        playing = self.card.sitting(self.number).playing
        return [e if seat in playing else None for seat, e in enumerate(self.card.result.seats)]

    @property
    def counts(self) -> bool:
        """Whether the game has a result, or may still get one."""
        return bool(self.played) or (not self.card.over and 1 <= self.number <= self.card.due)

    @property
    def disputed(self) -> bool:
        if len(self.claims) == 1:
            return bool(self.played) or self.claims[0].result is None
        return bool(self.claims)

    @property
    def state(self) -> str:
        if self.claims:
            return "disputed" if self.disputed else "reported"
        return "saved" if self.played else "out"

    def claim(self, report: int) -> Claim | None:
        return next((claim for claim in self.claims if claim.id == report), None)


def case_of(card: MatchCard, number: int) -> Case:
    return _case(card, number, _standing().filter(match=card.match))


def cases_at(card: MatchCard) -> list[Case]:
    """Each game of the match that has a result or needs one."""
    reports = list(_standing().filter(match=card.match))
    numbers = sorted({*range(1, card.due + 1), *card.saved})
    return [case for number in numbers if (case := _case(card, number, reports)).counts]


def open_cases(event: Event) -> list[Case]:
    """The event's games with an open report: disputes first, then the longest waiting."""
    standing = _standing().filter(match__round__stage__event=event)
    reports = defaultdict(list)
    for report in standing:
        reports[report.match_id].append(report)
    cases = []
    for stage in event.stages.all() if reports else ():
        matches = list(
            Match.objects.filter(pk__in=reports, round__stage=stage).prefetch_related("round")
        )
        for match in matches:
            match.round.stage = stage
        for card in cards_of(stage, matches):
            theirs = reports[card.match.pk]
            cases += [_case(card, number, theirs) for number in {r.number for r in theirs}]
    waiting = [case for case in cases if case.claims]
    return sorted(waiting, key=lambda case: (not case.disputed, case.claims[0].id))


def _standing() -> QuerySet[Report]:
    """Those that nobody has set aside, and that no result has been saved over."""
    game = Game.objects.filter(match=OuterRef("match"), number=OuterRef("number")).order_by()
    revision = Coalesce(Subquery(game.values("revision")), 0)
    return Report.objects.filter(set_aside=False, revision=revision)


def _case(card: MatchCard, number: int, reports: Iterable[Report]) -> Case:
    bare = Case(card, number, [])
    lineup = bare.lineup if bare.counts else None
    claims = [
        Claim(r.pk, r.entry_id, Slip.from_json(r.result) if r.result else None, card)
        for r in reports
        if r.number == number and r.lineup == lineup and r.entry_id in r.lineup
    ]
    return Case(card, number, claims)


def _lines(card: MatchCard, result: Slip) -> list[Line]:
    """Each score beside its player's name, so that nobody confirms them the wrong way round."""
    game = card.match.round.stage.event.engine
    lines = []
    for seat, place in enumerate(result.places or ()):
        if place is None:
            continue
        score = result.scores[seat] if result.scores else None
        more = [_(mark.label) for mark in game.marks if mark.key in result.marks[seat : seat + 1]]
        for extra in game.extras:
            if extra.key in result.extras and result.extras[extra.key][seat] is not None:
                more.append(f"{_(extra.label)} {result.extras[extra.key][seat]}")
        shown = _("place %(place)d") % {"place": place} if score is None else plain(score)
        lines.append(Line(card.names[seat], shown, ", ".join(more)))
    return lines
