import pytest
from django.core.cache import cache
from django.core.exceptions import PermissionDenied

from tests.support.awards import (
    juniors,
    one_match_event,
    person,
    picked_group,
    podium,
    ranked_event,
    set_birth_dates,
    totals,
    winter_games,
)
from tests.support.events import DRAWN, appoint, make_event, play, scores, seat
from tournaments.awards.queries.medals import groups_have_changed, medals_fingerprint, medals_of
from tournaments.awards.queries.titles import main_title, ranking_of
from tournaments.awards.services import awards, groups, titles
from tournaments.core.errors import Conflict, Refused
from tournaments.core.log import log_lines
from tournaments.models import Check
from tournaments.people.services import anonymising, merging
from tournaments.results.services import checks, results

FOUR = ["Ada", "Ben", "Cy", "Di"]


@pytest.fixture
def olympiad(owner):
    return winter_games(owner)


def last_logged(olympiad):
    return log_lines(olympiad.changes.all()[:1])[0].text


def test_awarding_locks_the_event_until_an_owner_reopens_it(owner, olympiad, checked):
    with checked():
        event, match = one_match_event(olympiad, 3, 1)
    for _click in range(2):
        awards.award_event(owner, event)
    assert (event.awards.count(), last_logged(olympiad)) == (2, "Awarded the medals: Ada, Ben.")
    with pytest.raises(Refused, match="have been awarded"):
        play(match, 1, 3, revision=1)
    with pytest.raises(Refused, match="reason"):
        awards.reopen_event(owner, event, " ")
    awards.reopen_event(owner, event, "Slip misread")
    assert last_logged(olympiad) == "Reopened the medals: Slip misread"
    with checked():
        play(match, 1, 3, revision=1)
    awards.award_event(owner, event)
    assert podium(event) == [("gold", "Ben"), ("silver", "Ada")]


def test_an_arbiter_neither_awards_nor_reopens(olympiad):
    event, arbiter = ranked_event(olympiad, FOUR), appoint(olympiad, "arbiter")
    for act in (
        lambda: awards.award_event(arbiter, event),
        lambda: awards.reopen_event(arbiter, event, "why"),
        lambda: awards.award_finished(arbiter, olympiad),
        lambda: awards.award_title(arbiter, main_title(olympiad)),
    ):
        with pytest.raises(PermissionDenied):
            act()


def test_an_unfinished_event_says_what_to_do(owner, olympiad):
    event = make_event(owner, 4, olympiad)
    first, second = seat(event)
    for next_match, words in (
        (first, "no results"),
        (second, "Unfinished"),
        (None, "still to play"),
    ):
        with pytest.raises(Refused, match=words):
            awards.award_event(owner, event)
        if next_match:
            play(next_match, 1, 0)


def test_a_pending_or_flagged_result_blocks_awarding(owner, olympiad):
    event = make_event(owner, 2, olympiad, game="battle-sheep")
    (match,) = seat(event, ("Ada", "Ben"))
    results.save_game(owner, match, 1, scores(5, 3, record=DRAWN.format("Ada", "Ben")), None)
    with pytest.raises(Refused, match="being checked"):
        awards.award_event(owner, event)
    checks.run_check(Check.objects.get().pk)
    assert medals_of(olympiad)[0].state == "provisional"
    fine = ranked_event(olympiad, FOUR, "Go")
    assert awards.award_finished(owner, olympiad) == (
        [fine],
        {event: "A result is flagged. Correct it or accept it at the desk."},
    )
    checks.accept_check(owner, Check.objects.get(), "The record is wrong")
    assert awards.award_finished(owner, olympiad) == ([event], {})


def test_medals_that_changed_since_the_owner_looked_are_not_awarded(owner, olympiad):
    event = ranked_event(olympiad, FOUR)
    fingerprint = medals_fingerprint(event)
    picked_group(olympiad, "Di")
    with pytest.raises(Conflict):
        awards.award_event(owner, event, fingerprint)
    assert not event.awards.exists()


def test_awarded_medals_survive_changes_to_groups_and_birth_dates(owner, olympiad):
    event = ranked_event(olympiad, FOUR)
    set_birth_dates(Cy="2012-01-01", Di="2016-01-01")
    group = juniors(olympiad)
    awards.award_event(owner, event)
    assert not groups_have_changed(event)
    set_birth_dates(Ada="2016-01-01")
    groups.change_group(owner, group, 1, max_age=11, has_medals=False)
    women = picked_group(olympiad, "Ada")
    cache.clear()
    assert podium(event, group) == [("gold", "Cy"), ("silver", "Di")]
    assert (podium(event, women), groups_have_changed(event)) == ([], True)
    with pytest.raises(Refused, match="First reopen Open"):
        groups.delete_group(owner, group)


def test_a_title_is_awarded_after_its_events_and_reopened_before_them(owner, olympiad):
    event = ranked_event(olympiad, FOUR)
    with pytest.raises(Refused, match="First award the medals of Open"):
        awards.award_title(owner, main_title(olympiad))
    awards.award_event(owner, event)
    live = ranking_of(main_title(olympiad)).places
    for _click in range(2):
        awards.award_title(owner, main_title(olympiad))
    assert ranking_of(main_title(olympiad)).places == live
    assert last_logged(olympiad) == "Awarded the title Pentamind to Ada."
    with pytest.raises(Refused, match="First reopen Pentamind"):
        awards.reopen_event(owner, event, "Mistake")
    with pytest.raises(Refused, match="Reopen it first"):
        titles.change_title(owner, main_title(olympiad), 1, best=3)
    ranked_event(olympiad, ["Ben", "Ada"], "Later")
    assert totals(olympiad)[0] == (1, "Ada", 90)
    awards.reopen_title(owner, main_title(olympiad), "One more event")
    assert totals(olympiad)[0] == (1, "Ben", 147.5)


def test_a_groups_title_stays_as_awarded(owner, olympiad):
    awards.award_event(owner, ranked_event(olympiad, FOUR))
    women = picked_group(olympiad, "Di")
    title = titles.create_title(owner, olympiad, name="Women", group=women.pk)
    with pytest.raises(Refused, match="Nobody has a score"):
        awards.award_title(owner, title)
    groups.pick(owner, women, add=[person(olympiad, "Cy").pk])
    awards.award_title(owner, title)
    groups.pick(owner, women, add=[person(olympiad, "Ada").pk])
    assert totals(title) == [(1, "Cy", 30), (2, "Di", 0)]
    with pytest.raises(Refused, match="Reopen it first"):
        titles.delete_title(owner, title)


def test_awards_follow_a_person_who_is_merged_or_anonymised(owner, olympiad):
    go = ranked_event(olympiad, ["Ada", "Ben", "Cy"], "Go")
    hexes = ranked_event(olympiad, ["Adda", "Ben"], "Hex")
    women = picked_group(olympiad, "Ada", "Adda")
    awards.award_finished(owner, olympiad)
    awards.award_title(owner, main_title(olympiad))
    totals(olympiad), podium(hexes)  # fills the cache
    merging.merge_people(owner, person(olympiad, "Ada"), person(olympiad, "Adda"))
    assert podium(hexes, women) == [("gold", "Ada")]
    assert [line for line in totals(olympiad) if "Ada" in line] == [(1, "Ada", 88.89)]
    anonymising.anonymise(owner, person(olympiad, "Ben"))
    assert podium(go)[1][0] == "silver"
    assert "Ben" not in str([podium(go), totals(olympiad), log_lines(olympiad.changes.all())])
