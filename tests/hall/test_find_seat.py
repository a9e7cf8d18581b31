"""Where do I sit?"""

import pytest
from django.urls import reverse

from tests.support.events import make_event, play, seat
from tournaments.hall.services import clock
from tournaments.models import Olympiad, Participant

NAMES = ["Zoë Øster", "Ben Okafor", "Ben Adams", "Di Nielsen"]


@pytest.fixture
def event(owner):
    return make_event(owner, NAMES)


def find(client, event, headers=None, **query):
    return client.get(reverse("find-seat", args=[event.olympiad_id]), query, headers=headers)


def found(page):
    return [person.name for person in page.context["listed"]]


def seats(page):
    return [
        (at.event.name, at.place and (at.place.table, at.place.opponents))
        for at in page.context["events"]
    ]


def test_a_name_is_found_whatever_its_case_accents_and_order(client, event):
    for words in ("ZOE", "oster zo", " Zoë\0"):
        assert found(find(client, event, name=words)) == ["Zoë Øster"]
    assert found(find(client, event, name="ben")) == ["Ben Adams", "Ben Okafor"]
    assert "Nobody here" in find(client, event, name="%").text
    assert 'value="ben"' in find(client, event, name="ben").text


def test_searching_reveals_no_hidden_surname(client, event):
    Olympiad.objects.update(short_names=True)
    seat(event, NAMES[:2], NAMES[2:])
    assert found(find(client, event, name="ben oka")) == []
    assert found(find(client, event, name="nielsen")) == []
    assert seats(find(client, event, name="zoe")) == [("Open", (1, ("Ben O.",)))]


def test_it_shows_each_current_event_and_no_draft(client, owner, event):
    over = make_event(owner, NAMES[:2], event.olympiad, name="Over")
    play(seat(over)[0], 1, 0)
    second = make_event(owner, NAMES, event.olympiad, name="Go")
    seat(event, NAMES[:2], NAMES[2:], publish=False)
    seat(second, NAMES[1:3], [NAMES[3], NAMES[0]])
    assert seats(find(client, event, name="zoe")) == [("Go", (2, ("Di Nielsen",))), ("Open", None)]


def test_the_page_updates_after_a_new_round_in_any_event(client, event):
    headers = {"X-Seen": find(client, event, name="zoe").context["page_version"]}
    assert find(client, event, headers, name="zoe").status_code == 204
    seat(event, NAMES[:2], NAMES[2:])
    assert "Against Ben Okafor" in find(client, event, headers, name="zoe").text


def test_a_player_who_has_finished_is_shown_their_next_published_match(client, event):
    first = seat(event, NAMES[:2], NAMES[2:])
    play(first[0], 1, 0)
    assert find(client, event, name="zoe").context["events"][0].over
    following = seat(event, [NAMES[1], NAMES[3]], [NAMES[0], NAMES[2]])[1]
    assert seats(find(client, event, name="zoe")) == [("Open", (following.table, ("Ben Adams",)))]
    assert seats(find(client, event, name="di n")) == [("Open", (2, ("Ben Adams",)))]
    clock.start_clock(event.olympiad.organiser, following.round, 30)
    assert seats(find(client, event, name="di n"))[0][1][1] == ("Ben Okafor",)


def test_nobody_of_another_or_a_private_olympiad_is_shown(client, owner, event):
    make_event(owner, ["Hal Secret"])
    assert found(find(client, event, person=Participant.objects.last().pk)) == []
    Olympiad.objects.update(public=False)
    assert find(client, event, name="zoe").status_code == 404
