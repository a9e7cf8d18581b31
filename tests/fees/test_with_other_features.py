"""Money when people are merged, anonymised or removed, and when things are deleted or archived."""

from decimal import Decimal

import pytest

from tests.fees.money import books, due, offer, pay, priced_event, priced_olympiad, won
from tests.support.awards import juniors, person, picked_group, ranked_event, set_birth_dates
from tests.support.events import api_as, appoint
from tests.support.pages import text
from tournaments.awards.services import groups
from tournaments.awards.services.awards import award_event
from tournaments.core.errors import Refused
from tournaments.core.log import log_lines
from tournaments.events.services import events, olympiads
from tournaments.fees.queries.accounts import account_of
from tournaments.fees.queries.spreadsheets import SHEETS
from tournaments.fees.services import extras, prizes
from tournaments.fees.services.payments import record_payment
from tournaments.fees.services.prices import change_prices
from tournaments.files.archive.importing import import_archive
from tournaments.files.archive.packing import archive_of
from tournaments.models import Olympiad, User
from tournaments.models.front_desk import Booking
from tournaments.people.services import custom_fields, people
from tournaments.people.services.anonymising import anonymise
from tournaments.people.services.merging import merge_people
from tournaments.registration import services as registration


@pytest.fixture
def olympiad(owner):
    return priced_olympiad(owner)


def pay_prize(prize_list, name, amount):
    olympiad = prize_list.event.olympiad
    who = person(olympiad, name).pk
    prizes.pay_prize(olympiad.organiser, prize_list, who, Decimal(amount), "cash")


def test_a_merge_keeps_every_line_and_key(web, owner):
    olympiad = priced_olympiad(owner, fee_cap=Decimal(15))
    priced_event(olympiad, 10, ["Ada King"])
    prize_list = offer(ranked_event(olympiad, ["Ada Byron", "Ben"], "Go", fee=Decimal(10)), 50)
    pay_prize(prize_list, "Ada Byron", 50)
    kept, gone = person(olympiad, "Ada King"), person(olympiad, "Ada Byron")
    extras.buy(owner, gone, extras.create_extra(owner, olympiad, name="Pen", price=2).pk)
    for who, amount in ((kept, 10), (gone, 12)):
        record_payment(owner, who, Decimal(amount), "cash", "the same key")
    page = text(web.get(f"/people/{kept.pk}/merge/?other={gone.pk}"))
    assert "Charged £12.00 Paid £12.00 Prize money paid £50.00" in page
    assert "Their accounts become one, with £22.00 paid" in page
    merge_people(owner, kept, gone)
    assert not record_payment(owner, kept, Decimal(12), "cash", "the same key").new
    assert books(olympiad, "Ada King") == (17, 22, -5)
    assert (won(prize_list), due(prize_list)) == ({"Ada King": 50}, {})


def test_a_merge_shows_no_money_of_an_olympiad_that_is_not_yours(client, owner, olympiad):
    priced_event(olympiad, 10, ["Ada King"])
    pay(olympiad, "Ada King", 7)
    club = priced_olympiad(owner, name="Club")
    priced_event(club, 0, ["Ada King", "Ada Byron"])
    client.force_login(appoint(club, "owner"), "django.contrib.auth.backends.ModelBackend")
    one, other = person(club, "Ada King"), person(club, "Ada Byron")
    page = text(client.get(f"/people/{one.pk}/merge/?other={other.pk}"))
    assert "Are these the same person?" in page
    assert "£" not in page


def test_anonymising_keeps_concessions_everywhere_and_removes_what_was_typed(owner, olympiad):
    club = priced_olympiad(owner, name="Club")
    for one in (olympiad, club):
        priced_event(one, 10, ["Ada King", "Ben"], concession_fee=Decimal(4))
    set_birth_dates(**{"Ada King": "2015-01-01"})
    ada, at_club = person(olympiad, "Ada King"), person(club, "Ada King")
    school = custom_fields.create_field(owner, club, name="School", kind="text")
    people.change_person(owner, at_club, at_club.revision, custom={"School": "Hill"})
    pupils = groups.create_group(owner, club, name="Pupils", field=school, field_values=["Hill"])
    for group in (juniors(olympiad), pupils):
        change_prices(owner, group.olympiad, {f"concession_{group.pk}": True}, {})
    booking = ada.bookings.create(olympiad=olympiad, name="Ada King", contact="mum@example.org")
    pen = extras.create_extra(owner, olympiad, name="Pen", price=2)
    ada.purchases.create(extra=pen, price=2, booking=booking)
    pay(olympiad, "Ada King", 5, note="From Mrs Byron")
    pay(olympiad, "Ben", 1, note="Brother of Ada King, mum@example.org")
    anonymise(owner, ada)
    at_club.refresh_from_db()
    assert (account_of(ada).charged, account_of(ada).paid, account_of(at_club).charged) == (6, 5, 4)
    own, brothers = olympiad.payments.values_list("note", flat=True)
    assert own == ""
    assert brothers.startswith("Brother of Anonymous (1)")
    assert "mum@" not in brothers
    assert not Booking.objects.exists()
    assert not any("Ada" in line.text for line in log_lines(olympiad.changes.all()))


