"""An olympiad with a row in every archive table, and helpers to read and edit an archive."""

import datetime
import json
from decimal import Decimal
from pathlib import Path

from tests.files.sheets import parts_of
from tests.support.events import FIVE_THREE, STOPS_EARLY, ids, make_event, play, scores, seat
from tests.support.pictures import picture
from tournaments.about import services as about
from tournaments.awards.services import awards, groups, titles
from tournaments.entries.services import entries, notes
from tournaments.events.services import olympiads
from tournaments.files.archive.packing import archive_of
from tournaments.files.imports.people import PeopleImporter
from tournaments.files.imports.ranking import EventImporter
from tournaments.files.imports.table import Choices
from tournaments.models import Check, Entry, Olympiad
from tournaments.models.fees import Concession
from tournaments.models.schedule import SignUp
from tournaments.playing.services import equipment
from tournaments.registration import services as registration
from tournaments.results.services import checks, results
from tournaments.rounds.services import poker, repairs
from tournaments.rules.entered_results import EnteredResult
from tournaments.schedule import services as schedule

# Written by the first release. It must always import, so never regenerate it.
VERSION_1 = Path(__file__).with_name("version_1.json").read_bytes()
PEOPLE = b"Name,Born,Contact,Country\nAda,2015-03-25,ada@example.org,Wales\nDi,2014-01-01,,Peru"


def full_olympiad(owner):
    olympiad = olympiads.create_olympiad(owner, name="Winter Games", time_zone="Europe/London")
    PeopleImporter(owner, olympiad).apply(PEOPLE, "", Choices())
    on = datetime.date(2026, 1, 1)
    juniors = groups.create_group(owner, olympiad, name="Juniors", max_age=17, age_on=on)
    picked = groups.create_group(owner, olympiad, name="Guests", hand_picked=True)
    groups.pick(owner, picked, [olympiad.participants.get(person__name="Di").pk])
    _swiss(owner, olympiad)
    cup = _cup(owner, olympiad)
    _sheep(owner, olympiad)
    _poker(owner, olympiad)
    ranking = b"Place,Name,Points,Born\n1,Di,2.5,2014-02-02\n2=,Ada,1\n2=,Zed,1\nDNF,Ben"
    answers = {"2": str(olympiad.participants.get(person__name="Di").person_id)}
    EventImporter(owner, olympiad, "Go", "generic").apply(ranking, "", Choices(), "", answers)
    awards.award_event(owner, cup)
    _front_desk(owner, olympiad, cup)
    title = titles.create_title(
        owner,
        olympiad,
        name="Cups",
        group=juniors.pk,
        events=[cup.pk],
        best=1,
        per_category=1,
        long=0,
    )
    awards.award_title(owner, title)
    return olympiad


def _front_desk(owner, olympiad, cup):
    Olympiad.objects.filter(pk=olympiad.pk).update(currency="GBP", fee_cap=Decimal("12.50"))
    olympiad.events.update(fee=10, concession_fee=Decimal("7.55"))
    olympiad.groups.filter(name="Juniors").update(concession=True)
    olympiad.rooms.create(name="Hall", tables=[1, 2, 3, 7])
    yan = olympiad.participants.get(person__name="Yan")
    booking = yan.bookings.create(
        olympiad=olympiad, key_hash="b" * 64, name="Yan", contact="0123", custom={"Shirt": "M"}
    )
    SignUp.objects.filter(entry__members__participant=yan).update(booking=booking)
    booking.booked.create(event=yan.memberships.first().event, partner="Zed", unpaired=True)
    yan.arrivals.create(day="2026-08-21")
    yan.badges.create(olympiad=olympiad)
    Concession.objects.create(participant=yan, granted=True)
    shirt = olympiad.extras.create(name="T-shirt", price=8)
    yan.purchases.create(extra=shirt, quantity=2, price=8, booking=booking)
    line = {"method": "cash", "recorded_by": owner}
    for number, amount in enumerate((Decimal("20.10"), Decimal("-0.10")), 1):
        yan.payments.create(olympiad=olympiad, number=number, amount=amount, key_hash="k", **line)
    winner = cup.awards.get(medal="gold", group=None).entry.members.get().participant
    prizes = cup.prize_lists.create(amounts=["50.00", "25.50"])
    prizes.payouts.create(participant=winner, amount=50, **line)
    about.change_about(owner, olympiad, olympiad.revision, "In the town hall.", picture())
    olympiad.announcements.create(event=cup, text="Medals at five")
    league = {"kind": "league", "best": None, "place_points": ["3", "1.5"], "attendance": "0.5"}
    olympiad.titles.create(name="Season", **league)
    Olympiad.objects.filter(pk=olympiad.pk).update(noindex=True, players_byes="half")
    olympiad.refresh_from_db()


