"""The state of self-registration: places taken, and the waiting list."""

from typing import NamedTuple

from django.db.models import Case, Count, Exists, OuterRef, Q, QuerySet, When

from tournaments.models import Entry, Event, Olympiad, Round
from tournaments.models.schedule import Registration, SignUp


class Places(NamedTuple):
    registration: Registration
    taken: int
    waiting: int
    started: bool

    @property
    def event(self) -> Event:
        return self.registration.event

    @property
    def too_late(self) -> bool:
        return bool(self.started or self.event.elsewhere or self.event.awarded_at)

    @property
    def open(self) -> bool:
        return self.registration.open and not self.too_late

    @property
    def free(self) -> int | None:
        cap = self.registration.cap
        return None if cap is None else max(cap - self.taken, 0)

    @property
    def must_wait(self) -> bool:
        """True if a newcomer must wait. Free places go to those who are already waiting."""
        return self.free == 0 or self.waiting > 0

    @property
    def to_promote(self) -> int:
        """How many of those who are waiting could be given a place before the event starts."""
        if self.too_late:
            return 0
        return self.waiting if self.free is None else min(self.waiting, self.free)


def places_in(event: Event) -> Places:
    return _places(Event.objects.filter(pk=event.pk))[0]


def places_by_event(olympiad: Olympiad) -> dict[int, Places]:
    return {one.event.pk: one for one in _places(olympiad.events.all())}


def open_in(olympiad: Olympiad) -> list[Places]:
    return [one for one in _places(olympiad.events.filter(registration__open=True)) if one.open]


def waiting_list(event: Event) -> QuerySet[Entry]:
    return event.entries.filter(status=Entry.Status.WAITING).order_by("id")


def registered(event: Event) -> QuerySet[Entry]:
    """Returns the waiting list in order, then the others who registered themselves."""
    waiting = Q(status=Entry.Status.WAITING)
    entries = event.entries.filter(waiting | Q(sign_up__isnull=False))
    entries = entries.select_related("sign_up__booking")
    return entries.order_by(Case(When(waiting, then=0), default=1), "id")


def to_review_in(olympiad: Olympiad) -> QuerySet[SignUp]:
    """Returns one sign-up for each decision: those of one booking are decided together."""
    waiting = SignUp.objects.filter(entry__event__olympiad=olympiad, entry__event__awarded_at=None)
    waiting = waiting.exclude(review="")
    earlier = waiting.filter(booking=OuterRef("booking"), pk__lt=OuterRef("pk"))
    return waiting.exclude(Exists(earlier)).order_by("entry")


def place_in_queue(entry: Entry) -> int | None:
    if entry.status != Entry.Status.WAITING:
        return None
    return waiting_list(entry.event).filter(pk__lte=entry.pk).count()


def _places(events: QuerySet[Event]) -> list[Places]:
    counted = events.select_related("registration").annotate(
        taken=Count("entries", filter=Q(entries__status=Entry.Status.PLAYING)),
        waiting=Count("entries", filter=Q(entries__status=Entry.Status.WAITING)),
        started=Exists(Round.objects.filter(stage__event=OuterRef("pk"))),
    )
    places = []
    for event in counted.order_by("id"):
        registration = getattr(event, "registration", None) or Registration(event=event)
        places.append(Places(registration, event.taken, event.waiting, event.started))
    return places
