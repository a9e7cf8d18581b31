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
from tournaments.errors import Conflict, Refused
from tournaments.models import Change, Event, Game
from tournaments.models.reports import Report
from tournaments.queries.log import told
from tournaments.queries.matches import card_of
from tournaments.queries.reports import open_cases
from tournaments.queries.slip_codes import RoundClosed, match_behind
from tournaments.rules.slips import Slip
from tournaments.services import reports, results, slip_codes


class Table:
    """The first table of an event, and what its players do on their phones."""

    def __init__(self, owner, *tables, players=4, **settings):
        self.event = make_event(owner, players, **settings)
        self.match, *self.others = seat(self.event, *(tables or (["Ada", "Ben"], ["Cy", "Di"])))
        self.entry = ids(self.event)

    def report(self, name, *values, game=1, slip=None):
        return reports.report_game(
            self.match.secret, self.entry[name], game, slip or scores(*values)
        )

    def confirm(self, name, report=None):
        reports.confirm_report(self.match.secret, self.entry[name], (report or latest()).pk)

    def dispute(self, name, revision=0):
        reports.dispute_game(self.match.secret, self.entry[name], 1, revision)

    def saved(self):
        return [played.summary for played in card_of(self.match).games]

    def waiting(self):
        return [case.state for case in open_cases(self.event)]


def latest():
    return Report.objects.last()


def last_logged():
    return told(Change.objects.all()[:1])[0]


@pytest.fixture
def one(owner):
    return Table(owner)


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
    logged = Change.objects.count()
    one.confirm("Ben")
    assert one.report("Ada", 3, 1) == "saved"
    assert (Report.objects.count(), Game.objects.get().revision) == (1, 1)
    assert Change.objects.count() == logged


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


def test_a_third_seat_cannot_confirm_over_a_disagreement(owner):
    three = Table(owner, ["Ada", "Ben", "Cy"], players=3, table_size=3, format="swiss")
    three.report("Ada", 3, 2, 1)
    report = latest()
    three.dispute("Ben")
    three.dispute("Ben")
    with pytest.raises(Conflict):
        three.confirm("Cy", report)
    assert three.report("Cy", 3, 2, 1) == "disputed"
    assert (three.saved(), Report.objects.count()) == ([], 3)


def test_a_confirmation_is_of_the_report_that_was_seen(one):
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


def test_a_link_speaks_only_for_its_own_match(one):
    with pytest.raises(Refused, match="Only somebody who plays"):
        one.report("Cy", 3, 1)
    with pytest.raises(Refused, match="no game 2"):
        one.report("Ada", 3, 1, game=2)
    reports.report_game(one.others[0].secret, one.entry["Cy"], 1, scores(3, 1))
    with pytest.raises(Refused, match="no such report"):
        one.confirm("Ben")


def test_reports_are_bounded(one):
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


def test_a_reported_record_holds_no_names_and_is_credited_by_name(owner):
    sheep = Table(owner, game="battle-sheep")
    with pytest.raises(Refused, match="Enter the scores as well"):
        sheep.report("Ada", slip=Slip(record=STOPS_EARLY.format("Ada", "Ben")))
    sheep.report("Ada", slip=Slip(record=FIVE_THREE.format("Ben", "Ada")))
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
    assert match_behind(one.match.secret) == one.match  # the other table is still out
    play(one.others[0], 3, 1)
    with pytest.raises(RoundClosed):
        match_behind(one.match.secret)
    with pytest.raises(Refused, match="stays closed"):
        slip_codes.close_round(owner, one.match.round, closed=False)


def test_a_draft_closes_nothing_and_opens_nothing_and_medals_close_all(one):
    for match in (one.match, *one.others):
        play(match, 3, 1)
    draft = seat(one.event, ["Ada", "Cy"], ["Ben", "Di"], publish=False)
    assert match_behind(one.match.secret) == one.match
    with pytest.raises(Http404):
        match_behind(draft[0].secret)
    Event.objects.update(awarded_at=timezone.now())
    with pytest.raises(RoundClosed):
        match_behind(one.match.secret)


def test_a_replaced_code_stops_working(one, owner):
    leaked = one.match.secret
    slip_codes.replace_code(owner, one.match)
    with pytest.raises(Http404):
        match_behind(leaked)
    assert one.report("Ada", 3, 1) == "reported"
