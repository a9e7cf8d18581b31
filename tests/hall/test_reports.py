"""Players report a game, and somebody else confirms or disputes it."""

import pytest
from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.utils import timezone

from tests.support.events import (
    FIVE_THREE,
    STOPS_EARLY,
    appoint,
    ids,
    make_event,
    play,
    scores,
    seat,
    table,
)
from tests.support.rounds import logged
from tournaments.core.errors import Conflict, Refused
from tournaments.core.log import log_lines
from tournaments.hall.queries.slip_codes import RoundClosed, match_for_secret
from tournaments.hall.services import reports, slip_codes
from tournaments.models import Change, Event, Game
from tournaments.models.reports import Report
from tournaments.results.queries.matches import match_detail
from tournaments.results.queries.reports import open_reports
from tournaments.results.services import results
from tournaments.rules.entered_results import DRAW, EnteredResult

RECORD = EnteredResult(record=FIVE_THREE.format("Ada", "Ben"))


class Table:
    """The first table of an event, and what its players do on their phones."""

    def __init__(self, owner, *tables, players=4, **settings):
        self.event = make_event(owner, players, **settings)
        self.match, *self.others = seat(self.event, *(tables or (["Ada", "Ben"], ["Cy", "Di"])))
        self.entry = ids(self.event)

    def report(self, name, *values, game=1, entered=None, phone=""):
        return reports.report_game(
            self.match.secret, self.entry[name], game, entered or scores(*values), phone
        )

    def confirm(self, name, report=None, phone=""):
        reports.confirm_report(self.match.secret, self.entry[name], (report or latest()).pk, phone)

    def dispute(self, name, revision=0):
        reports.dispute_game(self.match.secret, self.entry[name], 1, revision)

    def withdraw(self, name):
        reports.withdraw_dispute(self.match.secret, self.entry[name], 1)

    def saved(self):
        return [played.summary for played in match_detail(self.match).games]

    def waiting(self):
        return [case.state for case in open_reports(self.event)]


def latest():
    return Report.objects.last()


def last_logged():
    return log_lines(Change.objects.all()[:1])[0]


@pytest.fixture
def one(owner):
    return Table(owner)


@pytest.fixture
def sheep(owner):
    return Table(owner, game="battle-sheep")


@pytest.fixture
def three(owner):
    return Table(owner, ["Ada", "Ben", "Cy"], players=3, table_size=3, format="swiss")


def test_a_report_counts_only_once_another_seat_confirms_it(one):
    assert one.report("Ada", 3, 1) == "reported"
    assert {points for _rank, _name, points in table(one.event)} == {0}
    with pytest.raises(Refused, match="Another player"):
        one.confirm("Ada")
    one.confirm("Ben")
    assert table(one.event)[0] == (1, "Ada", 1)
    assert one.waiting() == []
    assert last_logged().text == (
        "Round 1, table 1, game 1: Ben confirmed the result that Ada reported."
    )


def test_sending_anything_twice_is_harmless(one):
    assert [one.report("Ada", 3, 1) for _ in range(2)] == ["reported", "reported"]
    one.confirm("Ben")
    lines = Change.objects.count()
    one.confirm("Ben")
    assert one.report("Ada", 3, 1) == "saved"
    assert (Report.objects.count(), Game.objects.get().revision) == (1, 1)
    assert Change.objects.count() == lines


def test_the_same_report_from_another_seat_confirms(one):
    one.report("Ada", 3, 1)
    assert one.report("Ben", "3.0", 1) == "saved"
    assert one.saved() == ["3–1"]


def test_different_reports_go_to_the_arbiter_who_picks_one(one, owner):
    one.report("Ada", 3, 1)
    first = latest()
    assert one.report("Ben", 1, 3) == "disputed"
    with pytest.raises(Conflict, match="disputed"):
        one.confirm("Ben", first)
    with pytest.raises(Conflict, match="in the meantime"):
        reports.accept_report(owner, first)  # from a desk that had not yet shown the dispute
    assert (one.saved(), one.waiting()) == ([], ["disputed"])
    reports.accept_report(owner, first, seen=latest().pk)
    assert (one.saved(), one.waiting()) == (["3–1"], [])
    assert last_logged().who == "olga"
    with pytest.raises(Conflict, match="no longer stands"):
        reports.accept_report(owner, latest())


def test_a_third_seat_cannot_confirm_over_a_disagreement(three):
    three.report("Ada", 3, 2, 1)
    report = latest()
    three.dispute("Ben")
    three.dispute("Ben")
    with pytest.raises(Conflict):
        three.confirm("Cy", report)
    assert three.report("Cy", 3, 2, 1) == "disputed"
    assert (three.saved(), Report.objects.count()) == ([], 3)


