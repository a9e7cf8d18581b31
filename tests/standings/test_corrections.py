"""What a corrected result does to the later rounds and rulings that depended on it."""

import json
from collections import defaultdict
from importlib import import_module

import pytest
from django.apps import apps

from tests.files.archives import VERSION_1, document_of
from tests.support.awards import podium
from tests.support.events import ids, make_event, play, seat
from tests.support.pages import text, url
from tests.support.rounds import (
    correct,
    draft,
    entry,
    first_name_wins,
    fresh,
    logged,
    order,
    pairs,
    progress,
)
from tournaments.awards.services import awards
from tournaments.core.errors import Conflict, Refused
from tournaments.entries.services import attendance
from tournaments.events.services.stages import add_stage
from tournaments.files.archive.importing import import_archive
from tournaments.models import Check, Match, Round, StageEntry
from tournaments.results.services import checks, results
from tournaments.rounds.services import drafts, repairs, rounds
from tournaments.standings.queries.affected import affected_in, affected_seen
from tournaments.standings.queries.provisional import is_provisional
from tournaments.standings.services import ties


def award(event):
    for check in Check.objects.filter(status="pending"):
        checks.run_check(check.pk)
    awards.award_event(event.olympiad.organiser, event)
    return podium(event)


def provisional(event):
    event.refresh_from_db()
    return is_provisional(event)


def last_round(event):
    return Round.objects.filter(stage__event=event).last()


@pytest.fixture
def cup(owner):
    """Ada beat Di and Ben beat Cy, and then Ada won the final."""
    event = make_event(owner, 4, format="knockout")
    first_name_wins(semis := seat(event))
    first_name_wins(finals := seat(event))
    return event, semis, finals[0]


def test_a_reversed_semi_final_blocks_the_medals_until_it_is_let_stand(api, web, cup):
    event, semis, final = cup
    correct(semis[0], Ada=0, Di=1)
    with pytest.raises(Refused, match="who should have gone through"):
        award(event)
    path = f"/api/v1/events/{event.pk}/"
    assert api.get(f"{path}standings/").json()["provisional"]
    told = api.get(f"{path}progress/").json()
    assert told["affected"] == [final.pk]
    assert told["affected_entries"] == [ids(event)["Ada"], ids(event)["Di"]]
    desk = text(web.get(url("desk", event)))
    assert "may no longer qualify: Ada. Left out, but may now qualify: Di." in desk
    assert "follow from the results: Round 2, table 1 The event" in desk
    assert "are provisional. A correction has changed" in desk
    assert "final standings" not in desk
    assert "Provisional. A correction" in text(web.get(url("event-medals", event)))
    assert "may now qualify: Di." in text(web.get(url("let-stand", event)))

    assert api.post(f"{path}affected/accept/", {"reason": " "}).status_code == 400
    for _click in range(2):
        assert api.post(f"{path}affected/accept/", {"reason": "Too late"}).json()["affected"] == []
    assert sum("concerns Ada, Di. Too late" in line for line in logged(event)) == 1
    assert "By the arbiter's decision" in text(web.get(url("bracket", event.stages.get())))
    assert award(event) == [("gold", "Ada"), ("silver", "Ben"), ("bronze", "Cy"), ("bronze", "Di")]


def test_letting_one_correction_stand_does_not_cover_the_next(owner, cup):
    event, semis, final = cup
    correct(semis[0], Ada=0, Di=1)
    event.refresh_from_db()
    seen = affected_seen(affected_in(event))
    repairs.let_stand(owner, event, "Too late", seen)
    correct(semis[1], Ben=0, Cy=1)
    assert progress(event).affected == [final.pk]
    with pytest.raises(Conflict):
        repairs.let_stand(owner, event, "Too late", seen)
    correct(semis[1], Ben=1, Cy=0)
    assert not provisional(event)


