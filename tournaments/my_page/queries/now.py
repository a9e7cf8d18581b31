"""The top of a person's page: what to do now, what is next, and the announcements."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from datetime import date
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.db.models import Q

from tournaments.announcements.queries import among, announcements_of
from tournaments.core.cache import version_of
from tournaments.core.live import Live, version_source
from tournaments.hall.queries.seat_finder import Whereabouts, seats_shown, whereabouts
from tournaments.models import Entry, Match, Member, Olympiad
from tournaments.models.announcements import Announcement
from tournaments.models.people import PersonalLink
from tournaments.my_page.queries.everyones_results import Score
from tournaments.playing.queries.score_sheets import has_sheet
from tournaments.results.queries.matches import MatchDetail, match_detail
from tournaments.results.queries.reports import reported_games_at
from tournaments.rules.points import first_mover
from tournaments.schedule.queries import EXPECTED, today_in


class OwnEntry(NamedTuple):
    id: int
    event_name: str
    status: str
    checked_in: bool


class Situation(NamedTuple):
    """All that the top of the page depends on. It is cheap to load for many people at once."""

    events: list[Whereabouts]
    entries: dict[int, OwnEntry]  # by event, without most of those that are awarded
    match_versions: dict[int, str]
    announcements: list[Announcement]
    today: date


class AtTable(NamedTuple):
    """How a match stands for one of its players."""

    first: str  # who moves first in the next game, if that means anything
    moves_first: bool
    game: int | None  # that game's number, if the match has several
    to_report: int | None  # the first game that nobody has reported, unless one is to be confirmed
    score: Score | None = None
    to_confirm: bool = False
    reported: bool = False
    disputed: bool = False


class Card(NamedTuple):
    at: Whereabouts
    entry: OwnEntry
    table: AtTable | None
    may_check_in: bool

    @property
    def has_sheet(self) -> bool:
        return has_sheet(self.at.event)

    @property
    def call(self) -> str:
        """The phone sounds when this is new: a round has been published, or the table changed."""
        at = self.at
        if not (at.round and at.place) or at.over:
            return ""
        return f"round-{at.round.pk}-{at.place.match}-{at.place.table}-{at.place.seat}"


def situations(olympiad: Olympiad, people: Sequence[int]) -> dict[int, Situation]:
    """By participant."""
    events = whereabouts(people, olympiad.short_names)
    entries: dict[int, dict[int, OwnEntry]] = defaultdict(dict)
    announcements, today = announcements_of(olympiad), today_in(olympiad)
    matter = Q(event__awarded_at=None) | Q(event__in=[one.event_id or 0 for one in announcements])
    members = Member.objects.filter(matter, participant__in=people).order_by("event")
    for who, event, entry, name, status, checked_in in members.values_list(
        "participant", "event", "entry", "event__name", "entry__status", "entry__checked_in"
    ):
        entries[who][event] = OwnEntry(entry, name, status, checked_in)
    seated = {at.place.match or 0 for theirs in events.values() for at in theirs if at.place}
    versions = dict(Match.objects.filter(pk__in=seated).values_list("id", "token"))
    return {
        who: Situation(
            events[who],
            entries[who],
            # An arbiter's change renews the version of all rounds, and not the match's own.
            {
                at.place.match: versions[at.place.match] + at.event.rounds_token
                for at in events[who]
                if at.place and at.place.match is not None and at.place.match in versions
            },
            among(announcements, [e for e, own in entries[who].items() if own.status in EXPECTED]),
            today,
        )
        for who in people
    }


def live_situation(olympiad: Olympiad, link: int, situation: Situation) -> Live:
    """Other tables' results do not change this version."""
    events, entries, matches, announcements, today = situation
    shown = [seats_shown(events), entries, matches, [one.pk for one in announcements], today]
    return Live("person", link, version_of(olympiad, "link", link, shown))


@version_source("person")
def _people(ids: Collection[int]) -> Iterator[Live]:
    links = defaultdict(list)
    rows = PersonalLink.objects.filter(pk__in=ids)
    for link, who, olympiad_id in rows.values_list("id", "participant", "participant__olympiad"):
        links[olympiad_id].append((link, who))
    for olympiad in Olympiad.objects.filter(pk__in=links):
        found = situations(olympiad, [who for _link, who in links[olympiad.pk]])
        for link, who in links[olympiad.pk]:
            yield live_situation(olympiad, link, found[who])


def cards_of(olympiad: Olympiad, situation: Situation) -> list[Card]:
    zone, cards = ZoneInfo(olympiad.time_zone), []
    for at in situation.events:
        entry = situation.entries.get(at.event.pk)
        if entry is None:  # removed between two queries
            continue
        days = [session.starts_at.astimezone(zone).date() for session in at.sessions]
        is_due = not (entry.checked_in or at.playing or at.out) and (
            not days or situation.today in days
        )
        may_check_in = olympiad.players_check_in and is_due
        cards.append(Card(at, entry, _at_table(olympiad, at), may_check_in))
    return cards


def waiting_for(situation: Situation) -> list[str]:
    """The events on whose waiting list they are."""
    return [e.event_name for e in situation.entries.values() if e.status == Entry.Status.WAITING]


def _at_table(olympiad: Olympiad, at: Whereabouts) -> AtTable | None:
    place = at.place
    if not (at.round and place and place.match) or place.absent or place.walkover:
        return None
    if at.round.stage.format_rules.moves_players:
        return None
    matches = Match.objects.filter(pk=place.match)
    untouched = matches.filter(games=None, reports=None, ended=False).exclude(seats__absent=True)
    if untouched.exists():  # as when a round is published, and every phone asks at once
        first = "" if not place.opponents else place.name if place.seat == 1 else place.opponents[0]
        game = 1 if at.round.stage.games_per_match > 1 else None
        return AtTable(first, place.seat == 1, game, to_report=1)
    match = matches.select_related("__".join(Match.path)).first()
    return _under_way(match_detail(match, olympiad.short_names), place.entry) if match else None


def _under_way(detail: MatchDetail, entry: int) -> AtTable:
    games = [game for game in reported_games_at(detail) if entry in game.lineup]
    waiting = [game for game in games if not game.played and not game.disputed]
    present = [player.entrant for player in detail.players if not player.absent]
    first = None
    if detail.next_game and len(present) > 1:
        first = present[first_mover(detail.next_game, len(present))]
    to_confirm = any(game.claims_beside(entry) for game in waiting)
    unreported = (game.number for game in games if game.state == "out" and not to_confirm)
    return AtTable(
        first.name if first else "",
        moves_first=bool(first and first.id == entry),
        game=detail.next_game if detail.due > 1 else None,
        to_report=next(unreported, None),
        score=[(one.entrant.name, one.points) for one in detail.players if detail.started],
        to_confirm=to_confirm,
        reported=any(game.claim_by(entry) for game in waiting),
        disputed=any(game.disputed for game in games),
    )