def test_a_replaced_report_cannot_be_confirmed(one):
    one.report("Ada", 3, 1)
    seen = latest()
    one.report("Ada", 9, 0)
    with pytest.raises(Conflict, match="no longer stands"):
        one.confirm("Ben", seen)
    assert (one.saved(), one.waiting()) == ([], ["reported"])


def test_players_may_dispute_a_saved_result_but_never_overwrite_it(one, owner):
    play(one.match, 3, 1)
    with pytest.raises(Conflict):
        one.dispute("Ben", revision=0)
    assert [one.report(name, 1, 3) for name in ("Ben", "Ada")] == ["disputed", "disputed"]
    with pytest.raises(Conflict):
        one.confirm("Ben")
    assert one.saved() == ["3–1"]
    reports.dismiss_reports(owner, latest())
    assert (one.saved(), one.waiting()) == (["3–1"], [])
    one.report("Ben", 1, 4)
    reports.accept_report(owner, latest())
    assert one.saved() == ["1–4"]


@pytest.mark.parametrize(
    "at_the_desk",
    [
        lambda owner, one: play(one.match, 2, 2),
        lambda owner, one: results.set_absent(owner, one.match, [one.entry["Ben"]]),
        lambda owner, one: results.end_match(owner, one.match),
    ],
    ids=["result", "forfeit", "ended"],
)
def test_the_desk_settles_open_reports(one, owner, at_the_desk):
    one.report("Ada", 3, 1)
    at_the_desk(owner, one)
    assert one.waiting() == []
    with pytest.raises(Refused):
        one.confirm("Ben")
    assert "3–1" not in one.saved()


def test_a_report_lapses_when_the_players_change_seats(one):
    one.report("Ada", 3, 1)
    for name, position in (("Ada", 9), ("Ben", 0), ("Ada", 1)):
        one.match.seats.filter(entry=one.entry[name]).update(position=position)
    with pytest.raises(Conflict):
        one.confirm("Ben")


def test_a_link_works_only_for_its_own_match(one):
    with pytest.raises(Refused, match="Only somebody who plays"):
        one.report("Cy", 3, 1)
    with pytest.raises(Refused, match="no game 2"):
        one.report("Ada", 3, 1, game=2)
    reports.report_game(one.others[0].secret, one.entry["Cy"], 1, scores(3, 1))
    with pytest.raises(Refused, match="no such report"):
        one.confirm("Ben")


def test_a_game_takes_at_most_twelve_reports(one):
    for score in range(12):
        one.report("Ada", score, 20)
    with pytest.raises(Refused, match="too often"):
        one.report("Ada", 13, 20)
    one.confirm("Ben")
    assert one.saved() == ["11–20"]


def test_only_an_arbiter_decides(one):
    one.report("Ada", 3, 1)
    scorer = appoint(one.event.olympiad, "scorer")
    for decide in (reports.accept_report, reports.dismiss_reports):
        with pytest.raises(PermissionDenied):
            decide(scorer, latest())


def test_a_reported_record_holds_no_names_and_is_credited_by_name(sheep):
    with pytest.raises(Refused, match="Enter the scores as well"):
        sheep.report("Ada", entered=EnteredResult(record=STOPS_EARLY.format("Ada", "Ben")))
    sheep.report("Ada", entered=EnteredResult(record=FIVE_THREE.format("Ben", "Ada")))
    assert "Ada" not in str(latest().result)
    assert sheep.report("Ben", 3, 5) == "saved"
    assert sheep.saved() == ["3–5"]
    assert '[Player1 "Ben"]' in Game.objects.get().record


def test_the_arbiter_closes_and_reopens_a_round(one, owner):
    slip_codes.close_round(owner, one.match.round)
    with pytest.raises(RoundClosed):
        one.report("Ada", 3, 1)
    slip_codes.close_round(owner, one.match.round, closed=False)
    assert one.report("Ada", 3, 1) == "reported"


def test_a_round_closes_when_it_is_over_and_a_later_one_is_published(one, owner):
    play(one.match, 3, 1)
    seat(one.event, ["Ada", "Cy"], ["Ben", "Di"])
    assert match_for_secret(one.match.secret) == one.match  # the other table is unfinished
    play(one.others[0], 3, 1)
    with pytest.raises(RoundClosed, match="results are saved"):
        match_for_secret(one.match.secret)
    with pytest.raises(Refused, match="stays closed"):
        slip_codes.close_round(owner, one.match.round, closed=False)


