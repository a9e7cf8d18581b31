"""An olympiad's list of people, and what an owner may know of each."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from typing import Any, NamedTuple

from django.db.models import QuerySet

from tournaments.core.cache import UNFILTERED, cached
from tournaments.models import Member, Official, Olympiad, Participant, Role, User
from tournaments.models.people import PRIVATE, Distinct
from tournaments.rules.duplicates import Likeness, Pair, likely_duplicates
from tournaments.rules.names import fold

MOST_SEARCH_WORDS = 8


class Details(NamedTuple):
    born: date | None = None
    contact: str = ""


class Duplicate(NamedTuple):
    likeness: Likeness
    first: int  # participant ids
    second: int


def owned_by(actor: User, olympiad: Olympiad) -> QuerySet[Olympiad]:
    """The olympiads that share this one's people, and that the actor owns."""
    posts = Official.objects.filter(user=actor, role=Role.OWNER)
    return Olympiad.objects.filter(organiser=olympiad.organiser_id, pk__in=posts.values("olympiad"))


def known_to(actor: User, olympiad: Olympiad) -> QuerySet[Participant]:
    """Whom this olympiad's people may be duplicates of."""
    listed = Participant.objects.filter(olympiad__in=owned_by(actor, olympiad))
    return listed.filter(person__anonymised=False)


def search(participants: QuerySet[Participant], text: str = "") -> QuerySet[Participant]:
    """Those with every word in their name, club or country, whatever the case and accents."""
    listed = participants.select_related("person").order_by("person__key", "id")
    words = fold(text[:200]).replace(",", " ").split()[:MOST_SEARCH_WORDS]
    if not words:
        return listed
    # Neither database folds accents by itself, and clubs and countries are few.
    clubs, countries = (
        {value: fold(value) for value in participants.values_list(field, flat=True).distinct()}
        for field in ("club", "country")
    )
    for word in words:
        listed = (
            listed.filter(person__key__contains=word)
            | listed.filter(club__in=[club for club, key in clubs.items() if word in key])
            | listed.filter(country__in=[land for land, key in countries.items() if word in key])
        )
    return listed


def details_for(actor: User, participants: Sequence[Participant]) -> dict[int, Details]:
    """Dates of birth and contacts, by participant, but none given where the actor is no owner."""
    owned = set(
        Official.objects.filter(user=actor, role=Role.OWNER).values_list("olympiad", flat=True)
    )
    everywhere = Participant.objects.filter(person__in={one.person_id for one in participants})
    elsewhere = set(everywhere.exclude(olympiad__in=owned).values_list("person", flat=True))
    details = {}
    for one in participants:
        person = one.person
        theirs = person.organiser_id == actor.pk or person.pk not in elsewhere
        known = [field for field in PRIVATE if theirs or person.given_at.get(field) in owned]
        details[one.pk] = Details(**{field: getattr(person, field) for field in known})
    return details


def editable(participant: Participant, details: Details) -> dict[str, Any]:
    """Every field that an owner edits."""
    return {
        "name": participant.person.name,
        "surname": participant.person.surname,
        "suffix": participant.person.suffix,
        "country": participant.country,
        "club": participant.club,
        **details._asdict(),
    }


def entries_of(participants: Iterable[Participant]) -> defaultdict[int, list[Member]]:
    """Each participant's memberships, with their entries and events."""
    members = Member.objects.filter(participant__in=[one.pk for one in participants])
    entered = defaultdict(list)
    for member in members.select_related("entry", "event").order_by("event_id"):
        entered[member.participant_id].append(member)
    return entered


@cached(UNFILTERED)
def _likely_duplicates(names: dict[int, str]) -> list[Pair]:
    return likely_duplicates(names)


def duplicates_in(actor: User, olympiad: Olympiad) -> list[Duplicate]:
    """Likely duplicates of this olympiad's people, here or in the actor's other olympiads."""
    rows = known_to(actor, olympiad).values_list(
        "person_id", "id", "olympiad_id", "person__key", "person__suffix"
    )
    names, participant, here, told_apart = {}, {}, set(), set()
    for person, pk, where, key, suffix in rows.order_by("id"):
        names[person] = key.removesuffix(fold(f"({suffix})")).strip() if suffix else key
        if person not in here:
            participant[person] = pk
        if where == olympiad.pk:
            here.add(person)
        # A number was added by the site; anything else, by someone who knows them.
        if suffix and not suffix.isdigit():
            told_apart.add(person)
    pairs = _likely_duplicates(names)
    settled = set(
        Distinct.objects.filter(first__organiser=olympiad.organiser_id).values_list(
            "first", "second"
        )
    )
    return [
        Duplicate(likeness, participant[one], participant[other])
        for likeness, one, other in pairs
        if (one in here or other in here)
        and not settled & {(one, other), (other, one)}
        and not (names[one] == names[other] and told_apart & {one, other})
    ]
