"""An olympiad's people: search, private details, likely duplicates and short names."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from typing import Any, NamedTuple

from django.db.models import QuerySet

from tournaments.core.cache import UNFILTERED, cached
from tournaments.core.entrants import person_label
from tournaments.core.long_work import batches
from tournaments.models import Member, Official, Olympiad, Participant, Role, User
from tournaments.models.people import NAMED, PRIVATE, Distinct
from tournaments.models.schedule import SignUp
from tournaments.rules.countries import countries_named, country_code
from tournaments.rules.duplicates import Likeness, Pair, likely_duplicates
from tournaments.rules.names import fold
from tournaments.rules.short_names import Named, NameDoubt, doubt_about

MAX_SEARCH_WORDS = 8
BATCH = 2_000


class Details(NamedTuple):
    born: date | None = None
    contact: str = ""


class Duplicate(NamedTuple):
    likeness: Likeness
    first: int  # participant ids
    second: int


def owned_by(actor: User, olympiad: Olympiad) -> QuerySet[Olympiad]:
    """Returns the olympiads of this one's organiser that the actor owns."""
    roles = Official.objects.filter(user=actor, role=Role.OWNER)
    return Olympiad.objects.filter(organiser=olympiad.organiser_id, pk__in=roles.values("olympiad"))


def known_to(actor: User, olympiad: Olympiad) -> QuerySet[Participant]:
    """Returns the participants who may be compared or merged with this olympiad's."""
    listed = Participant.objects.filter(olympiad__in=owned_by(actor, olympiad))
    return listed.filter(person__anonymised=False)


def search(participants: QuerySet[Participant], text: str = "") -> QuerySet[Participant]:
    """Filters by words of a name, club or country, ignoring case and accents."""
    listed = participants.select_related("person").order_by("person__key", "id")
    words = fold(text[:200]).replace(",", " ").split()[:MAX_SEARCH_WORDS]
    if not words:
        return listed
    # Neither database can ignore accents, so clubs and countries (there are few) are matched here.
    clubs = {club: fold(club) for club in participants.values_list("club", flat=True).distinct()}
    typed = participants.values_list("country", "olympiad__joins_uk").distinct()
    countries = [
        (text, fold(text), {country_code(text), country_code(text, joins_uk)})
        for text, joins_uk in typed
    ]
    for word, meant in zip(words, countries_named(words), strict=True):
        matching = [text for text, key, codes in countries if word in key or codes & meant]
        listed = (
            listed.filter(person__key__contains=word)
            | listed.filter(club__in=[club for club, key in clubs.items() if word in key])
            | listed.filter(country__in=matching)
        )
    return listed


def details_for(actor: User, participants: Sequence[Participant]) -> dict[int, Details]:
    """Returns the private details by participant id, blank where the actor may not see them."""
    roles = Official.objects.filter(user=actor, role=Role.OWNER)
    owned = set(roles.values_list("olympiad", flat=True))
    everywhere = Participant.objects.filter(person__in={one.person_id for one in participants})
    in_others = set(everywhere.exclude(olympiad__in=owned).values_list("person", flat=True))
    details = {}
    for one in participants:
        person = one.person
        sees_all = person.organiser_id == actor.pk or person.pk not in in_others
        known = [field for field in PRIVATE if sees_all or person.given_at.get(field) in owned]
        details[one.pk] = Details(**{field: getattr(person, field) for field in known})
    return details


def given_here(participant: Participant, field: str) -> bool:
    """Whether that private detail of theirs was given at this olympiad."""
    return participant.person.given_at.get(field) == participant.olympiad_id


def born_given(participant: Participant) -> date | None:
    """Returns their date of birth if it was given at this olympiad, so reception may read it."""
    return participant.person.born if given_here(participant, "born") else None


def contacts_given(participant: Participant) -> list[str]:
    """Returns the contact details that were given at this olympiad, which reception may read."""
    sign_ups = SignUp.objects.filter(entry__members__participant=participant)
    found = [
        participant.person.contact if given_here(participant, "contact") else "",
        *participant.bookings.order_by("pk").values_list("contact", flat=True),
        *sign_ups.order_by("pk").values_list("contact", flat=True),
    ]
    return list(dict.fromkeys(filter(None, found)))


def private_details(actor: User, participants: QuerySet[Participant]) -> dict[int, Details]:
    """Like `details_for`, for any number of people."""
    found: dict[int, Details] = {}
    for batch in batches(participants.select_related("person"), BATCH):
        found |= details_for(actor, batch)
    return found


def editable(participant: Participant, details: Details) -> dict[str, Any]:
    """Returns the current value of each field that an owner can edit."""
    return {
        "name": participant.person.name,
        "surname": participant.person.surname,
        "suffix": participant.person.suffix,
        "country": participant.country,
        "club": participant.club,
        **details._asdict(),
    }


def entries_of(participants: Iterable[Participant]) -> defaultdict[int, list[Member]]:
    """Returns the memberships by participant id, with their entries and events loaded."""
    members = Member.objects.filter(participant__in=[one.pk for one in participants])
    entered = defaultdict(list)
    for member in members.select_related("entry", "event").order_by("event_id"):
        entered[member.participant_id].append(member)
    return entered


@cached(UNFILTERED)
def _likely_duplicates(names: dict[int, str]) -> list[Pair]:
    return likely_duplicates(names)


def duplicates_in(actor: User, olympiad: Olympiad) -> list[Duplicate]:
    """Returns likely duplicates of this olympiad's people, in any olympiad that the actor owns."""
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
        # The site adds numbers. Any other suffix was typed by someone who knows that they differ.
        if suffix and not suffix.isdigit():
            told_apart.add(person)
    pairs = _likely_duplicates(names)
    distinct = Distinct.objects.filter(first__organiser=olympiad.organiser_id)
    marked_distinct = set(distinct.values_list("first", "second"))
    return [
        Duplicate(likeness, participant[one], participant[other])
        for likeness, one, other in pairs
        if (one in here or other in here)
        and not marked_distinct & {(one, other), (other, one)}
        and not (names[one] == names[other] and told_apart & {one, other})
    ]


class ShortName(NamedTuple):
    id: int  # the participant's
    name: str
    short_name: str
    chosen: bool
    doubt: NameDoubt | None
    club: str
    revision: int


def short_names_of(participants: QuerySet[Participant]) -> list[ShortName]:
    """Returns the short names, the most doubtful first, and otherwise in the order given."""
    listed = []
    for pk, club, revision, anonymised, *named in participants.values_list(
        "id", "club", "revision", "person__anonymised", *NAMED
    ):
        one = Named(*named)
        labels = person_label(one), person_label(one, short=True)
        doubt = None if anonymised else doubt_about(one)
        listed.append(ShortName(pk, *labels, one.chosen, doubt, club, revision))
    return sorted(listed, key=lambda line: line.doubt or len(NameDoubt) + 1)


def count_doubtful(olympiad: Olympiad) -> int:
    return sum(line.doubt is not None for line in short_names_of(olympiad.participants.all()))