def test_a_cleared_semi_final_is_entered_before_anything_is_decided(owner, web, cup):
    event, semis, _final = cup
    results.clear_game(owner, semis[0], 1, 1)
    with pytest.raises(Refused, match="Round 1, table 1 is unfinished again"):
        repairs.let_stand(owner, event, "Early")
    assert "Let it stand" not in text(web.get(url("desk", event)))


def test_an_undone_double_forfeit_affects_a_final_that_was_only_a_bye(owner):
    event = make_event(owner, 4, format="knockout")
    upper, lower = seat(event)
    results.set_absent(owner, upper, [ids(event)["Ada"], ids(event)["Di"]])
    first_name_wins([lower])
    assert seat(event) == []
    results.set_absent(owner, upper, [])
    first_name_wins([upper])
    with pytest.raises(Refused, match="who should have gone through"):
        award(event)
    repairs.repair_stage(owner, event.stages.get())
    assert (pairs(last_round(event)), provisional(event)) == (["Ada Ben"], False)


def test_a_final_that_nobody_should_have_reached_is_taken_back(owner, cup):
    event, semis, _final = cup
    for semi in semis:
        results.clear_game(owner, semi, 1, 1)
        results.set_absent(owner, semi, semi.seats.values_list("entry_id", flat=True))
    repairs.repair_stage(owner, event.stages.get(), 1)
    assert (progress(event).rounds_seated, provisional(event)) == (1, False)


def test_a_beaten_player_who_is_seated_by_hand_is_no_correction(owner, web):
    event = make_event(owner, 4, format="knockout")
    first_name_wins(semis := seat(event))
    first_name_wins(seat(event, ["Di", "Ben"]))
    assert "correction" not in text(web.get(url("desk", event)))
    assert not provisional(event)
    correct(semis[1], Ben=0, Cy=1)
    assert progress(event).affected_entries == [ids(event)["Ben"], ids(event)["Cy"]]


def test_a_swap_overrides_the_results_only_for_the_two_who_were_swapped(owner):
    event = make_event(owner, 4, format="knockout")
    first_name_wins(semis := seat(event))
    final, who = draft(event), ids(event)
    correct(semis[1], Ben=0, Cy=1)
    drafts.swap(owner, fresh(final), who["Ada"], who["Di"])
    rounds.publish_round(owner, fresh(final))
    assert progress(event).affected_entries == [who["Ben"], who["Cy"]]


def two_stages(owner, **second):
    """Ada and Cy win their only games, and go through."""
    event = make_event(owner, 4, format="swiss", rounds_planned=1)
    add_stage(owner, event, qualifiers=2, **second)
    first_name_wins(matches := seat(event, ["Ada", "Ben"], ["Cy", "Di"]))
    return event, matches


@pytest.mark.parametrize("format", ["knockout", "final", "round-robin", "swiss"])
def test_a_stage_is_repaired_after_a_correction_changes_the_qualifiers(api, web, owner, format):
    event, first = two_stages(owner, format=format)
    first_name_wins(finals := seat(event))
    correct(first[1], Cy=0, Di=1)
    assert progress(event).affected == [finals[0].pk]
    assert "who should have gone through" in text(web.get(url("event-order", event)))
    with pytest.raises(Refused, match="who should have gone through"):
        award(event)
    repair = f"/api/v1/stages/{event.stages.last().pk}/repair/"
    assert api.post(repair, {}).status_code == 409
    assert api.post(repair, {"results": 1}).json()["affected"] == []
    assert pairs(last_round(event)) == ["Ada Di"]
    first_name_wins(last_round(event).matches.all())
    assert award(event) == [("gold", "Ada"), ("silver", "Di"), ("bronze", "Ben"), ("bronze", "Cy")]


def test_repairing_a_stage_keeps_the_matches_that_would_be_the_same(owner):
    event = make_event(owner, 8, format="swiss", rounds_planned=1)
    add_stage(owner, event, qualifiers=4)
    first = seat(event, ["Ada", "Eve"], ["Ben", "Flo"], ["Cy", "Gus"], ["Di", "Hal"])
    first_name_wins(first)
    first_name_wins(semis := seat(event))
    correct(first[3], Di=0, Hal=1)
    repairs.repair_stage(owner, event.stages.last(), 1)
    assert pairs(last_round(event)) == ["Ben Cy", "Ada Hal"]
    assert Match.objects.get(pk=semis[1].pk).games.count() == 1


