"""Finding a person by name, and where they sit in each event that they are playing."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from django.db.models import Exists, OuterRef

from tournaments.core.cache import Audience, LRUCache, cache_key, version_of
from tournaments.core.entrants import person_label, team_labels
from tournaments.core.event_lists import programme_order
from tournaments.core.live import Live, version_source
from tournaments.core.permissions import Access
from tournaments.hall.queries.seatings import Place, places_in
from tournaments.models import Entry, Event, Member, Olympiad, Participant, Round
from tournaments.models.people import NAMED
from tournaments.models.schedule import Session
from tournaments.results.queries.latest_results import latest_results
from tournaments.results.queries.rooms import room_name, seated_for
from tournaments.results.queries.stage_results import takes_newcomers
from tournaments.rounds.queries.current_round import RoundsInPlay, rounds_in_play
from tournaments.rules.names import fold
from tournaments.rules.short_names import Named
from tournaments.standings.queries.progress import progress_of


class Found(NamedTuple):
    id: int  # the participant's
    name: str
    club: str
    country: str


class Whereabouts(NamedTuple):
    event: Event
    round: Round | None = None  # None until they are seated
    place: Place | None = None
    over: bool = False  # whether their match is finished
    room: str = ""
    sessions: Sequence[Session] = ()  # from the round's own on
    out: bool = False  # knocked out, or not through to this stage
    late: bool = False  # the round under way was seated without them

    @property
    def playing(self) -> bool:
        place = self.place
        return bool(place and place.match and not (self.over or place.absent))


_name_indexes: LRUCache[list[tuple[str, Found]]] = LRUCache(8)
_whereabouts: LRUCache[dict[int, Whereabouts]] = LRUCache(512)  # by event


def people_named(access: Access, words: str) -> list[Found]:
    """Those whose name or team has all the words. Only what the visitor may see is searched."""
    wanted = fold(words).replace(".", " ").split()
    if not wanted:
        return []
    # Entries and teams can change without the olympiad's version, but not without this one.
    entries = list(access.olympiad.events.values_list("rounds_token", flat=True))
    key = cache_key("name-index", access.audience, access.olympiad, entries, worded=False)
    found = _name_indexes.get_or_compute(key, lambda: _name_index(access))
    for word in wanted:
        found = [(text, person) for text, person in found if word in text]
    return [person for _text, person in found]


def _name_index(access: Access) -> list[tuple[str, Found]]:
    """Each player with the folded text that a search looks in, in that order."""
    members = Member.objects.filter(event__olympiad=access.olympiad)
    teams, labels = defaultdict(list), team_labels(members, access.short_names)
    if labels:
        for pk, entry in members.exclude(entry__team="").values_list("participant", "entry"):
            teams[pk].append(labels.get(entry, ""))
    return sorted((fold(" ".join([one.name, *teams[one.id]])), one) for one in _players(access))


def person_at(access: Access, participant: int) -> list[Found]:
    """That person, if they play in this olympiad."""
    return _players(access, pk=participant)


def _players(access: Access, **only: int) -> list[Found]:
    entered = Exists(Member.objects.filter(participant=OuterRef("pk")))
    people = access.olympiad.participants.filter(entered, **only)
    rows = people.values_list("id", "club", "country", *NAMED)
    return [
        Found(pk, person_label(Named(*named), access.short_names), club, country)
        for pk, club, country, *named in rows
    ]


def whereabouts(participants: Sequence[int], short: bool) -> dict[int, list[Whereabouts]]:
    """Each person's unfinished events: first those with a match to play, and then by time."""
    theirs = Member.objects.filter(participant__in=participants).values("event")
    found: dict[int, list[Whereabouts]] = {participant: [] for participant in participants}
    for event in Event.objects.filter(pk__in=theirs, awarded_at=None):
        everyone = everyone_in(event, short)
        for participant in everyone.keys() & found.keys():
            found[participant].append(everyone[participant])
    for events in found.values():
        events.sort(
            key=lambda at: (at.out, not at.place, at.over, programme_order(at.event, at.sessions))
        )
    return found


