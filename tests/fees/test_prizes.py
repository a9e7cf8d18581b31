"""Who wins prize money, and ticking it off."""

from decimal import Decimal
from fractions import Fraction

import pytest

from tests.fees.money import due, offer, priced_event, priced_olympiad, won
from tests.support.awards import one_match_event, person, picked_group, ranked_event
from tests.support.events import api_as, appoint, ids, play, seat
from tests.support.forms import Browser
from tests.support.pages import text, url
from tournaments.awards.services.awards import award_event
from tournaments.core.changes import renew_version
from tournaments.entries.services import attendance
from tournaments.entries.services.entries import NewEntry
from tournaments.rules.prizes import contenders, prizes_won
from tournaments.rules.standings import Row, Standings


@pytest.fixture
def olympiad(owner):
    return priced_olympiad(owner)


def row(entry, rank, position, per_match=None, **more):
    usual = {"played": 1, "wins": 0, "per_match": per_match}
    return Row(entry, rank, Fraction(0), {}, Fraction(position), **usual | more)


def shared(stages, *amounts, by_place=False):
    field = contenders([Standings(rows) for rows in stages])
    return {p.entry: float(p.amount) for p in prizes_won(field, [*map(Decimal, amounts)], by_place)}


def test_those_level_on_points_split_their_prizes_in_pennies_that_add_up():
    swiss = [row("a", 1, 1), row("b", 2, 3), row("c", 3, 3), row("d", 3, 3), row("e", 5, 5)]
    assert shared([swiss], 100, 60, 40) == {"a": 100, "b": 33.34, "c": 33.33, "d": 33.33}
    assert shared([swiss], 100, 60, 40, by_place=True) == {"a": 100, "b": 60, "c": 20, "d": 20}


def test_someone_who_missed_the_cut_is_not_level_with_a_finalist():
    swiss = [row("a", 1, 1), row("b", 2, "2.5"), row("c", 3, "2.5")]
    final = [row("b", 1, 1), row("a", 2, 2)]
    assert shared([swiss, final], 50, 30, 10) == {"b": 50, "a": 30, "c": 10}


def test_after_pools_the_same_average_position_is_not_the_same_score():
    pools = [
        row("a", 1, 2, Fraction(1)),
        row("b", 2, 2, Fraction(1, 2)),
        row("c", 3, 2, Fraction(1)),
    ]
    assert shared([pools], 50, 40, 10) == {"a": 30, "b": 40, "c": 30}


def test_the_disqualified_absent_and_unplaced_win_nothing_but_a_leaver_keeps_their_place():
    rows = [row("left", 1, 1, withdrawn=True), row("absent", 2, 2, played=0), row("b", 3, 3)]
    rows += [row("few games", 4, 4, unplaced=True), row("cheat", 5, 5, disqualified=True)]
    assert shared([rows], 5, 4, 3, 2, 1) == {"left": 5, "b": 4}


def test_the_losers_of_a_knockout_round_share(olympiad):
    event = priced_event(olympiad, 0, 4, format="knockout")
    prizes = offer(event, 100, 50, 25)
    assert won(prizes) == {}
    for match in seat(event, ("Ada", "Di"), ("Ben", "Cy")):
        play(match, 1, 0)
    play(seat(event, ("Ada", "Ben"))[0], 0, 1)
    assert won(prizes) == {"Ben": 100, "Ada": 50, "Cy": 12.5, "Di": 12.5}


def test_an_external_ranking_is_level_by_its_points(owner, olympiad):
    event = ranked_event(olympiad, ["Ada", "Ben", "Cy", "Di"])
    for name, points in {"Ada": 4, "Ben": 4, "Cy": 2, "Di": 1}.items():
        event.entries.filter(pk=ids(event)[name]).update(imported_points=points)
    renew_version(event)
    prizes = offer(event, 60, 30, 10)
    assert won(prizes) == {"Ada": 45, "Ben": 45, "Cy": 10}
    attendance.disqualify(owner, event.entries.get(pk=ids(event)["Ada"]), "A phone")
    assert won(prizes) == {"Ben": 60, "Cy": 30, "Di": 10}


