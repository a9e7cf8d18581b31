"""Merging two people who are both entered in one event."""

from decimal import Decimal

import pytest

from tests.support.awards import podium, ranked_event
from tests.support.events import ids, make_event, play, seat, table
from tournaments.awards.services import awards
from tournaments.core.errors import Refused
from tournaments.core.log import log_lines
from tournaments.entries.services import attendance, entries, notes
from tournaments.entries.services.entries import NewEntry
from tournaments.events.services import stages
from tournaments.models import ByeRequest, Entry, KeptApart, Penalty, Round, Seat
from tournaments.people.services.merging import merge_people
from tournaments.rounds.services import rounds
from tournaments.rules.results import ByeKind
from tournaments.standings.queries.progress import progress_of

FIVE = ["John", "Ben", "Cy", "Di", "Jon"]


def first_round(owner, olympiad, **settings):
    """John beats Ben, Cy beats Di, and Jon has the bye."""
    event = make_event(owner, FIVE, olympiad, **{"format": "swiss", "rounds_planned": 3} | settings)
    bye = [(ids(event)["Jon"], ByeKind.FULL)]
    for match in seat(event, ["John", "Ben"], ["Cy", "Di"], byes=bye):
        play(match, 1, 0)
    return event


def entry(event, name):
    return Entry.objects.get(pk=ids(event)[name])


def points(event):
    return {name: total for _rank, name, total in table(event)}


@pytest.mark.parametrize(("kept", "other"), [("John", "Jon"), ("Jon", "John")])
def test_the_entry_with_only_a_bye_goes_whoever_is_kept(web, owner, olympiad, who, kept, other):
    event = first_round(owner, olympiad)
    played, url = ids(event)["John"], f"/people/{who(kept).pk}/merge/"
    assert points(event)["Jon"] == 1  # and fills the cache
    shown = web.get(f"{url}?other={who(other).pk}").text
    assert "the entry of John stays" in shown and "points pass to nobody" in shown

    web.post(url, {"other": who(other).pk, "keep": who(kept).pk})

    assert points(event) == {kept: 1, "Cy": 1, "Ben": 0, "Di": 0}
    assert ids(event)[kept] == played
    line = log_lines(event.changes.all())[0]
    assert line.text == f"Removed a second entry of {kept}, which had not played."
    assert line.before == "byes: Round 1 (Full points)"
    assert len(seat(event)) == 2


def test_an_all_play_all_goes_on_until_the_others_have_met(owner, olympiad, who):
    event = make_event(owner, ["Jon", "Ben", "Cy", "Di", "John"], olympiad)
    matches = seat(event)
    assert Seat.objects.get(match=None).entry == entry(event, "Jon")
    merge_people(owner, who("John"), who("Jon"))
    for _round in range(2):
        matches += seat(event)
    for match in matches:
        play(match, 1, 0)
    event.refresh_from_db()
    assert len({frozenset(m.seats.values_list("entry", flat=True)) for m in matches}) == 6
    assert progress_of(event).finished


def test_what_affects_points_goes_and_other_wishes_pass_on(owner, olympiad, who):
    event = first_round(owner, olympiad)
    jon, john = entry(event, "Jon"), entry(event, "John")
    notes.penalise(owner, jon, Decimal(1), "Entered twice")
    notes.request_bye(owner, jon, 2, "half")
    notes.change_entry(owner, jon, 1, rating=1500, fixed_table=1)
    for name in ("John", "Cy"):
        notes.keep_apart(owner, jon, ids(event)[name])
    merge_people(owner, who("John"), who("Jon"))
    john.refresh_from_db()
    assert (points(event)["John"], john.rating, john.fixed_table) == (1, 1500, 1)
    assert not Penalty.objects.exists() and not ByeRequest.objects.exists()
    assert KeptApart.objects.values_list("first", "second").get() == (john.pk, ids(event)["Cy"])
    assert "Entered twice" in log_lines(event.changes.all())[0].before