def test_anonymising_moves_no_prize_of_a_group(owner, olympiad):
    event = ranked_event(olympiad, ["Ada", "Ben", "Cy"])
    set_birth_dates(Ada="1970-01-01", Ben="2015-01-01", Cy="2015-01-01")
    girls = picked_group(olympiad, "Ada", "Cy", max_age=17, age_on=juniors(olympiad).age_on)
    lists = [offer(event, 20, group=group.pk) for group in (olympiad.groups.first(), girls)]
    pay_prize(lists[0], "Ben", 20)
    for name in ("Ada", "Ben", "Cy"):
        anonymise(owner, person(olympiad, name))
    assert [won(one) for one in lists] == [{"Anonymous (2)": 20}, {"Anonymous (3)": 20}]
    assert due(lists[0]) == {}


def test_a_medallist_who_was_anonymised_wins_the_prize_that_their_group_gets_later(owner, olympiad):
    event, group = ranked_event(olympiad, ["Ada", "Ben"]), juniors(olympiad)
    set_birth_dates(Ada="2015-01-01", Ben="2015-01-01")
    award_event(owner, event)
    anonymise(owner, person(olympiad, "Ada"))
    assert won(offer(event, 20, group=group.pk)) == {"Anonymous (1)": 20}


def test_someone_who_has_paid_outlives_their_registration(owner, olympiad):
    event = priced_event(olympiad, 10, [])
    registration.set_registration(owner, event, 1, open=True)
    made = [
        registration.register(owner, event, registration.Applicant(n))[0] for n in ("Ada", "Ben")
    ]
    pay(olympiad, "Ada", 10)
    registration.remove_registrations(owner, event, [entry.pk for entry in made])
    assert list(map(str, olympiad.participants.all())) == ["Ada"]
    assert books(olympiad, "Ada") == (0, 10, -10)
    pay(olympiad, "Ada", -10)
    with pytest.raises(Refused, match="Money has been recorded for this person"):
        people.remove_person(owner, person(olympiad, "Ada"))


def test_nothing_with_ledger_lines_is_deleted_until_the_olympiad_is_settled(api, owner, olympiad):
    event = ranked_event(olympiad, ["Ada", "Ben"])
    paid, offered = picked_group(olympiad, "Ada"), picked_group(olympiad, "Ben", name="Men")
    prize_list = offer(event, 20, group=paid.pk)
    offer(event, 20, group=offered.pk)
    pay_prize(prize_list, "Ada", 20)
    pay(olympiad, "Ada", 10)
    pen = extras.create_extra(owner, olympiad, name="Pen", price=2)
    extras.buy(owner, person(olympiad, "Ben"), pen.pk)

    def refusal(kind, row):
        answer = api.delete(f"/api/v1/{kind}/{row.pk}/")
        assert answer.status_code == 400
        return answer.json()["detail"]

    assert "in the ledger" in refusal("events", event)
    assert "in the ledger" in refusal("groups", paid)
    assert "First remove that from Open" in refusal("groups", offered)
    assert "Ada has paid money" in refusal("olympiads", olympiad)
    pay(olympiad, "Ada", -10)
    assert "Ada has been paid a prize" in refusal("olympiads", olympiad)
    prizes.untick_prize(owner, prize_list, person(olympiad, "Ada").pk, Decimal(20))
    olympiads.delete_olympiad(owner, olympiad)
    assert not Olympiad.objects.exists()


def test_deleting_an_event_that_was_paid_for_leaves_a_refund_due(owner, olympiad):
    event = priced_event(olympiad, 10, ["Ada"])
    offer(event, 50)
    pay(olympiad, "Ada", 10)
    events.delete_event(owner, event)
    assert books(olympiad, "Ada") == (0, 10, -10)


def test_an_archive_has_the_same_books(owner, olympiad):
    event = ranked_event(olympiad, ["Ada", "Ben"], fee=Decimal("10.10"), concession_fee=Decimal(4))
    set_birth_dates(Ben="2015-01-01")
    group = juniors(olympiad)
    change_prices(owner, olympiad, {f"concession_{group.pk}": True, "fee_cap": Decimal(9)}, {})
    pay_prize(offer(event, "20.50", 5, group=group.pk), "Ben", "20.50")
    gift = extras.create_extra(owner, olympiad, name="Donation")
    extras.buy(owner, person(olympiad, "Ada"), gift.pk, price=Decimal("0.30"))
    record_payment(owner, person(olympiad, "Ada"), Decimal("9.30"), "card", "k", "By phone")
    anonymise(owner, person(olympiad, "Ben"))
    heir = User.objects.create_user("heir")
    copy = import_archive(heir, archive_of(owner, olympiad).content)
    for rows in SHEETS.values():
        assert str(list(rows(copy))).replace(" (imported)", "") == str(list(rows(olympiad)))
    path = f"/api/v1/people/{person(copy, 'Ada').pk}/payments/"
    body = {"amount": 9.3, "method": "card", "key": "k", "note": "By phone"}
    assert api_as(heir).post(path, body).status_code == 200
    assert pay(copy, "Ada", 1).number == 2
