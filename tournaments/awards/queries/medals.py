"""Each event's medals: the stored awards, or else those that the current standings give."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from django.utils.translation import get_language

from tournaments.awards.queries.groups import member_ids
from tournaments.awards.queries.outcomes import A_WEEK, State, outcome_of, state_of
from tournaments.core.cache import Audience, cached, version_of
from tournaments.core.entrants import person_label, team_labels
from tournaments.models import Event, Member, Olympiad, Seat
from tournaments.models.awards import MEDALS, Group
from tournaments.models.people import NAMED
from tournaments.results.queries.stage_results import current_stage
from tournaments.rules.countries import country_key, proper_name
from tournaments.rules.medals import Medal, medals
from tournaments.rules.short_names import Named

Memberships = dict[int, list[int]]  # participants by group
PLACES = {medal.value: place for place, medal in enumerate(Medal, 1)}


class Won(NamedTuple):
    group: int  # 0 for the overall medals
    medal: str
    entry: int
    members: tuple[int, ...]


class Holder(NamedTuple):
    name: str
    country: str


class Winner(NamedTuple):
    entry: int
    medal: str
    team: str
    members: list[tuple[int, Holder]]

    @property
    def place(self) -> int:
        return PLACES[self.medal]

    @property
    def label(self) -> str:
        return str(MEDALS[self.medal])

    @property
    def people(self) -> str:
        return " & ".join(holder.name for _participant, holder in self.members)

    @property
    def name(self) -> str:
        return self.team or self.people

    @property
    def countries(self) -> str:
        typed = [holder.country for _participant, holder in self.members if holder.country]
        return ", ".join({country_key(text): text for text in typed}.values())


class Podium(NamedTuple):
    group: Group | None  # None: the overall medals
    winners: list[Winner]  # gold first

    @property
    def sharing(self) -> list[int]:
        """The entries whose medal is shared."""
        count = Counter(winner.medal for winner in self.winners)
        return [winner.entry for winner in self.winners if count[winner.medal] > 1]


class EventMedals(NamedTuple):
    event: Event
    state: State
    podiums: list[Podium]


class Medallist(NamedTuple):
    event: Event
    group: str  # its name; empty for the overall medals
    medal: str
    entry: int
    participant: int
    name: str
    country: str  # as the table by country names it


def medal_list(olympiad: Olympiad, short: bool = False) -> list[Medallist]:
    """Returns a row for each person and medal, leaving out events that are under way."""
    named = partial(proper_name, joins_uk=olympiad.joins_uk, language=get_language())
    return [
        Medallist(
            event,
            group.name if group else "",
            winner.medal,
            winner.entry,
            who,
            name,
            named(country),
        )
        for event, state, podiums in medals_of(olympiad, short=short)
        if state != State.RUNNING
        for group, winners in podiums
        for winner in winners
        for who, (name, country) in winner.members
    ]


def medals_of(
    olympiad: Olympiad,
    events: Sequence[Event] | None = None,
    short: bool = False,
    top: int | None = None,
) -> list[EventMedals]:
    """Returns the medals of `events` (by default, all), with people's current names."""
    events = list(olympiad.events.all()) if events is None else events
    groups = {group.pk: group for group in olympiad.groups.all()}
    members = _memberships(groups.values())
    audience = Audience(short, top=None)  # `top` is applied below
    found = [_won(audience, event, None if event.awarded_at else members) for event in events]
    people = holders(olympiad, {who for won in found for w, _ in won for who in w.members}, short)
    shown = []
    for event, won in zip(events, found, strict=True):
        winners = defaultdict(list)
        for one, team in won:
            if top is None or PLACES[one.medal] <= top:
                named = [(who, people[who]) for who in one.members if who in people]
                winners[one.group].append(Winner(one.entry, one.medal, team, named))
        podiums = [Podium(groups.get(pk), winners[pk]) for pk in (0, *groups) if pk in winners]
        shown.append(EventMedals(event, state_of(event), podiums))
    return shown


def _memberships(groups: Iterable[Group]) -> Memberships:
    return {group.pk: member_ids(group) for group in groups if group.has_medals}


def medals_now(event: Event, groups: Memberships | None = None) -> list[Won]:
    """Returns the medals by the current standings. A team is in a group if all its members are."""
    groups = _memberships(event.olympiad.groups.all()) if groups is None else groups
    order, members = outcome_of(event)
    fields: dict[int, set[int] | None] = {0: None}
    for group, people in groups.items():
        belongs = set(people).issuperset
        fields[group] = {entry for entry, team in members.items() if belongs(team)}
    podiums = {group: medals(order, among) for group, among in fields.items()}
    golds = [entry for entry, medal in podiums[0].items() if medal == Medal.GOLD]
    if len(golds) > 1 and _all_forfeited_the_final(event, golds):
        podiums[0] |= dict.fromkeys(golds, Medal.SILVER)
    return [
        Won(group, medal.value, entry, tuple(members.get(entry, ())))
        for group, podium in podiums.items()
        for entry, medal in podium.items()
    ]


def _all_forfeited_the_final(event: Event, leaders: list[int]) -> bool:
    """Finalists who all forfeit still rank first, but none of them has won."""
    stage = current_stage(event)
    if not stage.format_rules.ends_in_final:
        return False
    seats = Seat.objects.filter(round__stage=stage, round__published=True, entry__in=leaders)
    # Each one's own last seat, since a plate can go on after the final.
    absent = dict(seats.order_by("round__number").values_list("entry_id", "absent"))
    return all(map(absent.get, leaders))


def medals_awarded(event: Event) -> list[Won]:
    members = outcome_of(event).members
    rows = event.awards.values_list("group", "medal", "entry")
    return [
        Won(group or 0, medal, entry, tuple(members.get(entry, ()))) for group, medal, entry in rows
    ]


def medals_fingerprint(event: Event) -> str:
    """Returns a hash of the current medals, so that an owner awards only what they were shown."""
    return version_of(medals_now(event))


def groups_have_changed(event: Event) -> bool:
    """Whether an awarded event's medals would differ if they were awarded again."""
    return set(medals_now(event)) != set(medals_awarded(event))


def holders(
    olympiad: Olympiad, only: Iterable[int] | None, short: bool = False
) -> dict[int, Holder]:
    people = olympiad.participants.all()
    people = people if only is None else people.filter(pk__in=only)
    rows = people.values_list("id", "country", *NAMED)
    return {pk: Holder(person_label(Named(*named), short), country) for pk, country, *named in rows}


@cached("argument", A_WEEK, worded=False)
def _won(audience: Audience, event: Event, groups: Memberships | None) -> list[tuple[Won, str]]:
    """Returns each medal with its team's name. Without `groups`, returns the stored awards."""
    won = medals_awarded(event) if groups is None else medals_now(event, groups)
    teams = team_labels(Member.objects.filter(event=event), audience.short_names)
    return [(one, teams.get(one.entry, "")) for one in won]