def everyone_in(event: Event, short: bool) -> dict[int, Whereabouts]:
    """By participant. It is empty once the event is finished."""
    key = cache_key("whereabouts", Audience(short, top=None), event, worded=False)
    return _whereabouts.get_or_compute(key, partial(_everyone_in, event, short))


def _everyone_in(event: Event, short: bool) -> dict[int, Whereabouts]:
    if (play := rounds_in_play(event)).finished:
        return {}
    playing = event.members.filter(entry__status=Entry.Status.PLAYING)
    entries = dict(playing.values_list("participant", "entry"))
    seated = _seated(event, play, set(entries.values()), short)
    sessions = list(event.sessions.all())
    seated |= _unseated(event, play, set(entries.values()) - seated.keys())
    found = {who: seated[entry] for who, entry in entries.items()}
    scheduled: dict[Round | None, dict] = {}
    for round_ in {at.round for at in found.values()}:
        first = seated_for(round_ or play.current, sessions)
        left = sessions[sessions.index(first) :] if first else sessions
        scheduled[round_] = {"room": room_name(round_, sessions), "sessions": left}
    return {who: at._replace(**scheduled[at.round]) for who, at in found.items()}


def live_seats(olympiad: Olympiad, participant: int, events: list[Whereabouts]) -> Live:
    """The version of one person's "Where do I sit?", which others' results do not change."""
    return Live("seats", participant, version_of(olympiad, participant, seats_shown(events)))


def seats_shown(events: list[Whereabouts]) -> list[tuple]:
    """What a page shows of them, as plain values for its version."""
    return [
        (
            (at.event.pk, at.event.name, at.place, at.over, at.room, at.out, at.late),
            at.round and (at.round.pk, at.round.clock_ends_at),
            [(one.starts_at, one.ends_at, one.room) for one in at.sessions],
        )
        for at in events
    ]


@version_source("seats")
def _seats(ids: Collection[int]) -> Iterator[Live]:
    people = defaultdict(list)
    for pk, olympiad_id in Participant.objects.filter(pk__in=ids).values_list("id", "olympiad"):
        people[olympiad_id].append(pk)
    for olympiad in Olympiad.objects.filter(pk__in=people):
        for pk, events in whereabouts(people[olympiad.pk], olympiad.short_names).items():
            yield live_seats(olympiad, pk, events)


def _seated(
    event: Event, play: RoundsInPlay, entries: set[int], short: bool
) -> dict[int, Whereabouts]:
    """Each entry's next match, or else its place in the current round."""
    found: dict[int, Whereabouts] = {}
    idle = set(entries)
    for round_ in _in_turn(play):
        for place in places_in(event, round_, short) if idle else ():
            playing = place.match in play.unfinished_matches and not place.absent
            if place.entry in idle and (playing or round_ == play.current):
                over = bool(place.match) and not (playing or place.absent)
                found[place.entry] = Whereabouts(event, round_, place, over)
                if playing:
                    idle.remove(place.entry)
    return found


def _unseated(event: Event, play: RoundsInPlay, entries: set[int]) -> dict[int, Whereabouts]:
    if not (play.current and entries):
        return dict.fromkeys(entries, Whereabouts(event))
    stage, progress = play.current.stage, progress_of(event)
    format_, results = stage.format_rules, latest_results(progress.stage)
    out = set() if takes_newcomers(stage, started=True) else entries - set(results.entrants)
    if format_.eliminates and not format_.moves_players and progress.next_stage is None:
        out |= {entry for entry in entries - out if not format_.plays_again(results, entry)}
    late = bool(play.unfinished) and not (format_.eliminates or format_.seats_the_free)
    return {
        entry: Whereabouts(event, out=entry in out, late=late and entry not in out)
        for entry in entries
    }


def _in_turn(play: RoundsInPlay) -> list[Round]:
    """The rounds in play, the current one first.

    An all-play-all can move on while a slow table is still playing, so there the previous round
    comes first until the current round's clock starts.
    """
    now = play.current
    if now is None or now.clock_ends_at or not now.stage.format_rules.has_schedule:
        return play.rounds
    before = now.stage_id, now.number - 1
    return sorted(play.rounds, key=lambda round_: (round_.stage_id, round_.number) != before)
