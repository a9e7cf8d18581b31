"""A score sheet that is sent after its equipment, options or players have changed."""

import pytest
from django.test import Client
from django.urls import reverse

from tests.support.events import ids, make_event, seat
from tests.support.playing import COLUMN_TILES, SMALL_DECK, STRIP_TILES, one_table, played
from tournaments.hall.services import reports
from tournaments.models import Event, Match, Person
from tournaments.models.base import new_token
from tournaments.models.reports import Report
from tournaments.playing.services import equipment
from tournaments.results.services import results

# c6 beats c1, so 4-2. Once c1 has the higher power, it is 2-4.
DUEL = "duel power c6 c1\ntime"
RAISED = SMALL_DECK.replace("Card 1,bird,wood,1", "Card 1,bird,wood,9")
STOPPED = f'[Tiles "{STRIP_TILES}"]\n\na1 d2 a1-d1:8 time'


def opened(client, url):
    """Opens a score sheet, and returns a function that submits it."""
    began = client.get(url).context["began"]
    return lambda play: client.post(url, {"play": play, "began": began, "revision": 0, "game": "7"})


def at_the_desk(match):
    return reverse("score-sheet", args=[match.pk, 1])


def with_equipment(owner, game, text):
    event, match = one_table(owner, game)
    item = equipment.create_equipment(owner, event, "Ours", text)
    equipment.use_equipment(owner, event, item, 1)
    return event, match, item


def verdict(match):
    game = played(Match.objects.get(pk=match.pk))
    return game.summary, game.check.status


def test_the_score_that_the_desks_sheet_showed_is_saved_and_flagged(owner, web, checked):
    event, match, deck = with_equipment(owner, "angry-birds", SMALL_DECK)
    send = opened(web, at_the_desk(match))
    equipment.change_equipment(owner, event, deck, 1, "Ours", RAISED)
    with checked():
        assert "sent-7" in send(DUEL).cookies
    assert verdict(match) == ("4–2", "flagged")
    assert "The record ends 2–4, but 4–2 was entered" in played(match).check.message


@pytest.mark.parametrize("changed_before_sending", [True, False])
def test_a_phones_score_is_saved_and_flagged(owner, checked, changed_before_sending):
    event, match, deck = with_equipment(owner, "angry-birds", SMALL_DECK)
    send = opened(Client(), reverse("slip-sheet", args=[match.secret, ids(event)["Ada"], 1]))
    steps = [
        lambda: equipment.change_equipment(owner, event, deck, 1, "Ours", RAISED),
        lambda: send(DUEL),
    ]
    for step in steps if changed_before_sending else reversed(steps):
        step()
    with checked():
        reports.confirm_report(match.secret, ids(event)["Ben"], Report.objects.get().pk)
    assert verdict(match) == ("4–2", "flagged")


def test_a_change_that_makes_no_difference_is_not_flagged(owner, web, checked):
    event, match, deck = with_equipment(owner, "angry-birds", SMALL_DECK)
    send = opened(web, at_the_desk(match))
    equipment.change_equipment(owner, event, deck, 1, "Ours", SMALL_DECK.replace("Card 1", "Robin"))
    with checked():
        send(DUEL)
    assert verdict(match) == ("4–2", "verified")


def test_a_deck_that_has_been_deleted(owner, web, checked):
    event, match, deck = with_equipment(owner, "angry-birds", SMALL_DECK)
    send = opened(web, at_the_desk(match))
    equipment.use_equipment(owner, event, None, event.revision)
    equipment.delete_equipment(owner, event, deck)
    with checked():
        send(DUEL)
    assert verdict(match) == ("4–2", "flagged")


def test_a_score_that_the_new_deck_rules_out_keeps_its_places(owner, web, checked):
    event, match = one_table(owner, "angry-birds")
    send = opened(web, at_the_desk(match))
    equipment.use_equipment(
        owner, event, equipment.create_equipment(owner, event, "Ours", SMALL_DECK), 1
    )
    with checked():
        send("duel power B01 B02\nresign 2")  # Ada has more cards than the new deck
    assert verdict(match) == ("places 1, 2, Ben resigned", "flagged")


@pytest.mark.parametrize("options", [{"winner_leads": True}, {"deck_size": 40}])
def test_changed_options(owner, web, checked, options):
    _event, match = one_table(owner, "angry-birds")
    send = opened(web, at_the_desk(match))
    Event.objects.update(options=options)
    with checked():
        send("time")
    assert verdict(match) == ("18–18", "flagged")


def test_a_changed_pasture(owner, web, checked):
    event, match, pasture = with_equipment(owner, "battle-sheep", STRIP_TILES)
    send = opened(web, at_the_desk(match))
    equipment.change_equipment(owner, event, pasture, 1, "Ours", COLUMN_TILES)
    with checked():
        send(STOPPED)
    assert verdict(match) == ("2–1", "flagged")


def test_a_sheet_for_three_waits_until_the_absence_is_undone(owner, web):
    event, match = one_table(owner, "angry-birds", ("Ada", "Ben", "Cy"), format="swiss")
    send = opened(web, at_the_desk(match))
    results.set_absent(owner, match, [ids(event)["Cy"]])
    page = send("time")
    assert "changed who is absent" in page.context["refusal"]
    assert (played(match), "sent-7" in page.cookies) == (None, False)
    results.set_absent(owner, match, [])
    send("time")
    assert played(match).summary == "12–12–12"


def test_a_sheet_is_refused_if_the_players_have_changed(owner, web):
    event = make_event(owner, game="battle-sheep")
    match, other = seat(event, ["Ada", "Ben"], ["Cy", "Di"])
    send = opened(web, at_the_desk(match))
    bens, dis = match.seats.last(), other.seats.last()
    bens.match, dis.match = other, match
    dis.delete()
    bens.save()
    dis.save()
    page = send(STOPPED)
    assert "different players" in page.context["refusal"]
    for began in (page.context["began"], "nonsense"):
        assert web.post(at_the_desk(match), {"play": STOPPED, "began": began}).context["refusal"]
    assert played(match) is None


@pytest.mark.parametrize(
    ("renamed", "new_code", "saved"),
    [(True, False, True), (False, True, True), (True, True, False)],
)
def test_a_sheet_survives_a_rename_but_not_ids_reused_for_new_people(
    owner, web, renamed, new_code, saved
):
    _event, match = one_table(owner)
    send = opened(web, at_the_desk(match))
    if renamed:
        Person.objects.filter(name="Ben").update(name="Eve")
        Event.objects.update(token=new_token())
    if new_code:
        Match.objects.update(secret=new_token())
    send(STOPPED)
    assert bool(played(match)) is saved
