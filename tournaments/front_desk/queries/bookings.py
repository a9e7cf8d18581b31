"""What a booking's link shows: what was typed, and the price and clashes that follow from it.

Anyone can type a known name, so nothing here depends on what else the site knows of the person.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from enum import StrEnum
from hashlib import sha256
from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.http import Http404

from tournaments.fees.queries.accounts import ZERO, quote
from tournaments.front_desk.queries.programme import Programme
from tournaments.models import Entry, Event, Member, Olympiad, Participant, Penalty, Seat
from tournaments.models.awards import Group
from tournaments.models.fees import Extra
from tournaments.models.front_desk import BookedEvent, Booking
from tournaments.models.schedule import Session, SignUp
from tournaments.rules.fees import Price
from tournaments.rules.names import fold
from tournaments.schedule.queries import Clash

KEY_PATTERN = r"[A-Za-z0-9_-]{20,64}"


class Wish(NamedTuple):
    partner: str = ""
    may_wait: bool = True  # if not, a full event is refused


class Item(NamedTuple):
    quantity: int = 1
    amount: Decimal | None = None  # for an extra without a price


@dataclass(frozen=True)
class Typed:
    """The whole form."""

    name: str
    country: str = ""
    club: str = ""
    born: date | None = None
    contact: str = ""
    custom: Mapping[str, str] = field(default_factory=dict)  # by the field's name
    namesake: bool = False
    events: Mapping[int, Wish] = field(default_factory=dict)
    extras: Mapping[int, Item] = field(default_factory=dict)


class Status(StrEnum):
    ENTERED = "entered"
    WAITING = "waiting"
    LEFT = "left"  # withdrawn or disqualified
    REMOVED = "removed"  # by an official, or by the partner who made the entry


class Held(NamedTuple):
    """A ticked event as it stands now."""

    booked: BookedEvent
    status: Status
    entry: Entry | None = None  # only if this booking made it
    fixed: bool = False  # only the desk can change it
    played: bool = False
    regrouped: bool = False  # an official has added a member or a team name


class Line(NamedTuple):
    event: Event
    sessions: list[Session]
    partner: str
    status: Status
    fixed: bool
    amount: Decimal


class Bought(NamedTuple):
    extra: Extra
    quantity: int
    price: Decimal

    @property
    def amount(self) -> Decimal:
        return self.price * self.quantity


class Summary(NamedTuple):
    lines: list[Line]
    extras: list[Bought]
    clashes: list[Clash]
    concession: bool
    capped: bool

    @property
    def total(self) -> Decimal:
        return sum([one.amount for one in self.lines] + [one.amount for one in self.extras], ZERO)

    @property
    def priced(self) -> bool:
        return bool(self.total) or any(line.event.fee for line in self.lines)

    @property
    def has_partner(self) -> bool:
        return any(line.partner for line in self.lines)

    @property
    def fixed(self) -> bool:
        return any(line.fixed for line in self.lines)


def key_hash(key: str) -> str:
    return sha256(key.encode(errors="replace")).hexdigest()


def booking_for(olympiad: Olympiad, key: str) -> Booking:
    booking = olympiad.bookings.filter(key_hash=key_hash(key)).first()
    if booking is None:
        raise Http404
    return booking


def bookings_for(olympiad: Olympiad, keys: Iterable[str]) -> dict[str, Booking]:
    """Returns them by key, without those that have been cancelled."""
    by_hash = {key_hash(key): key for key in keys}
    found = olympiad.bookings.filter(key_hash__in=by_hash).order_by("pk")
    return {by_hash[booking.key_hash]: booking for booking in found}


def in_play() -> Q:
    """Matches entries that are a part of a round, a ranking or an awarded event."""
    return (
        Q(Exists(Seat.objects.filter(entry=OuterRef("pk"))))
        | Q(Exists(Penalty.objects.filter(entry=OuterRef("pk"))))
        | Q(imported_rank__isnull=False)
        | Q(event__awarded_at__isnull=False)
    )


def entries_of(participant: int) -> QuerySet[Entry]:
    """Their `size` is the number of members."""
    theirs = Member.objects.filter(participant=participant).values("entry")
    return Entry.objects.filter(pk__in=theirs).annotate(size=Count("members"))


def held_by(booking: Booking | None) -> dict[int, Held]:
    """Returns the booking's events by id."""
    if booking is None:
        return {}
    entries = entries_of(booking.participant_id)
    playing = set(entries.filter(in_play()).values_list("pk", flat=True))
    own = set(SignUp.objects.filter(booking=booking).values_list("entry", flat=True))
    by_event, held = {entry.event_id: entry for entry in entries}, {}
    for booked in booking.booked.all():
        entry = by_event.get(booked.event_id)
        if entry is None:
            held[booked.event_id] = Held(booked, Status.REMOVED)
        elif entry.pk in own:
            held[booked.event_id] = _own(booked, entry, entry.pk in playing)
        else:
            held[booked.event_id] = _shared(booked, entry)
    return held


def named_as_partner(participant: Participant) -> bool:
    """Whether they came into the list because someone typed their name as a partner."""
    sign_ups = SignUp.objects.filter(new_partner=True, entry__members__participant=participant)
    return sign_ups.exclude(booking__participant=participant).exists()


