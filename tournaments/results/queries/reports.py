"""Players' open reports, grouped by game."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from games.record import rename_players
from tournaments.core.cache import UNFILTERED, cached
from tournaments.models import Event, Game, Match
from tournaments.models.reports import Report
from tournaments.results.queries.matches import MatchDetail, SavedGame, details_by_id
from tournaments.rules.entered_results import EnteredResult, plain, remarks, summary
from tournaments.rules.result_versions import adds_to, agree


class Line(NamedTuple):
    """One player's part of a result, in words."""

    name: str
    score: str
    more: str


class Claim(NamedTuple):
    """An open report. It has no result if its player only disagrees."""

    id: int
    entry: int
    result: EnteredResult | None
    detail: MatchDetail
    phone: str

    @property
    def name(self) -> str:
        return self.detail.names[self.detail.result.seats.index(self.entry)]

    @property
    def summary(self) -> str:
        return summary(self.result or EnteredResult(), self.detail.names)

    @property
    def remarks(self) -> list[str]:
        return remarks(self.result or EnteredResult(), self.detail.names)

    @property
    def lines(self) -> list[Line]:
        return _lines(self.detail, self.result or EnteredResult())


@dataclass(frozen=True)
class ReportedGame:
    """One game of a match, with what its players say about it."""

    detail: MatchDetail
    number: int
    claims: list[Claim]  # the oldest first, and at most one for each seat

    @property
    def played(self) -> SavedGame | None:
        return self.detail.played(self.number)

    @property
    def saved_lines(self) -> list[Line]:
        return _lines(self.detail, self.played.result if self.played else EnteredResult())

    @property
    def saved_remarks(self) -> list[str]:
        return remarks(self.played.result, self.detail.names) if self.played else []

    @property
    def revision(self) -> int:
        saved = self.detail.saved.get(self.number)
        return saved.game.revision if saved else 0

    @property
    def lineup(self) -> list[int | None]:
        playing = self.detail.game_context(self.number).playing
        return [e if seat in playing else None for seat, e in enumerate(self.detail.result.seats)]

    @property
    def counts(self) -> bool:
        """Whether the game has a result, or may still get one."""
        return bool(self.played) or (not self.detail.over and 1 <= self.number <= self.detail.due)

    @property
    def versions(self) -> list[EnteredResult]:
        """The saved result, if there is one, and then each reported one."""
        saved = [self.played.result] if self.played else []
        return saved + [claim.result for claim in self.claims if claim.result]

    @property
    def objections(self) -> list[Claim]:
        """The reports that make this a dispute."""
        versions = self.versions
        return [
            claim
            for claim in self.claims
            if claim.result is None or not all(agree(claim.result, other) for other in versions)
        ]

    @property
    def disputed(self) -> bool:
        return bool(self.objections)

    @property
    def state(self) -> str:
        if self.claims:
            return "disputed" if self.disputed else "reported"
        return "saved" if self.played else "out"

    def claim(self, report: int) -> Claim | None:
        return next((claim for claim in self.claims if claim.id == report), None)

    def claim_by(self, entry: int) -> Claim | None:
        return next((claim for claim in self.claims if claim.entry == entry), None)

    def claims_beside(self, entry: int) -> list[Claim]:
        return [claim for claim in self.claims if claim.entry != entry]

    def has_saved(self, result: EnteredResult) -> bool:
        """Whether the saved result already says all that this one does."""
        if self.played is None:
            return False
        saved = self.played.result
        if self.played.flagged and result.record and _unnamed(result) != _unnamed(saved):
            return False
        return agree(saved, result) and not adds_to(saved, result)

    def only_phone(self, entry: int, phone: str) -> bool:
        """Whether every other player's report came from this same phone."""
        return {claim.phone for claim in self.claims_beside(entry)} == {phone} != {""}

    def needs_another_phone(self, entry: int, phone: str) -> bool:
        """Whether the event's rule stops this phone, or an unknown one, from confirming."""
        required = self.detail.match.round.stage.event.second_phone
        return required and (not phone or self.only_phone(entry, phone))


def reported_game(detail: MatchDetail, number: int) -> ReportedGame:
    return _with_reports(detail, number, _open_at(detail.match))


