"""Finding a person by name, and where they sit in each event that they are playing."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from tournaments.core.entrants import person_label, team_labels
from tournaments.core.permissions import Access
from tournaments.hall.queries.seatings import Place, places_in
from tournaments.models import Entry, Event, Member, Round
from tournaments.models.people import NAMED
from tournaments.rounds.queries.current_round import RoundsInPlay, rounds_in_play
from tournaments.rules.names import fold
from tournaments.rules.short_names import Named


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


def people_named(access: Access, words: str) -> list[Found]:
    """Those whose name or team has all the words. Only what the visitor may see is searched."""
    wanted = fold(words).replace(".", " ").split()
    if not wanted:
        return []
    members = Member.objects.filter(event__olympiad=access.olympiad)
    teams, labels = defaultdict(list), team_labels(members, access.short_names)
    if labels:
        for pk, entry in members.exclude(entry__team="").values_list("participant", "entry"):
            teams[pk].append(labels.get(entry, ""))
    found = []
    for person in _players(access):
        text = fold(" ".join([person.name, *teams[person.id]]))
        if all(word in text for word in wanted):
            found.append((text, person))
    return [person for _text, person in sorted(found)]


def person_at(access: Access, participant: int) -> list[Found]:
    """That person, if they play in this olympiad."""
    return _players(access, pk=participant)


def _players(access: Access, **only: int) -> list[Found]:
    members = Member.objects.filter(event__olympiad=access.olympiad)
    people = access.olympiad.participants.filter(pk__in=members.values("participant"), **only)
    rows = people.values_list("id", "club", "country", *NAMED)
    return [
        Found(pk, person_label(Named(*named), access.short_names), club, country)
        for pk, club, country, *named in rows
    ]


def whereabouts(participants: Sequence[int], short: bool) -> dict[int, list[Whereabouts]]:
    """Each person's unfinished events. Those in which they have a match to play come first."""
    members = Member.objects.filter(
        participant__in=participants, entry__status=Entry.Status.PLAYING
    )
    entered = defaultdict(list)
    for event_id, participant, entry in members.values_list("event", "participant", "entry"):
        entered[event_id].append((participant, entry))
    found: dict[int, list[Whereabouts]] = {participant: [] for participant in participants}
    for event in Event.objects.filter(pk__in=entered):
        if not (play := rounds_in_play(event)).finished:
            seated = _seated(event, play, {entry for _person, entry in entered[event.pk]}, short)
            for participant, entry in entered[event.pk]:
                found[participant].append(seated.get(entry, Whereabouts(event)))
    for events in found.values():
        events.sort(key=lambda at: (at.place is None, at.over, at.event.pk))
    return found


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