def is_newcomer(booking: Booking) -> bool:
    """Whether its person is in the list only because they, or their partner, registered."""
    flags = list(booking.sign_ups.values_list("newcomer", flat=True))
    return all(flags) if flags else named_as_partner(booking.participant)


def brought(booking: Booking | None) -> QuerySet[Participant]:
    """Returns the booking's person if they are a newcomer. Of others a link learns nothing."""
    if booking is None or not is_newcomer(booking):
        return Participant.objects.none()
    return Participant.objects.filter(pk=booking.participant_id)


def is_paid_for(booking: Booking | None) -> bool:
    return brought(booking).filter(payments__isnull=False).exists()


def _own(booked: BookedEvent, entry: Entry, played: bool) -> Held:
    statuses = {Entry.Status.PLAYING: Status.ENTERED, Entry.Status.WAITING: Status.WAITING}
    status = statuses.get(Entry.Status(entry.status), Status.LEFT)
    named = 2 if booked.partner and not booked.unpaired else 1
    regrouped = bool(entry.team) or entry.size > named  # type: ignore[attr-defined]
    fixed = entry.checked_in or played or regrouped or status == Status.LEFT
    return Held(booked, status, entry, fixed, played, regrouped)


def _shared(booked: BookedEvent, entry: Entry) -> Held:
    """Someone else's entry looks as a new one would, unless both of its names were typed."""
    as_typed = booked.partner and not booked.unpaired
    waiting = entry.status == Entry.Status.WAITING if as_typed else booked.waiting
    return Held(booked, Status.WAITING if waiting else Status.ENTERED)


def typed_in(booking: Booking) -> Typed:
    purchases = booking.purchases.select_related("extra")
    return Typed(
        booking.name,
        booking.country,
        booking.club,
        booking.born,
        booking.contact,
        booking.custom,
        events={one.event_id: Wish(one.partner) for one in booking.booked.all()},
        extras={
            one.extra_id: Item(one.quantity, one.price if one.extra.price is None else None)
            for one in purchases
        },
    )


def summary_of(booking: Booking) -> Summary:
    return summary(Programme(booking.olympiad), typed_in(booking), booking, saved=True)


def summary(
    programme: Programme, typed: Typed, booking: Booking | None, saved: bool = False
) -> Summary:
    """`typed` has been checked. Unless it is `saved`, a removed entry that it ticks is new."""
    olympiad, held = programme.olympiad, held_by(booking)
    lines, charged = [], []
    for pk, wish in typed.events.items():
        places, now = programme.places[pk], held.get(pk)
        if now and (saved or now.status != Status.REMOVED):
            status, fixed = now.status, now.fixed
        else:
            status, fixed = Status.WAITING if places.must_wait else Status.ENTERED, False
        lines.append(Line(places.event, programme.sessions[pk], wish.partner, status, fixed, ZERO))
        if status == Status.ENTERED or (now and now.played):
            charged.append(places.event)
    concession = has_concession(olympiad, typed)
    amounts = quote(olympiad, sorted(charged, key=lambda event: event.pk), concession)
    fees = (Price(one.fee, one.concession_fee).to_pay(concession) or ZERO for one in charged)
    lines = [line._replace(amount=amounts.get(line.event.pk, ZERO)) for line in lines]
    expected = [one.event for one in lines if one.status in (Status.ENTERED, Status.WAITING)]
    return Summary(
        sorted(lines, key=lambda line: programme.order(line.event)),
        bought(olympiad, typed, booking),
        programme.clashes(expected),
        concession,
        capped=sum(amounts.values()) < sum(fees),
    )


def extras_offered(olympiad: Olympiad, booking: Booking | None) -> list[Bought]:
    """Returns those on sale or in the booking, with how many it has and the price that it had."""
    held = {one.extra_id: one for one in booking.purchases.all()} if booking else {}
    return [
        Bought(extra, held[extra.pk].quantity, held[extra.pk].price)
        if extra.pk in held
        else Bought(extra, 0, extra.price or ZERO)
        for extra in olympiad.extras.all()
        if extra.on_sale or extra.pk in held
    ]


def bought(olympiad: Olympiad, typed: Typed, booking: Booking | None) -> list[Bought]:
    found = []
    for extra, _quantity, price in extras_offered(olympiad, booking):
        if item := typed.extras.get(extra.pk):
            chosen = item.amount if extra.price is None else None
            found.append(Bought(extra, item.quantity, chosen or price))
    return found


def has_concession(olympiad: Olympiad, typed: Typed) -> bool:
    """A group whose members are picked by hand depends on who they are, so it never counts."""
    groups = olympiad.groups.filter(concession=True, hand_picked=False).select_related("field")
    return any(_is_of_age(one, typed.born) and _has_value(one, typed.custom) for one in groups)


def _is_of_age(group: Group, born: date | None) -> bool:
    day = group.age_on
    if not (group.by_age and day):
        return True
    if born is None:
        return False
    age = day.year - born.year - ((day.month, day.day) < (born.month, born.day))
    too_young = group.min_age is not None and age < group.min_age
    return not too_young and (group.max_age is None or age <= group.max_age)


def _has_value(group: Group, custom: Mapping[str, str]) -> bool:
    if group.field is None:
        return True
    return fold(custom.get(group.field.name, "")) in map(fold, group.field_values)