def test_of_two_who_have_not_played_the_one_who_is_still_in_stays(owner, olympiad, who):
    event = make_event(owner, FIVE, olympiad)
    attendance.withdraw(owner, entry(event, "John"))
    playing = ids(event)["Jon"]
    merge_people(owner, who("John"), who("Jon"))
    assert (ids(event)["John"], event.entries.count()) == (playing, 4)


def test_a_draft_is_discarded_if_the_entry_has_a_table_in_it(owner, olympiad, who):
    event = first_round(owner, olympiad)
    bye = [(ids(event)["Di"], ByeKind.FULL)]
    seat(event, ["Jon", "Ben"], ["Cy", "John"], byes=bye, publish=False)
    merge_people(owner, who("John"), who("Jon"))
    assert list(Round.objects.values_list("number", flat=True)) == [1]
    assert len(seat(event)) == 2


def test_a_draft_stays_if_the_entry_has_a_bye_in_it(owner, olympiad, who):
    event = make_event(owner, FIVE, olympiad, format="swiss", rounds_planned=2)
    bye = [(ids(event)["Jon"], ByeKind.FULL)]
    seat(event, ["John", "Ben"], ["Cy", "Di"], byes=bye, publish=False)
    merge_people(owner, who("Jon"), who("John"))
    rounds.publish_round(owner, Round.objects.get())
    assert points(event) == {"Jon": 0, "Ben": 0, "Cy": 0, "Di": 0}


def test_a_place_in_a_later_stage_cannot_go(owner, olympiad, who):
    event = first_round(owner, olympiad, rounds_planned=1)
    stages.add_stage(owner, event, format="knockout", qualifiers=3)
    seat(event, ["John", "Cy"], byes=[(ids(event)["Jon"], ByeKind.FULL)])
    with pytest.raises(Refused, match="Jon holds a place in a knockout or a later stage"):
        merge_people(owner, who("John"), who("Jon"))


def test_a_bye_in_a_knockout_cannot_go(web, owner, olympiad, who):
    seat(make_event(owner, ["Jon", "John", "Ben"], olympiad, format="knockout"))
    assert (
        "Jon holds a place"
        in web.get(f"/people/{who('John').pk}/merge/?other={who('Jon').pk}").text
    )
    with pytest.raises(Refused, match="Jon holds a place"):
        merge_people(owner, who("John"), who("Jon"))


def test_an_awarded_event_loses_only_an_entry_that_is_not_in_its_standings(
    owner, olympiad, who, checked
):
    with checked():
        event = first_round(owner, olympiad, rounds_planned=1)
    entries.add_entries(owner, event, [NewEntry("Benn", checked_in=False)])
    awards.award_event(owner, event)
    before = table(event), podium(event)
    with pytest.raises(Refused, match="Reopen it first"):
        merge_people(owner, who("John"), who("Jon"))
    merge_people(owner, who("Ben"), who("Benn"))
    assert (table(event), podium(event), event.entries.count()) == (*before, 5)


def test_one_event_that_refuses_leaves_the_others_unchanged(owner, olympiad, who):
    event = first_round(owner, olympiad)
    ranked_event(olympiad, ["John", "Jon"], "Go")
    with pytest.raises(Refused, match=r"Go\. Both are in its ranking"):
        merge_people(owner, who("John"), who("Jon"))
    assert points(event)["Jon"] == 1


def test_a_team_is_never_changed_by_a_merge(owner, olympiad, who):
    event = make_event(owner, ["Jon"], olympiad)
    teams = [NewEntry("Rams", members=["John", "Ben"]), NewEntry("Ewes", members=["Benn", "Cy"])]
    entries.add_entries(owner, event, teams)
    with pytest.raises(Refused, match="same team"):
        merge_people(owner, who("John"), who("Ben"))
    with pytest.raises(Refused, match="Benn is in a team"):
        merge_people(owner, who("Ben"), who("Benn"))
    merge_people(owner, who("Jon"), who("John"))
    assert set(ids(event)) == {"Rams", "Ewes"}
    assert who("Jon").memberships.get().entry.team == "Rams"