def reported_games_at(detail: MatchDetail) -> list[ReportedGame]:
    """Each game of the match that has a result or needs one."""
    reports = _open_at(detail.match)
    numbers = sorted({*range(1, detail.due + 1), *detail.saved})
    return [case for number in numbers if (case := _with_reports(detail, number, reports)).counts]


def open_reports(event: Event) -> list[ReportedGame]:
    """The event's games with an open report: disputes first, then the longest waiting."""
    if not Report.objects.filter(match__round__stage__event=event).exists():
        return []  # the full query is slow to build
    standing = _open().filter(match__round__stage__event=event)
    reports = defaultdict(list)
    for report in standing:
        reports[report.match_id].append(report)
    cases = [
        _with_reports(detail, number, reports[detail.match.pk])
        for detail in details_by_id(event, list(reports))
        for number in {report.number for report in reports[detail.match.pk]}
    ]
    waiting = [case for case in cases if case.claims]
    return sorted(waiting, key=lambda case: (not case.disputed, case.claims[0].id))


@cached(UNFILTERED, worded=False)
def disputed_games(event: Event) -> list[tuple[int, int]]:
    """The ids of each one's round and match."""
    matches = (case.detail.match for case in open_reports(event) if case.disputed)
    return [(match.round_id, match.pk) for match in matches]


def reported_games_in(details: Iterable[MatchDetail]) -> dict[tuple[int, int], ReportedGame]:
    """The games of these matches that have an open report, by match id and game number."""
    by_id = {detail.match.pk: detail for detail in details}
    reports = defaultdict(list)
    for report in _open().filter(match__in=list(by_id)):
        reports[report.match_id, report.number].append(report)
    return {key: _with_reports(by_id[key[0]], key[1], found) for key, found in reports.items()}


def version_in(report: Report) -> EnteredResult | None:
    sent = report.result
    return replace(EnteredResult.from_json(sent), winner=sent.get("winner")) if sent else None


def _open_at(match: Match) -> list[Report]:
    """Every save calls this and most matches have no reports, so try a cheap query first."""
    return list(_open().filter(match=match)) if match.reports.exists() else []


def _open() -> QuerySet[Report]:
    """Undismissed reports on a game's current revision, or with a record that the game lacks."""
    game = Game.objects.filter(match=OuterRef("match"), number=OuterRef("number")).order_by()
    current = Q(revision=Coalesce(Subquery(game.values("revision")), 0))
    # Version 1.0 stored no `saved_at`. In its games, saving a result closed every report.
    unrecorded = game.filter(record="", saved_at__isnull=False)
    lacking = Q(Exists(unrecorded), result__record__regex=r"\S")
    return Report.objects.filter(current | lacking, set_aside=False)


def _with_reports(detail: MatchDetail, number: int, reports: Iterable[Report]) -> ReportedGame:
    bare = ReportedGame(detail, number, [])
    lineup = bare.lineup if bare.counts else []
    claims = []
    for report in reports:
        if report.number != number or report.lineup != lineup or report.entry_id not in lineup:
            continue
        result = version_in(report)
        # Saving a result closes earlier reports, except those that contain a record.
        if report.revision == bare.revision or (result and result.record):
            claims.append(Claim(report.pk, report.entry_id, result, detail, report.phone))
    return ReportedGame(detail, number, claims)


def _unnamed(result: EnteredResult) -> str:
    return rename_players(result.record, dict.fromkeys(range(len(result.record_seats)), "?"))


def _lines(detail: MatchDetail, result: EnteredResult) -> list[Line]:
    """Each score beside its player's name, so that nobody confirms them the wrong way round."""
    game = detail.match.round.stage.event.engine
    lines = []
    for seat, place in enumerate(result.places or ()):
        if place is None:
            continue
        score = result.scores[seat] if result.scores else None
        more = []
        for extra in game.extras:
            if extra.key in result.extras and result.extras[extra.key][seat] is not None:
                more.append(f"{_(extra.label)} {result.extras[extra.key][seat]}")
        shown = _("place %(place)d") % {"place": place} if score is None else plain(score)
        lines.append(Line(detail.names[seat], shown, ", ".join(more)))
    return lines