def test_a_correction_that_makes_a_tie_at_the_cut_is_settled_by_a_ruling(owner, web):
    event, first = two_stages(owner)
    seat(event)
    correct(first[1], Cy=1, Di=1)
    assert provisional(event)
    assert web.get(url("repair-knockout", event.stages.last())).url.endswith("/ties/")
    who = ids(event)
    ties.settle_tie(owner, event.stages.first(), {who["Cy"]: 1, who["Di"]: 2}, "By lot")
    assert not provisional(event)


def test_withdrawals_and_returns_of_qualifiers_are_not_corrections(owner):
    event, first = two_stages(owner)
    correct(first[1], Cy=1, Di=1)
    attendance.withdraw(owner, entry(event, "Ada"))
    seat(event)
    assert pairs(last_round(event)) == ["Cy Di"]
    attendance.bring_back(owner, entry(event, "Ada"))
    attendance.withdraw(owner, entry(event, "Cy"))
    assert not provisional(event)


def test_a_stale_draft_that_is_published_all_the_same_is_affected(owner):
    event, first = two_stages(owner)
    final = draft(event)
    correct(first[1], Cy=0, Di=1)
    assert not provisional(event)
    rounds.publish_round(owner, fresh(final))
    assert provisional(event)


def test_the_desk_and_the_medals_name_a_match_cleared_in_an_earlier_stage(owner, web):
    event, first = two_stages(owner)
    first_name_wins(seat(event))
    results.clear_game(owner, first[1], 1, 1)
    desk = web.get(url("desk", event))
    assert "Unfinished: Round 1, table 2." in text(desk)
    assert f"/matches/{first[1].pk}/games/1/enter/" in desk.content.decode()
    assert ": Round 1, table 2." in text(web.get(url("event-medals", event)))
    assert not progress(event).finished
    correct(first[1], Cy=1, Di=0)
    assert award(event)[:2] == [("gold", "Ada"), ("silver", "Cy")]


@pytest.fixture
def ruled(owner):
    """Ada and Ben are on 2.5 and Cy and Di on 0.5, with Ben ruled over Ada and Di over Cy."""
    event = make_event(owner, 4)
    for match in seat(event, ["Ada", "Ben"], ["Cy", "Di"]):
        play(match, 1, 1)
    first_name_wins(second := seat(event, ["Ada", "Cy"], ["Ben", "Di"]))
    first_name_wins(seat(event, ["Ada", "Di"], ["Ben", "Cy"]))
    who = ids(event)
    for upper, lower in (("Ben", "Ada"), ("Di", "Cy")):
        ties.settle_tie(owner, event.stages.get(), {who[upper]: 1, who[lower]: 2}, "By lot")
    assert order(event) == [(1, "Ben"), (2, "Ada"), (3, "Di"), (4, "Cy")]
    return event, second[0]


def test_a_ruling_lapses_once_its_players_are_no_longer_level(web, ruled):
    event, ada_cy = ruled
    correct(ada_cy, Ada=0, Cy=1)
    assert order(event) == [(1, "Ben"), (2, "Cy"), (3, "Ada"), (4, "Di")]
    assert "A ruling has lapsed." in text(web.get(url("desk", event)))
    assert "Stage 1: Ada, Ben are no longer level, so that ruling lapses." in logged(event)
    correct(ada_cy, Ada=1, Cy=0)
    assert order(event) == [(1, "Ada"), (1, "Ben"), (3, "Cy"), (3, "Di")]


def test_a_ruling_outlasts_a_result_that_is_cleared_and_entered_again(owner, web, ruled):
    event, ada_cy = ruled
    results.clear_game(owner, ada_cy, 1, 1)
    correct(ada_cy, Ada=2, Cy=1)
    assert order(event) == [(1, "Ben"), (2, "Ada"), (3, "Di"), (4, "Cy")]
    assert "lapsed" not in text(web.get(url("desk", event)))


