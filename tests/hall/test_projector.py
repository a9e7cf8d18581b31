"""What the projector is sent."""

import pytest
from django.urls import reverse
from django.utils import timezone

from tests.support.events import make_event, play, seat
from tournaments.models import Olympiad

NAMES = ["Zoë Øster", "Émile Okafor", "Fay Adams", "Di Nielsen", "Al Wu"]


def poll(client, name, pk, seen="nothing"):
    return client.get(reverse(name, args=[pk]), headers={"X-Seen": seen})


def test_it_is_the_public_view_even_on_the_organisers_laptop(web, owner):
    event = make_event(owner, NAMES, format="swiss")
    Olympiad.objects.update(short_names=True, public_top=1)
    play(seat(event, NAMES[:2], NAMES[2:4], byes=[(event.entries.last().pk, "zero")])[0], 0, 1)
    (shown,) = poll(web, "projector", event.pk).json()["events"]
    assert [(row["name"], row["table"] or row["note"]) for row in shown["seatings"]] == [
        ("Al W.", "Bye"),
        ("Di N.", 2),
        ("Émile O.", 1),
        ("Fay A.", 2),
        ("Zoë Ø.", 1),
    ]
    assert [(row["name"], row["shown"]) for row in shown["standings"]] == [("Émile O.", "1")]


def test_a_draft_is_never_projected(web, owner):
    event = make_event(owner)
    seat(event, publish=False)
    (shown,) = poll(web, "projector", event.pk).json()["events"]
    assert (shown["round"], shown["seatings"], shown["standings"]) == ("", [], [])


@pytest.mark.parametrize("awarded", ["", "ABCD", "AC"])
def test_an_olympiad_shows_what_is_in_play_and_the_last_three_to_finish(
    client, owner, django_assert_num_queries, awarded
):
    playing = make_event(owner, name="Playing")
    olympiad = playing.olympiad
    match = seat(playing)[0]
    make_event(owner, 2, olympiad, name="Later")
    for name in "ABCD":
        play(seat(make_event(owner, 2, olympiad, name=name))[0], 1, 0)
    olympiad.events.filter(name__in=list(awarded)).update(awarded_at=timezone.now())
    first = poll(client, "olympiad-projector", olympiad.pk).json()
    assert [shown["name"] for shown in first["events"]] == ["Playing", "B", "C", "D"]
    assert first["events"][1]["standings_title"] == "Final standings"
    with django_assert_num_queries(4):
        poll(client, "olympiad-projector", olympiad.pk)
    assert poll(client, "olympiad-projector", olympiad.pk, first["seen"]).status_code == 204
    play(match, 1, 0)
    assert poll(client, "olympiad-projector", olympiad.pk, first["seen"]).status_code == 200