def test_a_team_shares_its_prize_and_is_in_a_group_only_as_a_whole(owner):
    olympiad = priced_olympiad(owner, currency="JPY")
    teams = [
        NewEntry("Owls", members=["Ada", "Ben", "Cy"]),
        NewEntry("Bats", members=["Di", "Eve"]),
    ]
    event = ranked_event(olympiad, teams)
    women = picked_group(olympiad, "Ada", "Di", "Eve")
    assert won(offer(event, 1000)) == {"Ada": 334, "Ben": 333, "Cy": 333}
    assert won(offer(event, 500, 200, group=women.pk)) == {"Di": 250, "Eve": 250}


def test_prizes_are_set_paid_and_unticked_after_the_medals(owner, olympiad):
    event = ranked_event(olympiad, ["Ada", "Ben"])
    award_event(owner, event)
    api, logged = api_as(appoint(olympiad, "reception")), event.changes.count()
    lists = f"/api/v1/events/{event.pk}/prizes/"
    one = f"/api/v1/prizes/{api.post(lists, {'amounts': [50, '20.50']}).json()['id']}/"
    assert api.post(lists, {"amounts": [5]}).status_code == 400
    ada = {"participant": person(olympiad, "Ada").pk, "amount": 50, "method": "card"}
    steps = ["pay", "pay", "untick", "untick", "pay"]
    assert [api.post(f"{one}{s}/", ada).status_code for s in steps] == [200, 409, 200, 409, 200]
    lines = event.prize_lists.get().payouts.values_list("amount", "method")
    assert list(lines) == [(50, "card"), (-50, "card"), (50, "card")]
    assert api.delete(one).status_code == 400
    assert api.patch(one, {"amounts": [60]}).status_code == 409
    [share] = api.patch(one, {"amounts": [60], "revision": 1}).json()["shares"]
    assert (share["name"], share["won"], share["paid"], share["due"]) == ("Ada", 60, 50, 10)
    assert api.get(f"/api/v1/olympiads/{olympiad.pk}/prizes/").json() == api.get(lists).json()
    assert event.changes.count() == logged  # scorers read that log


def test_paying_before_the_standings_are_final_must_be_confirmed(api, web, olympiad):
    event = priced_event(olympiad, 0, 4, format="swiss", rounds_planned=2)
    prizes = offer(event, 30, 10)
    for match in seat(event, ("Ada", "Di"), ("Ben", "Cy")):
        play(match, 1, 0)
    assert "Nothing is waiting to be paid" in text(web.get(url("prizes", olympiad)))
    assert "Not final: under way" in text(web.get(url("event-prizes", event)))
    body = {"participant": person(olympiad, "Ada").pk, "amount": 20, "method": "cash"}
    path = f"/api/v1/prizes/{prizes.pk}/pay/"
    assert list(api.post(path, body).json()["fields"]) == ["early"]
    assert api.post(path, body | {"early": True}).json()["final"] is False
    assert due(prizes) == {"Ben": 20}


def test_a_correction_shows_who_was_overpaid_and_who_is_still_due(olympiad):
    event, match = one_match_event(olympiad, 1, 0)
    desk, to_pay = Browser(appoint(olympiad, "reception")), url("prizes", olympiad)
    desk.send(desk.form(url("event-prizes", event), "/prizes/"), amounts="£1,250\n\n20.50")
    desk.send(desk.form(to_pay, "/pay/"), method="cash")
    for_ben = desk.form(to_pay, "/pay/")
    play(match, 0, 1, revision=1)
    desk.send(for_ben, method="cash")
    page = text(desk.get(to_pay))
    assert "Nothing was recorded: Ben has won £1,250.00, and has not been paid." in page
    assert "Ada · £20.50 Overpaid Was paid £1,250.00, so is overpaid by £1,229.50" in page
    for _person in range(2):
        desk.send(desk.form(to_pay, "/pay/"), method="transfer")
    assert due(event.prize_lists.get()) == {}
    desk.send(desk.form(url("event-prizes", event), "/untick/"))
    assert due(event.prize_lists.get()) == {"Ben": 1250}
