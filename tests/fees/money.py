"""Priced olympiads, for the tests of fees."""

from decimal import Decimal
from itertools import count

from tests.support.awards import person
from tests.support.events import make_event
from tournaments.events.services import olympiads
from tournaments.fees.queries.accounts import account_of
from tournaments.fees.queries.prizes import prize_lists_in, prizes_of
from tournaments.fees.services.payments import record_payment
from tournaments.fees.services.prizes import create_prize_list

_keys = count()


def priced_olympiad(owner, **settings):
    usual = {"name": "Winter Games", "currency": "GBP", "time_zone": "Europe/London"}
    return olympiads.create_olympiad(owner, **usual | settings)


def priced_event(olympiad, fee, players, name="Open", **settings):
    return make_event(
        olympiad.organiser, players, olympiad, name=name, fee=Decimal(fee), **settings
    )


def pay(olympiad, name, amount, method="cash", actor=None, **more):
    who, key = person(olympiad, name), f"key {next(_keys)}"
    actor = actor or olympiad.organiser
    return record_payment(actor, who, Decimal(amount), method, key, **more).payment


def books(olympiad, name):
    """(charged, paid, owed)"""
    account = account_of(person(olympiad, name))
    return account.charged, account.paid, account.owed


def offer(event, *amounts, **settings):
    return create_prize_list(
        event.olympiad.organiser, event, list(map(Decimal, amounts)), **settings
    )


def shares(prize_list):
    [found] = prizes_of(prize_lists_in(prize_list.event.olympiad).filter(pk=prize_list.pk))
    return found.shares


def won(prize_list):
    return {str(share.participant): float(share.won) for share in shares(prize_list)}


def due(prize_list):
    return {str(share.participant): float(share.due) for share in shares(prize_list) if share.due}
