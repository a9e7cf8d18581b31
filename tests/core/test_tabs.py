"""An olympiad's tabs appear once there is something in them."""

from datetime import date, time
from decimal import Decimal

from tests.support.events import appoint, make_event
from tournaments.core.permissions import access_to
from tournaments.core.views.navigation import tabs_for
from tournaments.schedule.services import add_session

OPTIONAL = {"About", "Today", "Front desk", "Money"}


def optional_tabs(user, olympiad):
    return {str(tab.label) for tab in tabs_for(access_to(user, olympiad), "")} & OPTIONAL


def test_a_club_sees_no_tab_of_a_large_olympiad(owner):
    first = make_event(owner, 2)
    olympiad, hours = first.olympiad, {"start": time(10), "end": time(12)}
    second, scorer = make_event(owner, 2, olympiad), appoint(olympiad, "scorer")
    for day in (1, 2):
        add_session(owner, first, day=date(2027, 8, day), **hours)
    assert optional_tabs(owner, olympiad) == set()
    assert optional_tabs(appoint(olympiad, "reception"), olympiad) == {"Front desk"}
    add_session(owner, second, day=date(2027, 8, 1), **hours)
    assert optional_tabs(owner, olympiad) == {"Today", "Front desk"}
    make_event(owner, 2, olympiad, fee=Decimal(5))
    assert optional_tabs(owner, olympiad) == {"Today", "Front desk", "Money"}
    assert optional_tabs(scorer, olympiad) == {"Today"}
