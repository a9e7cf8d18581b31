"""Files that are shaped like those of other programs, from the reference cases."""

from datetime import date
from fractions import Fraction

import pytest

from tests.files.sheets import upload
from tests.support.cases import case_file, cases
from tests.support.events import ids, make_event, seat
from tournaments.core.entrants import entrants_of
from tournaments.entries.services import entries, notes
from tournaments.events.services import olympiads
from tournaments.models import Person
from tournaments.people.services import people
from tournaments.results.queries.matches import match_details
from tournaments.rules.countries import same_country
from tournaments.standings.queries.standings import order_of

CASES = 26


def prepared(owner, setup):
    olympiad = olympiads.create_olympiad(owner, name="Games", **setup.get("olympiad", {}))
    for person in setup.get("people", ()):
        people.add_person(owner, olympiad, **person | {"born": date.fromisoformat(person["born"])})
    if others := setup.get("entries_of_another_event"):
        make_event(owner, others, olympiad, name="Other")
    tables, byes = setup.get("rounds", [[]])[0], setup.get("half_point_byes", [])
    names = [*setup.get("entries", ()), *(name for table in tables for name in table), *byes]
    event = make_event(owner, names, olympiad, format="swiss")
    for team in setup.get("teams", ()):
        entries.add_entries(owner, event, [entries.NewEntry("", members=team)])
    for name in byes:
        notes.request_bye(owner, event.entries.get(pk=ids(event)[name]), 1, "half")
    if tables:
        seat(event, *tables)
    return event


def words(name):
    return sorted(name.replace(",", " ").split())


def rows_of(event):
    placings = {one.entry: one for one in order_of(event)}
    for member in event.members.order_by("entry"):
        entry, participant = member.entry, member.participant
        placing, person = placings.get(entry.pk), participant.person
        yield {
            "name": words(person.name),
            "place": placing and placing.rank,
            "position": placing and placing.position,
            "rating": entry.rating,
            "club": participant.club,
            "country": participant.country,
            "born": str(person.born),
            "contact": person.contact,
        }


def has_rows(event, expected):
    found = list(rows_of(event))
    return len(found) == len(expected) and all(
        any(
            row["name"] == words(one["name"])
            and same_country(row["country"], one.get("country", row["country"]))
            and all(row[key] == one[key] for key in one.keys() - {"name", "country"})
            for row in found
        )
        for one in expected
    )


def games_of(event):
    stage = event.stages.get()
    details = match_details(stage, list(stage.rounds.get().matches.all()))
    return [dict(zip(one.names, one.played(1).result.scores, strict=True)) for one in details]


def outcome(key, expected, event, api):
    names = sorted(entrants_of(event).names().values())
    if key == "rows":
        return has_rows(event, expected)
    if key == "games":
        wanted = [zip(g["players"], map(Fraction, g["scores"]), strict=True) for g in expected]
        return games_of(event) == list(map(dict, wanted))
    if key == "medal_table_by_country":
        table = api.get(f"/api/v1/olympiads/{event.olympiad_id}/medals/countries/").json()
        return [{key: row[key] for key in expected[0]} for row in table["results"]] == expected
    found = {
        "names": names,
        "public_names": sorted(entrants_of(event, short=True).names().values()),
        "entries_after": len(names),
        "people_after": Person.objects.count(),
    }[key]
    return found == (sorted(expected) if isinstance(expected, list) else expected)


def test_every_case_is_tried():
    assert len(cases("imports/cases.jsonl")) == CASES


@pytest.mark.parametrize("number", range(CASES))
def test_a_file_gives_what_its_case_expects(number, owner, api, web):
    case = cases("imports/cases.jsonl")[number]
    event, data = prepared(owner, case.get("setup", {})), case_file(f"imports/{case['file']}")
    if case["route"] == "names-box":
        response = web.post(f"/events/{event.pk}/players/", {"names": data.read_text("utf-8")})
    else:
        response = upload(api, f"events/{event.pk}/{case['route']}", data.read_bytes())
    assert response.status_code in (200, 201, 302), response.text
    event.refresh_from_db()
    # Where a refusal would do too, the file is read all the same.
    expected = case["expect"].get("either", [case["expect"]])[0]
    wrong = [key for key, value in expected.items() if not outcome(key, value, event, api)]
    assert not wrong, (case["file"], list(rows_of(event)))
