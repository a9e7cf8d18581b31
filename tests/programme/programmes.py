"""Importing made-up programmes, and reading back what they made."""

from tests.files.sheets import causes, upload
from tournaments.events.services.olympiads import create_olympiad
from tournaments.models.schedule import Session
from tournaments.schedule.services import local_values

WEEKEND = """Event,Date,Start,End,Room,Format,Players per table,Fee
Hex,2027-08-21,10:15,13:30,Hall,Swiss,2,15
Hex,2027-08-21,14:15,18:00,Hall,Swiss,2,15
Café Games,2027-08-22,19:00,22:30,Bar,Knockout,4,10
"""


def blank_olympiad(owner, name="Summer Games", time_zone="Europe/London"):
    return create_olympiad(owner, name=name, time_zone=time_zone)


def send(api, olympiad, content, **options):
    return upload(api, f"olympiads/{olympiad.pk}/programme", content, **options)


def imported(api, olympiad, content, **options):
    response = send(api, olympiad, content, **options)
    assert response.status_code in (200, 201), response.content
    return response.json()


def refused(api, olympiad, content, **options):
    before = olympiad.changes.count(), timetable(olympiad)
    found = causes(send(api, olympiad, content, **options))
    assert (olympiad.changes.count(), timetable(olympiad)) == before
    return found


def timetable(olympiad):
    """Each session as "Hex 2027-08-21 10:15-13:30 Hall", in local time."""
    lines = []
    for session in Session.objects.filter(event__olympiad=olympiad):
        text = "{day} {start:%H:%M}-{end:%H:%M} {room} {title}".format(**local_values(session))
        lines.append(" ".join([session.event.name, *text.split()]))
    return lines
