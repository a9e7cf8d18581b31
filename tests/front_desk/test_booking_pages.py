import html
import re

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tests.front_desk.week import names
from tests.support.pages import text
from tournaments.models.front_desk import Booking
from tournaments.models.schedule import Registration
from tournaments.registration.services import open_all


def hidden(response):
    found = re.findall(r'type="hidden"\s+name="(\w+)"\s+value="([^"]*)"', response.text)
    return {name: html.unescape(value) for name, value in found}


def priced(client, path, name, *events, **more):
    ticks = {f"event_{event.pk}": "on" for event in events}
    return client.post(path, {**hidden(client.get(path)), "name": name, **ticks, **more})


def confirm(client, response, step="confirm"):
    return client.post(response.request["PATH_INFO"], {**hidden(response), "step": step})


def test_a_parent_registers_two_children_on_one_phone(week, client):
    book, links = f"{week.path}book/", []
    for name in ("Mia Khan", "Tom Khan"):
        price = priced(client, book, name, week.go, week.chess, contact="0123 456")
        assert "Go and Chess clash" in text(price)
        assert "Total £25.00" in text(price)
        assert name not in names(week.go)
        links.append(confirm(client, price).url)
        assert "Total £25.00" in text(client.get(links[-1]))
    assert re.search("Mia Khan.*Tom Khan.*Register someone else", text(client.get(book)))
    assert "Khan" not in text(Client().get(book))

    confirm(client, priced(client, f"{links[0]}change/", "Mia Khan", week.hex))
    assert (names(week.go), names(week.hex)) == (["Tom Khan"], ["Mia Khan"])
    client.post(f"{links[0]}forget/")
    client.post(f"{links[1]}cancel/")
    assert "Khan" not in text(client.get(book))
    assert [client.get(link).status_code for link in links] == [200, 404]


def test_going_back_and_sending_it_again_makes_one_booking(week, client):
    week.set(short_names=True)  # where a repeated name is not refused
    book = f"{week.path}book/"
    form = {**hidden(client.get(book)), "name": "Ada", f"event_{week.go.pk}": "on"}
    first, second = client.post(book, form), client.post(book, form)
    assert len({confirm(client, one).url for one in (first, first, second)}) == 1
    assert Booking.objects.count() == 1


def test_an_event_that_fills_or_closes_meanwhile_is_explained(week, client):
    Registration.objects.filter(event=week.go).update(cap=1)
    price = priced(client, f"{week.path}book/", "Ada", week.go, week.hex, club="Leeds")
    week.book("Ben", week.go)
    again = confirm(client, price)
    assert "Go: It has just filled up" in text(again)
    assert "Total £10.00" in text(again)

    Registration.objects.filter(event=week.hex).update(open=False)
    closed = confirm(client, again)
    assert "Hex: Registration for this event is closed" in text(closed)
    form = closed.context["form"]
    assert (form["club"].value(), form[f"event_{week.hex.pk}"].value()) == ("Leeds", True)
    assert week.people() == ["Ben"]

    Registration.objects.update(open=True)
    confirm(client, again)
    assert names(week.go, status="waiting") == names(week.hex) == ["Ada"]


def test_the_form_takes_no_more_queries_for_more_events(week, client):
    def queries():
        with CaptureQueriesContext(connection) as made:
            client.get(f"{week.path}book/")
        return len(made)

    few = queries()
    for number in range(5):
        week.event(f"More {number}", 5, 2, number)
    open_all(week.owner, week.olympiad, True)
    assert queries() == few <= 8
