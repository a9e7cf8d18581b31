"""After any entries, payments, merges and anonymising, the books equal a model kept in pennies."""

from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from random import Random

import pytest

from tests.fees.money import priced_event, priced_olympiad
from tests.support.awards import juniors
from tournaments.core.errors import Refused
from tournaments.entries.services import attendance, entries
from tournaments.fees.queries.accounts import accounts_in
from tournaments.fees.queries.balances import income_of
from tournaments.fees.queries.takings import ledger_of
from tournaments.fees.services import extras
from tournaments.fees.services.concessions import set_concession
from tournaments.fees.services.payments import record_payment
from tournaments.fees.services.prices import change_prices
from tournaments.models import Participant
from tournaments.people.services.anonymising import anonymise
from tournaments.people.services.merging import merge_people
from tournaments.people.services.people import add_person

# The full amount, and that with a concession.
FEES = [(1000, 500), (1500, 777), (1001, 1001), (333, 0)]
CAPS = (2300, 1100)
PEN = 199


@dataclass
class Customer:
    junior: bool  # the others have no date of birth
    granted: bool | None = None
    anonymous: bool = False
    playing: dict = field(default_factory=dict)  # by the event's number; False once withdrawn
    pens: int = 0
    paid: int = 0

    def charged(self):
        reduced = self.junior if self.granted is None else self.granted
        fees = sum(FEES[number][reduced] for number, playing in self.playing.items() if playing)
        return min(fees, CAPS[reduced]) + self.pens * PEN


def pounds(pennies):
    return Decimal(pennies) / 100


class Desk:
    """Each step changes both the site and the model."""

    def __init__(self, owner, random):
        self.owner, self.random, self.model = owner, random, {}
        olympiad = priced_olympiad(owner, fee_cap=pounds(CAPS[0]), concession_cap=pounds(CAPS[1]))
        self.olympiad = olympiad
        self.events = [
            priced_event(olympiad, pounds(full), [], f"Event {full}", concession_fee=pounds(less))
            for full, less in FEES
        ]
        change_prices(owner, olympiad, {f"concession_{juniors(olympiad).pk}": True}, {})
        self.pen = extras.create_extra(owner, olympiad, name="Pen", price=pounds(PEN))
        for number, name in enumerate(["Ada", "Ben", "Cy", "Di", "Eve", "Flo"]):
            born = date(2015, 1, 1) if number % 2 else None
            self.model[add_person(owner, olympiad, name, born=born).pk] = Customer(bool(born))

    def enter(self, who, one):
        for number in self.random.sample(range(len(FEES)), 2):
            entries.enter_people(self.owner, self.events[number], [who.pk])
            one.playing.setdefault(number, True)

    def withdraw(self, who, one):
        for number in list(one.playing)[:1]:
            attendance.withdraw(self.owner, who.memberships.get(event=self.events[number]).entry)
            one.playing[number] = False

    def pay(self, who, one):
        pennies, key = self.random.randint(-900, 1500), str(self.random.random())
        if pennies == 0 or one.paid + pennies < 0:
            with pytest.raises(Refused):
                record_payment(self.owner, who, pounds(pennies), "cash", key)
            return
        for _sent in range(2):
            record_payment(self.owner, who, pounds(pennies), "cash", key)
        one.paid += pennies

    def buy(self, who, one):
        extras.buy(self.owner, who, self.pen.pk)
        one.pens += 1

    def decide(self, who, one):
        one.granted = self.random.choice([True, False])
        set_concession(self.owner, who, one.granted)

    def merge(self, who, one):
        others = [pk for pk, other in self.model.items() if pk != who.pk and not other.anonymous]
        if others and not one.anonymous:
            other = self.model.pop(pk := self.random.choice(others))
            merge_people(self.owner, who, Participant.objects.get(pk=pk))
            one.junior |= other.junior
            one.granted = other.granted if one.granted is None else one.granted
            one.pens, one.paid = one.pens + other.pens, one.paid + other.paid
            for number, playing in other.playing.items():
                one.playing[number] = playing or one.playing.get(number, False)

    def anonymise(self, who, one):
        anonymise(self.owner, who)
        one.anonymous = True

    def check(self):
        accounts = accounts_in(self.olympiad)
        expected = {pk: (one.charged(), one.paid) for pk, one in self.model.items()}
        assert {pk: (a.charged * 100, a.paid * 100) for pk, a in accounts.items()} == expected
        charged, paid = map(sum, zip(*expected.values(), strict=True))
        events, sales = income_of(self.olympiad, accounts.values())
        assert sum(one.charged for one in events + sales) * 100 == charged
        assert sum(line.amount for line in ledger_of(self.olympiad)) * 100 == paid


@pytest.mark.parametrize("seed", range(3))
def test_the_books_balance(owner, seed):
    desk = Desk(owner, random := Random(seed))
    steps = [desk.enter, desk.pay] * 12 + [desk.withdraw, desk.buy, desk.decide] * 3
    steps += [desk.merge] * 3 + [desk.anonymise] * 2
    for step in random.sample(steps, len(steps)):
        pk = random.choice(list(desk.model))
        step(Participant.objects.get(pk=pk), desk.model[pk])
        desk.check()
