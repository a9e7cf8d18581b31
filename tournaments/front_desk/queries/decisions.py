"""Bookings whose partner could not be entered with them."""

from typing import NamedTuple

from django.db.models import QuerySet

from tournaments.core.entrants import entrants_of
from tournaments.models import Member, Olympiad
from tournaments.models.front_desk import BookedEvent
from tournaments.registration.queries import to_review_in


class Unpaired(NamedTuple):
    booked: BookedEvent
    entered_as: str  # empty if they have no entry


def unpaired_in(olympiad: Olympiad) -> QuerySet[BookedEvent]:
    booked = BookedEvent.objects.filter(event__olympiad=olympiad, event__awarded_at=None)
    related = "booking__participant__person", "event"
    return booked.filter(unpaired=True).select_related(*related).order_by("pk")


def described(booked: BookedEvent) -> Unpaired:
    members = Member.objects.filter(event=booked.event, participant=booked.booking.participant_id)
    names = entrants_of(booked.event, members.values_list("entry", flat=True)).names()
    return Unpaired(booked, "".join(names.values()))


def count_decisions(olympiad: Olympiad) -> int:
    return to_review_in(olympiad).count() + unpaired_in(olympiad).count()