def _swiss(owner, olympiad):
    """Cy has 1 point, Ada 1 less a penalty of 0.25, and Eve a bye. Round 2 is a stale draft."""
    event = make_event(owner, 6, olympiad, name="Swiss", format="swiss", rounds_planned=3, seed=1)
    entry = {name: Entry.objects.get(pk=pk) for name, pk in ids(event).items()}
    entries.remove_entry(owner, entry["Flo"])
    byes = [(entry["Eve"].pk, "half")]
    first, second = seat(event, ["Ada", "Ben"], ["Cy", "Di"], byes=byes)
    play(first, 1, 2)
    play(first, 2.5, 1, revision=1)
    results.set_absent(owner, second, [entry["Di"].pk])
    notes.penalise(owner, entry["Ada"], Decimal("0.25"), "Late {again}")
    notes.keep_apart(owner, entry["Ben"], entry["Di"].pk)
    seat(event, publish=False)
    notes.request_bye(owner, entry["Ben"], 2, "zero")
    hours = {"start": datetime.time(9), "end": datetime.time(12)}
    schedule.add_session(owner, event, day=datetime.date(2026, 1, 2), room="Hall", **hours)


def _cup(owner, olympiad):
    event = make_event(owner, 3, olympiad, name="Cup", format="knockout", seed=1)
    (semi,) = seat(event)
    play(semi, 3, 1)
    play(seat(event)[0], 3, 1)
    play(semi, 1, 3, revision=1)
    repairs.let_stand(owner, event, "Found too late")
    for check in Check.objects.filter(game__match__round__stage__event=event):
        checks.run_check(check.pk)
    return event


def _poker(owner, olympiad):
    """A table has broken, and the other has an empty seat."""
    event = make_event(owner, 4, olympiad, name="Poker", format="poker", table_size=3)
    for match in seat(event):
        poker.put_out(owner, match.seats.first().entry)


def _sheep(owner, olympiad):
    event = make_event(
        owner, ["Ada"], olympiad, name="Sheep", game="battle-sheep", games_per_match=3
    )
    registration.set_registration(owner, event, None, open=True, cap=9)
    registration.register(owner, event, registration.Applicant("Yan", contact="0123"))
    shirt = event.olympiad.custom_fields.create(name="Shirt", kind="choice", options=["S", "M"])
    groups.create_group(owner, event.olympiad, name="Medium", field=shirt, field_values=["M"])
    sign_up = SignUp.objects.get(entry__event=event)
    sign_up.values.create(field=shirt, text="M")
    shirt.values.create(participant=sign_up.entry.members.get().participant, text="M")
    event.entries.update(checked_in=True)
    equipment.create_equipment(owner, event, "Small", "a1 b1 c1 d1 a2 b2 c2 d2")
    [match] = seat(event, ["Ada", "Yan"])
    results.save_game(owner, match, 1, EnteredResult(record=FIVE_THREE.format("Ada", "Yan")))
    results.save_game(owner, match, 2, scores(5, 3, record=STOPS_EARLY.format("Yan", "Ada")))
    flagged = Check.objects.get(game__match=match, game__number=2)
    checks.run_check(flagged.pk)
    checks.accept_check(owner, flagged, "Both agree")


def document_of(olympiad):
    return json.loads(parts_of(archive_of(olympiad.organiser, olympiad).content)["olympiad.json"])


def put(document, table, field, value, row=0):
    content = document["tables"][table]
    content["rows"][row][content["fields"].index(field)] = value
    return document
