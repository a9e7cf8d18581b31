"""A small olympiad that is open for registration, and its visitors."""

from datetime import datetime, time, timedelta
from decimal import Decimal
from functools import cached_property
from secrets import token_urlsafe
from zoneinfo import ZoneInfo

from rest_framework.test import APIClient

from tests.support.events import api_as, appoint, make_event
from tournaments.core.entrants import entrants_of
from tournaments.events.services.olympiads import create_olympiad
from tournaments.models import Olympiad
from tournaments.registration.services import open_all

# Far from UTC, so that a day taken in the wrong zone is usually another day.
ZONE = ZoneInfo("Pacific/Kiritimati")


class Week:
    """Go (£10) and Chess (£15) overlap today. Pairs (£10) is later, and Hex (£10) tomorrow."""

    def __init__(self, owner):
        self.owner = owner
        self.olympiad = create_olympiad(owner, name="Games week", time_zone=ZONE.key)
        self.set(currency="GBP")
        self.go = self.event("Go", 10, 0, 1)
        self.chess = self.event("Chess", 15, 0, 2)
        self.pairs = self.event("Pairs", 10, 0, 21)
        self.hex = self.event("Hex", 10, 1, 1)
        open_all(owner, self.olympiad, True)
        self.path = f"/olympiads/{self.olympiad.pk}/"

    def set(self, **values):
        Olympiad.objects.filter(pk=self.olympiad.pk).update(**values)
        self.olympiad.refresh_from_db()

    def event(self, name, fee, day, hour, **settings):
        settings = {"format": "swiss", "fee": Decimal(fee), **settings}
        event = make_event(self.owner, 0, self.olympiad, name=name, **settings)
        start = datetime.combine(datetime.now(ZONE) + timedelta(days=day), time(hour), ZONE)
        event.sessions.create(starts_at=start, ends_at=start + timedelta(hours=2))
        return event

    def book(self, name, *events, **more):
        """Each event is a row, or a row and a partner. The response has the booking's `link`."""
        key = more.pop("key", token_urlsafe(16))
        body = {"name": name, "events": choices(events), "key": key, **more}
        response = APIClient().post(f"/api/v1{self.path}book/", body)
        response.link = f"/api/v1{self.path}book/{key}/"
        return response

    def change(self, booked, *events, **more):
        now = read(booked)
        details = {key: now[key] for key in ("name", "club", "born", "contact", "revision")}
        return APIClient().put(booked.link, {**details, "events": choices(events), **more})

    @cached_property
    def receptionist(self):
        return appoint(self.olympiad, "reception")

    @cached_property
    def desk(self):
        return api_as(self.receptionist)

    def get(self, route):
        return self.desk.get(f"/api/v1{self.path}front-desk/{route}/").json()["results"]

    def post(self, route, body=None):
        return self.desk.post(f"/api/v1{self.path}front-desk/{route}/", body)

    def do(self, name, action, /, **body):
        return self.desk.post(f"/api/v1/people/{self.person(name).pk}/front-desk/{action}/", body)

    def person(self, name):
        return self.olympiad.participants.get(person__name=name, person__suffix="")

    def people(self):
        return sorted(map(str, self.olympiad.participants.all()))


def choices(events):
    pairs = (one if isinstance(one, tuple) else (one, "") for one in events)
    return [{"event": event.pk, "partner": partner} for event, partner in pairs]


def read(booked):
    return APIClient().get(booked.link).json()


def cancel(booked):
    return APIClient().delete(booked.link)


def statuses(booked):
    return [line["status"] for line in read(booked)["price"]["events"]]


def names(event, **conditions):
    chosen = event.entries.filter(**conditions).values_list("pk", flat=True)
    return sorted(entrants_of(event, chosen).names().values())