def test_a_draft_changes_no_link_and_awarding_medals_closes_them_all(one):
    for match in (one.match, *one.others):
        play(match, 3, 1)
    draft = seat(one.event, ["Ada", "Cy"], ["Ben", "Di"], publish=False)
    assert match_for_secret(one.match.secret) == one.match
    with pytest.raises(Http404):
        match_for_secret(draft[0].secret)
    Event.objects.update(awarded_at=timezone.now())
    with pytest.raises(RoundClosed):
        match_for_secret(one.match.secret)


def test_a_replaced_code_stops_working(one, owner):
    leaked = one.match.secret
    slip_codes.replace_code(owner, one.match)
    with pytest.raises(Http404):
        match_for_secret(leaked)
    assert one.report("Ada", 3, 1) == "reported"


def test_naming_the_same_winner_agrees_and_the_fuller_version_is_saved(owner):
    for first, second in (
        (scores(16, 14), EnteredResult(winner=0)),
        (EnteredResult(places=(1, 2)), scores(16, 14)),
    ):
        one = Table(owner)
        one.report("Ada", entered=first)
        assert one.report("Ben", entered=second) == "saved"
        assert one.saved() == ["16–14"]


def test_naming_another_winner_or_a_draw_is_a_dispute(one):
    one.report("Ada", 16, 14)
    for winner in (1, DRAW):
        assert one.report("Ben", entered=EnteredResult(winner=winner)) == "disputed"


def test_a_named_winner_agrees_with_any_lower_places_but_typed_places_must_match(three):
    three.report("Ada", entered=EnteredResult(places=(1, 2, 2)))
    assert three.report("Ben", 9, 5, 7) == "disputed"
    assert three.report("Ada", entered=EnteredResult(winner=0)) == "saved"
    assert match_detail(three.match).played(1).result.places == (1, 3, 2)


def test_scores_are_saved_in_place_of_a_report_that_only_names_the_winner(three):
    three.report("Ada", entered=EnteredResult(winner=0))
    assert three.report("Ben", 9, 5, 7) == "saved"
    assert three.saved() == ["9–5–7"]


def test_a_mistyped_report_is_corrected_by_sending_it_again(one):
    one.report("Ada", 16, 14)
    assert one.report("Ben", 16, 4) == "disputed"
    assert one.report("Ben", 16, 14) == "saved"
    assert (one.saved(), one.waiting()) == (["16–14"], [])


def test_a_resignation_that_only_one_player_ticked_is_kept(sheep):
    sheep.report("Ada", 9, 4)
    assert sheep.report("Ben", entered=EnteredResult(marks=("", "resigned"))) == "saved"
    assert sheep.saved() == ["9–4, Ben resigned"]


def test_a_resignation_contradicts_a_record_without_one(sheep):
    sheep.report("Ada", entered=RECORD)
    assert sheep.report("Ben", entered=scores(5, 3, marks=("", "resigned"))) == "disputed"


def test_a_player_withdraws_a_dispute_of_a_saved_result(one):
    play(one.match, 3, 1)
    one.dispute("Ben", revision=1)
    one.withdraw("Ada")
    assert one.waiting() == ["disputed"]
    for _twice in range(2):
        one.withdraw("Ben")
    assert (one.saved(), one.waiting()) == (["3–1"], [])
    assert logged(one.event)[-2:] == [
        "Round 1, table 1, game 1: Ben disagreed.",
        "Round 1, table 1, game 1: Ben withdrew a dispute.",
    ]


def test_sending_the_saved_result_withdraws_ones_dispute(one):
    play(one.match, 3, 1)
    one.report("Ben", 1, 3)
    assert one.report("Ben", 3, 1) == "saved"
    assert "Ben withdrew" in last_logged().text


def test_withdrawing_confirms_nothing(one):
    one.report("Ada", 3, 1)
    one.report("Ben", 1, 3)
    one.withdraw("Ben")
    assert (one.saved(), one.waiting()) == ([], ["reported"])


def test_two_who_agree_are_saved_once_the_third_withdraws(three):
    three.report("Ada", 3, 2, 1)
    three.dispute("Ben")
    three.report("Cy", 3, 2, 1)
    three.withdraw("Ben")
    assert (three.saved(), three.waiting()) == (["3–2–1"], [])


