"""No public page, download, API response, printout or projector page shows a hidden name."""

import json
from itertools import cycle

from tests.support.sample_olympiad import make_sample_olympiad, route_requests
from tournaments.events.services import olympiads
from tournaments.people.services import people

SURNAME, GIVEN = "Quixley", "秘密"
FORMS = [
    "{surname}, {name}",
    "{capitals} {name}",
    "{name} {surname} (Year 5)",
    "{name} van {surname} Jr.",
    "{cjk}{given}",
]


def test_nothing_hidden_is_shown(db, client):
    olympiad, values = make_sample_olympiad()
    host = olympiad.organiser
    olympiads.change_olympiad(host, olympiad, olympiad.revision, short_names=True)
    for n, (one, form) in enumerate(zip(olympiad.participants.all(), cycle(FORMS))):
        parts = {"surname": SURNAME, "capitals": SURNAME.upper(), "given": GIVEN}
        name = form.format(name=f"Kid{'a' * n}", cjk=chr(0x4E10 + n), **parts)
        people.change_person(host, one, one.revision, name=name)
    hidden = [SURNAME.lower(), GIVEN, json.dumps(GIVEN).strip('"'), "year 5"]
    pages = [visit for visit in route_requests(values) if visit.method == "GET"]

    def texts(listed):
        got = {visit.route: client.get(visit.path, {"name": "kid"}) for visit in listed}
        return {route: r.getvalue().decode(errors="replace").lower() for route, r in got.items()}

    shown = texts(pages)
    client.force_login(host, "django.contrib.auth.backends.ModelBackend")
    shown |= texts(
        visit for visit in pages if "/print/" in visit.route or "projector" in visit.route
    )
    assert sum("kid" in text for text in shown.values()) > 25
    assert [(route, w) for route, text in shown.items() for w in hidden if w in text] == []