def test_a_ruling_on_three_holds_for_the_two_who_stay_level(owner, web):
    event = make_event(owner, 6, format="swiss", rounds_planned=1)
    first_name_wins(matches := seat(event, ["Ada", "Di"], ["Ben", "Eve"], ["Cy", "Flo"]))
    who = ids(event)
    places = {who["Cy"]: 1, who["Ben"]: 2, who["Ada"]: 3}
    ties.settle_tie(owner, event.stages.get(), places, "By lot")
    correct(matches[1], Ben=1, Eve=1)
    assert order(event)[:2] == [(1, "Cy"), (2, "Ada")]
    assert "no longer applies to Ben." in text(web.get(url("desk", event)))


def test_the_desk_says_when_a_corrected_score_sets_a_ruling_against_the_tie_breaks(owner, web):
    event = make_event(owner, 3, table_size=3)
    (match,) = seat(event, ["Ada", "Ben", "Cy"])
    play(match, 9, 4, 4)
    who = ids(event)
    ties.settle_tie(owner, event.stages.get(), {who["Cy"]: 1, who["Ben"]: 2}, "By lot")
    assert "in a different order" not in text(web.get(url("desk", event)))
    correct(match, Ada=9, Ben=5, Cy=4)
    for page in ("desk", "event-medals"):
        assert "places Cy, Ben in a different order" in text(web.get(url(page, event)))


def ruling_groups(event):
    groups = defaultdict(set)
    for name, entry_id in ids(event).items():
        groups[StageEntry.objects.get(entry=entry_id).ruling_group].add(name)
    return sorted(map(sorted, groups.values()))


def test_the_migration_groups_rulings_from_the_log(ruled):
    event, _match = ruled
    StageEntry.objects.update(ruling_group=0)
    import_module("tournaments.migrations.0003_group_rulings").group_rulings(apps, None)
    assert ruling_groups(event) == [["Ada", "Ben"], ["Cy", "Di"]]


def test_importing_a_version_1_archive_groups_rulings_from_the_log(owner, ruled):
    document, first = document_of(ruled[0].olympiad), json.loads(VERSION_1)["tables"]
    for name, old in first.items():
        new = document["tables"][name]
        places = [new["fields"].index(field) for field in old["fields"]]
        old["rows"] = [[row[at] for at in places] for row in new["rows"]]
    data = json.dumps(document | {"version": 1, "tables": first}).encode()
    event = import_archive(owner, data, again=True).events.get()
    assert ruling_groups(event) == [["Ada", "Ben"], ["Cy", "Di"]]
    assert order(event) == [(1, "Ben"), (2, "Ada"), (3, "Di"), (4, "Cy")]


def test_the_new_winner_of_a_semi_final_is_named_as_left_out_of_the_final(web, owner):
    event = make_event(owner, 4, format="knockout", bronze_match=True)
    first_name_wins(semis := seat(event))
    seat(event)  # Di, who lost to Ada, has a seat in the bronze match
    correct(semis[0], Ada=0, Di=1)
    desk = text(web.get(url("desk", event)))
    assert "may no longer qualify: Ada. Left out, but may now qualify: Di." in desk


def test_only_one_tie_has_its_form_open_so_that_no_typed_ruling_is_dropped(web, owner):
    event = make_event(owner, 4, format="swiss", rounds_planned=1)
    first_name_wins(seat(event, ["Ada", "Cy"], ["Ben", "Di"]))
    page, second = url("ties", event.stages.get()), f"tie{ids(event)['Cy']}"
    for query, shown, hidden in (({}, "Ada", "Cy"), ({"tie": second}, "Cy", "Ada")):
        html = web.get(page, query).text
        assert (html.count("Save the order"), html.count("Settle this tie")) == (1, 1)
        assert f"-place{ids(event)[shown]}" in html and f"-place{ids(event)[hidden]}" not in html