@pytest.mark.parametrize("desk_first", [True, False])
def test_a_record_of_the_desks_score_waits_for_the_arbiter(sheep, owner, checked, desk_first):
    steps = [lambda: play(sheep.match, 5, 3), lambda: sheep.report("Ada", entered=RECORD)]
    for step in steps if desk_first else reversed(steps):
        step()
    assert (sheep.waiting(), Game.objects.get().record) == (["reported"], "")
    with pytest.raises(Conflict, match="only the arbiter"):
        sheep.confirm("Ben")
    with checked():
        reports.accept_report(owner, latest())
    reports.accept_report(owner, latest())
    game = match_detail(sheep.match).played(1)
    assert (game.summary, game.check.status, game.game.revision) == ("5–3", "verified", 2)
    assert (game.result.record, sheep.waiting()) == (RECORD.record, [])
    assert "added what Ada reported" in last_logged().text

    play(sheep.match, 5, 3, revision=2)  # the desk takes the record off again
    assert sheep.waiting() == []


def test_a_single_report_does_not_change_a_saved_result(sheep, owner, checked):
    with checked():
        results.save_game(owner, sheep.match, 1, EnteredResult(places=(1, 2)))
        illegal = scores(16, 1, record=STOPS_EARLY.format("Ada", "Ben"))
        assert sheep.report("Ada", entered=illegal) == "reported"
    game = match_detail(sheep.match).played(1)
    assert (game.result, game.check.status) == (EnteredResult(places=(1, 2)), "plausible")
    reports.dismiss_reports(owner, latest())
    with pytest.raises(Conflict, match="no longer stands"):
        reports.accept_report(owner, latest())


def test_keeping_a_disputed_result_keeps_its_waiting_record(sheep, owner):
    play(sheep.match, 5, 3)
    sheep.report("Ada", entered=RECORD)
    sheep.dispute("Ben", revision=1)
    reports.dismiss_reports(owner, latest())
    (case,) = open_reports(sheep.event)
    assert (case.disputed, [claim.name for claim in case.claims]) == (False, ["Ada"])


def test_a_record_is_a_dispute_when_the_desk_enters_another_score(sheep, owner):
    sheep.report("Ada", entered=RECORD)
    play(sheep.match, 3, 5)
    assert sheep.waiting() == ["disputed"]
    reports.accept_report(owner, latest())
    assert (sheep.saved(), sheep.waiting()) == (["5–3"], [])


def test_the_desk_decides_a_dispute_against_a_record_by_entering_a_result(sheep):
    sheep.report("Ada", entered=RECORD)
    sheep.report("Ben", 3, 5)
    play(sheep.match, 4, 5)
    assert (sheep.saved(), sheep.waiting()) == (["4–5"], [])


def test_a_report_that_had_lapsed_before_an_upgrade_stays_so(sheep):
    sheep.report("Ada", entered=RECORD)
    play(sheep.match, 3, 5)
    Game.objects.update(saved_at=None)
    assert sheep.waiting() == []


def test_a_record_is_offered_in_place_of_a_flagged_one_only(sheep, owner, checked):
    with checked():
        entered = scores(5, 3, record=STOPS_EARLY.format("Ada", "Ben"))
        results.save_game(owner, sheep.match, 1, entered)
        assert sheep.report("Ben", entered=entered) == "saved"
    assert sheep.report("Ben", entered=entered) == "saved"
    assert sheep.report("Ada", entered=RECORD) == "reported"
    with checked():
        reports.accept_report(owner, latest())
    assert match_detail(sheep.match).played(1).check.status == "verified"
    assert sheep.report("Ben", entered=entered) == "saved"


def test_typing_the_score_of_ones_own_record_keeps_the_record(sheep):
    sheep.report("Ada", entered=RECORD)
    sheep.report("Ada", 5, 3)
    sheep.confirm("Ben")
    assert Game.objects.get().record == RECORD.record


@pytest.mark.parametrize(
    ("first", "second", "same"), [("a", "a", True), ("a", "b", False), ("", "", False)]
)
def test_one_phone_for_both_seats_is_recorded(one, first, second, same):
    one.report("Ada", 3, 1, phone=first)
    one.confirm("Ben", phone=second)
    assert Game.objects.get().same_phone is same
    assert last_logged().text.endswith("on the same phone.") is same
    play(one.match, 3, 2, revision=1)
    assert not Game.objects.get().same_phone


def test_an_event_can_require_a_second_phone(owner):
    one = Table(owner, second_phone=True)
    one.report("Ada", 3, 1, phone="a")
    adas = latest()
    for phone in ("a", ""):
        with pytest.raises(Refused, match="another phone"):
            one.confirm("Ben", adas, phone)
    assert one.report("Ben", 3, 1, phone="a") == "reported"
    one.withdraw("Ben")
    assert one.saved() == []
    one.confirm("Ben", adas, "b")
    assert (one.saved(), Game.objects.get().same_phone) == (["3–1"], False)
