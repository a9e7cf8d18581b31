"""Changing a published round: what is kept, what is refused, and what follows."""

from fractions import Fraction
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.events import TWO_TILES, ids, make_event, play, scores, seat, table
from tests.support.rounds import (
    byes,
    correct,
    draft,
    entry,
    first_name_wins,
    fresh,
    logged,
    names_at,
    order,
    pairs,
    play_rounds,
    progress,
)
from tournaments.core.errors import Conflict, Refused
from tournaments.entries.services import attendance, entries, notes
from tournaments.events.services import stages
from tournaments.hall.services import reports
from tournaments.models import Entry, Event, Match, Round
from tournaments.results.services import results, tables
from tournaments.rounds.queries.changes import warnings_after_changes
from tournaments.rounds.queries.drafts import staleness, warnings_of
from tournaments.rounds.services import changes, drafts, rounds
from tournaments.rules.entered_results import EnteredResult
from tournaments.rules.formats.swiss import Swiss
from tournaments.rules.results import ByeKind


class Arbiter:
    """Changes one round, with players given by name."""

    def __init__(self, round_):
        self.round, self.event = fresh(round_), round_.stage.event
        self.actor = self.event.olympiad.organiser

    def ids(self, names):
        return [ids(self.event)[name] for name in names.split()]

    def put(self, *tables, byes=None, **options):
        given = byes and [(*self.ids(name), ByeKind(kind)) for name, kind in byes.items()]
        tables = [self.ids(names) for names in tables]
        return changes.change_round(self.actor, self.round, tables, given, **options)

    def add(self, names):
        return changes.add_table(self.actor, self.round, self.ids(names))

    def swap(self, names, **options):
        return changes.swap(self.actor, self.round, *self.ids(names), **options)

    def replace(self, names, **options):
        return changes.replace_player(self.actor, self.round, *self.ids(names), **options)

    def match(self, name):
        return self.round.matches.get(seats__entry=ids(self.event)[name])

    def forfeit(self, name):
        results.set_absent(self.actor, self.match(name), self.ids(name))

    def walk_in(self, name, **values):
        entries.add_entries(self.actor, self.event, [entries.NewEntry(name, **values)])

    @property
    def tables(self):
        """Each table's number and players. An absent player has a star."""
        found = []
        for match in self.round.matches.order_by("table", "id"):
            seats = zip(names_at(match), match.seats.all(), strict=True)
            found.append((match.table, " ".join(n + "*" * s.absent for n, s in seats)))
        return sorted(found, key=lambda row: row[0] or 999)

    @property
    def points(self):
        return {name: points for _rank, name, points in table(self.event) if points}

    @property
    def seeds(self):
        names = {pk: name for name, pk in ids(self.event).items()}
        return [names[one.entry_id] for one in self.round.stage.starters.order_by("seed")]


def swiss(owner, **settings):
    """Ada – Ben and Cy – Di, with a bye for Eve."""
    event = make_event(owner, 5, **{"format": "swiss", "rounds_planned": 3} | settings)
    bye = [(ids(event)["Eve"], ByeKind.FULL)]
    return Arbiter(seat(event, ["Ada", "Ben"], ["Cy", "Di"], byes=bye)[0].round)


def started(owner, players, format, late=(), **settings):
    """Round 1 as the format seats it, without those who are `late` to check in."""
    event = make_event(owner, players, format=format, **settings)
    attendance.check_in(owner, event, [ids(event)[name] for name in late], here=False)
    return Arbiter(seat(event)[0].round)


def test_a_latecomer_plays_the_bye_and_the_other_tables_are_untouched(owner):
    now = swiss(owner)
    play(now.match("Ada"), 1, 0)
    reports.report_game(now.match("Cy").secret, *now.ids("Cy"), 1, scores(1, 0))
    before = list(now.round.matches.values())
    now.walk_in("Flo", rating=2500)
    now.walk_in("Gus")
    assert now.points == {"Ada": 1, "Eve": 1}
    now.add("Eve Flo")
    # Table 1 is free again, but its number is not used twice.
    assert now.tables == [(1, "Ada Ben"), (2, "Cy Di"), (3, "Eve Flo")]
    assert list(now.round.matches.filter(table__lt=3).values()) == before
    assert now.match("Cy").reports.filter(set_aside=False).count() == 1
    assert (byes(now.round), now.points, warnings_of(now.round)) == ({}, {"Ada": 1}, [])
    assert now.seeds == ["Ada", "Ben", "Cy", "Di", "Eve", "Flo"]
    assert logged(now.event)[-2:] == [
        "Round 1: Eve no longer has a bye.",
        "Round 1, table 3: seated Eve, Flo.",
    ]


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("Ben Di", [(1, "Ada Di"), (2, "Cy Ben")]),
        ("Ada Cy", [(1, "Cy Ben"), (2, "Ada Di")]),
        ("Ada Di", [(1, "Di Ben"), (2, "Cy Ada")]),
        ("Ada Ben", [(1, "Ben Ada"), (2, "Cy Di")]),
        ("Di Eve", [(1, "Ada Ben"), (2, "Cy Eve")]),
    ],
)
def test_only_the_two_who_are_swapped_move(owner, names, expected):
    now = swiss(owner)
    now.swap(names)
    assert now.tables == expected
    assert byes(now.round) == {"Di" if "Eve" in names else "Eve": "full"}


def test_the_order_of_the_tables_is_no_change_and_a_changed_one_keeps_its_number(owner):
    now = swiss(owner)
    tables.move_match(owner, now.match("Ada"), 7)
    lines = logged(now.event)
    assert not now.put("Ada Ben", "Cy Di", revision=99).changed
    assert (now.round.revision, logged(now.event)) == (1, lines)
    now.put("Eve Ben", "Cy Di")
    assert (now.tables, byes(now.round)) == ([(2, "Cy Di"), (7, "Eve Ben")], {})
    assert warnings_of(now.round) == ["Ada has neither a seat nor a bye."]
    assert logged(now.event)[-1] == "Round 1: left Ada without a seat."


def test_what_a_table_has_is_never_lost(owner):
    now = swiss(owner, game="battle-sheep", games_per_match=2)
    match, (ada,) = now.match("Ada"), now.ids("Ada")

    def refused(why):
        for wanted in (["Ben Ada", "Cy Di"], ["Ada Eve", "Cy Di"], ["Cy Di"]):
            with pytest.raises(Refused, match=rf"table 1 \(Ada – Ben\) {why}") as refusal:
                now.put(*wanted)
            assert not isinstance(refusal.value, Conflict)
        assert (now.match("Ada"), byes(now.round)) == (match, {"Eve": "full"})

    reports.report_game(match.secret, ada, 1, scores(9, 8))
    refused("has a report")
    reports.dismiss_reports(owner, match.reports.get())
    results.save_game(owner, match, 1, EnteredResult(record=TWO_TILES.format("Ada", "Ben")))
    refused("has a game's record")
    play(match, 9, 8, revision=1)
    refused("has a result")
    results.clear_game(owner, match, 1, 2)
    results.end_match(owner, match)
    refused("was ended")
    results.end_match(owner, match, ended=False)
    now.swap("Ada Ben")
    with pytest.raises(Conflict):  # a form that was opened for Ada – Ben
        play(match, 9, 8)


def test_replacing_an_absentee_takes_back_the_forfeit_and_leaves_them_in_the_event(owner):
    now = swiss(owner)
    now.forfeit("Ben")
    now.forfeit("Di")
    now.replace("Ben Eve", seen_absent=True)
    assert now.tables == [(1, "Ada Eve"), (2, "Cy Di*")]
    assert (now.points, warnings_of(now.round)) == ({"Cy": 1}, [])
    assert "Round 1: Eve replaced Ben." in logged(now.event)
    play(now.match("Ada"), 1, 0)
    assert draft(now.event).seats.filter(entry=entry(now.event, "Ben")).exists()


def test_an_absentee_who_has_arrived_is_not_replaced_from_an_old_page(owner):
    with pytest.raises(Conflict, match="Ben is no longer marked absent"):
        swiss(owner).replace("Ben Eve", seen_absent=True)


def test_a_swap_never_gives_an_absentee_points(owner):
    now = swiss(owner)
    now.forfeit("Ben")
    now.swap("Ben Di")
    assert (now.tables, now.points) == ([(1, "Ada Di"), (2, "Cy Ben*")], {"Cy": 1, "Eve": 1})
    now.swap("Ben Eve")
    assert (now.tables, now.points) == ([(1, "Ada Di"), (2, "Cy Eve")], {})


def test_two_who_won_by_forfeit_can_meet_and_an_absentee_can_be_given_a_new_opponent(owner):
    now = swiss(owner)
    now.forfeit("Ben")
    now.forfeit("Di")
    now.put("Ada Cy", "Ben Di")
    assert now.tables == [(1, "Ada Cy"), (2, "Ben* Di*")]
    now.walk_in("Flo")
    now.put("Ada Cy", "Eve Ben", "Flo Di")
    assert sorted(names for _table, names in now.tables) == ["Ada Cy", "Eve Ben", "Flo Di"]
    now.forfeit("Ben")
    now.put("Ada Cy", "Ben Eve", "Flo Di")
    assert now.points == {"Eve": 1}


def test_byes_stay_unless_they_are_given(owner):
    event = make_event(owner, 6, format="swiss")
    notes.request_bye(owner, entry(event, "Flo"), 1, "half")
    now = Arbiter(seat(event)[0].round)
    first, second = (names for _table, names in now.tables)
    now.put(first, " ".join(reversed(second.split())))
    assert now.points == {"Eve": 1, "Flo": Fraction(1, 2)}
    now.swap("Ada Flo")  # the half point was Flo's own
    assert byes(now.round) == {"Eve": "full", "Ada": "zero"}
    now.swap("Ada Flo")
    assert byes(now.round) == {"Eve": "full", "Flo": "half"}
    now.put(first, second, byes={"Eve": "half"})
    assert byes(now.round) == {"Eve": "half"}


def test_someone_who_has_left_forfeits_a_new_seat_and_gains_no_bye(owner):
    now = swiss(owner)
    for name in ("Ben", "Eve"):
        attendance.withdraw(owner, entry(now.event, name))
    now.swap("Ben Di")  # Ben had left without forfeiting this round
    now.swap("Ada Eve")
    assert now.tables == [(1, "Eve* Di"), (2, "Cy Ben")]
    assert warnings_of(now.round) == ["Eve has left, and forfeits this match."]
    now.swap("Ada Ben")
    assert byes(now.round) == {}


def test_bad_seatings_are_refused_and_change_nothing(owner):
    now = swiss(owner, game="battle-sheep")
    now.walk_in("Flo")
    Entry.objects.filter(pk__in=now.ids("Flo")).update(status="waiting")
    lines = logged(now.event)
    for why, change in {
        "Ada is seated twice": lambda: now.put("Ada Ben", "Cy Ada"),
        "Eve is seated twice": lambda: now.put("Ada Eve", byes={"Eve": "full"}),
        "Table 2 has 1": lambda: now.put("Ada Ben", "Cy"),
        "take the round back": now.put,
        "waiting list": lambda: now.replace("Ada Flo"),
        "Ada is at a table already": lambda: now.add("Eve Ada"),
        "Eve is not at a table": lambda: now.replace("Eve Flo"),
        "two different": lambda: now.swap("Ada Ada"),
        "changed in the meantime": lambda: now.swap("Ada Cy", revision=2),
    }.items():
        with pytest.raises(Refused, match=why):
            change()
    assert (now.tables, logged(now.event)) == ([(1, "Ada Ben"), (2, "Cy Di")], lines)
    Event.objects.update(awarded_at="2026-01-01T12:00Z")
    with pytest.raises(Refused, match="medals have been awarded"):
        now.swap("Ada Cy")


def test_rematches_come_and_go_with_the_change_and_outdate_the_next_draft(owner):
    event = make_event(owner, 4, format="swiss", rounds_planned=3)
    first_name_wins(seat(event, ["Ada", "Ben"], ["Cy", "Di"]))
    now = Arbiter(seat(event, ["Ada", "Cy"], ["Ben", "Di"])[0].round)
    next_round = draft(event, without_waiting=True)
    assert now.swap("Cy Ben").notes == ["The draft of Round 3 is now out of date."]
    assert warnings_of(now.round) == ["Ada and Ben have met before.", "Cy and Di have met before."]
    assert staleness(fresh(next_round))
    with pytest.raises(Conflict):
        rounds.publish_round(owner, next_round, revision=1)
    now.swap("Ben Di")
    assert warnings_of(now.round) == []
    drafts.seat_again(owner, next_round)
    assert (sorted(pairs(next_round)), staleness(fresh(next_round))) == (["Ada Cy", "Ben Di"], [])


def test_a_latecomer_takes_the_free_place_of_an_all_play_all(owner):
    now = started(owner, 7, "round-robin", late=["Flo", "Gus"])
    (resting,) = byes(now.round)
    assert now.add(f"{resting} Flo").notes == []
    first_name_wins(now.round.matches.all())
    play_rounds(now.event, 4)
    assert progress(now.event).finished
    assert now.points == {"Ada": 5, "Ben": 4, "Cy": 3, "Di": 2, "Eve": 1}


def test_an_all_play_all_published_ahead_warns_and_still_lets_everyone_meet(owner):
    now = started(owner, 4, "round-robin")
    seat(now.event)
    assert now.tables == [(1, "Ada Di"), (2, "Ben Cy")]
    assert now.swap("Di Ben").notes == [
        "The number of rounds in this stage has gone from 3 to 4.",
        "Later rounds are published already, and stay as they are.",
    ]
    assert now.tables == [(1, "Ada Ben"), (2, "Di Cy")]
    assert len(warnings_of(now.round)) == 2  # these are round 2's pairs
    while not progress(now.event).all_seated:
        seat(now.event)
    assert len({pair for round_ in Round.objects.all() for pair in pairs(round_)}) == 6


def test_a_late_walk_in_takes_the_byes_place_in_a_knockout(owner):
    now = started(owner, 7, "knockout", late=["Gus"])
    assert byes(now.round).keys() == {"Ada", "Ben"}
    assert now.add("Ben Gus").notes == []
    assert entry(now.event, "Gus").checked_in
    first_name_wins(now.round.matches.all())
    semis = seat(now.event)
    assert pairs(semis[0].round) == ["Ada Di", "Ben Cy"]
    with pytest.raises(Refused, match="A later round follows"):
        now.add("Ada Gus")


def test_a_swap_in_a_knockout_moves_two_players_and_leaves_the_bracket(owner):
    now = started(owner, 8, "knockout")  # 1–8, 4–5 | 2–7, 3–6
    now.swap("Ada Cy")
    first_name_wins(now.round.matches.all())
    assert pairs(seat(now.event)[0].round) == ["Cy Di", "Ada Ben"]
    assert not progress(now.event).affected


def test_a_lucky_loser_is_the_arbiters_choice_until_it_is_undone(owner):
    first = started(owner, 4, "knockout", bronze_match=False)
    first_name_wins(first.round.matches.all())
    final = Arbiter(seat(first.event)[0].round)
    final.replace("Ben Cy")
    assert not progress(final.event).affected
    assert "Cy is seated, but has been knocked out." in warnings_of(final.round)
    final.replace("Cy Ben")
    assert (warnings_of(final.round), final.round.overrides.count()) == ([], 0)
    correct(first.match("Ben"), Ben=0, Cy=1)
    final.swap("Ada Ben")
    assert progress(final.event).affected == [final.match("Ada").pk]


def test_the_bronze_match_stays_the_bronze_match(owner):
    first = started(owner, 4, "knockout", bronze_match=True)
    first_name_wins(first.round.matches.all())
    last = Arbiter(seat(first.event)[0].round)
    last.swap("Cy Di")
    assert (last.match("Cy").bronze, last.match("Ada").bronze) == (True, False)
    assert not last.match("Cy").seats.filter(from_match=None).exists()


def test_a_substitute_in_a_later_stage_is_ranked_there_only_while_seated(owner):
    first = started(owner, 4, "round-robin")
    stages.add_stage(owner, first.event, format="knockout", qualifiers=2)
    first_name_wins(first.round.matches.all())
    play_rounds(first.event, 2)
    final = Arbiter(seat(first.event)[0].round)
    with pytest.raises(Refused, match="A later stage"):
        first.swap("Ada Ben")
    final.replace("Ben Di")
    final.replace("Di Cy")
    assert (final.seeds, progress(final.event).affected) == (["Ada", "Ben", "Cy"], [])
    play(final.match("Ada"), 1, 0)
    assert order(final.event) == [(1, "Ada"), (2, "Cy"), (3, "Ben"), (4, "Di")]


def test_a_latecomer_joins_a_smaller_table_or_a_score_list(owner):
    now = started(owner, 8, "swiss", late=["Hal"], table_size=4)
    (_one, four), (_two, three) = now.tables
    changes.join_table(owner, now.round, *now.ids("Hal"), now.ids(three)[0])
    assert now.tables == [(1, four), (2, f"{three} Hal")]
    quiz = started(owner, 3, "score-list", late=["Cy"])
    play(quiz.match("Ada"), 12)
    quiz.add("Cy")
    play(quiz.match("Cy"), 15)
    assert (quiz.points, quiz.match("Cy").table) == ({"Cy": 15, "Ada": 12}, None)
    assert not quiz.swap("Ada Ben").changed


def test_a_latecomer_joins_the_pool_of_their_table(owner):
    now = swiss(owner)
    stage_entries = now.round.stage.starters
    stage_entries.update(pool=1)
    stage_entries.filter(entry__in=now.ids("Cy Di")).update(pool=2)
    for name in ("Flo", "Gus", "Hal"):
        now.walk_in(name)
    now.add("Eve Flo")
    now.add("Gus Hal")
    pools = stage_entries.order_by("seed").values_list("pool", flat=True)
    assert list(pools) == [1, 1, 2, 2, 1, 1, 2, 2]


def test_with_few_sets_a_table_keeps_its_set_unless_a_forfeit_passed_it_on(owner):
    now = swiss(owner, sets=1)
    now.swap("Ada Cy")
    assert now.tables == [(1, "Cy Ben"), (None, "Ada Di")]
    now.forfeit("Ben")
    now.replace("Ben Eve")
    assert now.tables == [(1, "Ada Di"), (None, "Cy Eve")]
    play(now.match("Ada"), 1, 0)
    assert now.match("Cy").table == 1


def test_a_fixed_table_is_given_to_a_new_table_and_warned_of_at_a_changed_one(owner):
    now = swiss(owner)
    now.walk_in("Flo")
    Entry.objects.filter(pk__in=now.ids("Flo")).update(fixed_table=9)
    now.add("Eve Flo")
    assert (now.match("Flo").table, warnings_after_changes(now.round)) == (9, [])
    now.swap("Flo Ben")
    assert "Flo is not at their fixed table" in warnings_after_changes(now.round)[0]
    tables.move_match(owner, now.match("Flo"), 9)
    assert warnings_after_changes(now.round) == []


def test_a_format_can_forbid_changes_or_seating_someone_who_is_still_playing(owner, monkeypatch):
    first = swiss(owner)
    first.walk_in("Flo")
    second = Arbiter(seat(first.event, ["Eve", "Flo"], without_waiting=True)[0].round)
    monkeypatch.setattr(Swiss, "seats_the_free", True)
    with pytest.raises(Refused, match="Ada is still playing: Round 1, table 1"):
        second.replace("Flo Ada")
    play(first.match("Ada"), 1, 0)
    second.replace("Flo Ada")
    assert first.replace("Di Flo").notes == []
    monkeypatch.setattr(Swiss, "moves_players", True)
    with pytest.raises(Refused, match="the site moves the players"):
        first.swap("Cy Flo")


def test_the_number_of_queries_does_not_grow_with_the_round(owner):
    counts = []
    for players in (6, 60):
        now = started(owner, players, "swiss")
        pair = now.ids("Ada Ben")
        with CaptureQueriesContext(connection) as queries:
            changes.swap(owner, now.round, *pair)
        counts.append(len(queries))
    assert counts[0] == counts[1]


@pytest.mark.parametrize(
    ("format", "size"), [("swiss", 2), ("swiss", 3), ("round-robin", 2), ("knockout", 2)]
)
def test_an_event_with_random_changes_keeps_its_results_and_reaches_its_end(owner, format, size):
    random = Random(size)
    now = started(owner, 6, format, late=["Flo"], table_size=size)
    names = sorted(ids(now.event))
    for _round in range(20):
        played = now.round.matches.order_by("id").first()
        first_name_wins([played])
        for _change in range(3 if now.round.number < 3 else 0):
            pair = random.sample(sorted(set(names) - set(names_at(played))), 2)
            try:
                random.choice([now.swap, now.replace, now.add])(" ".join(pair))
            except Refused:
                continue
        assert Match.objects.get(pk=played.pk).secret == played.secret
        numbers = [number for number, _names in now.tables]
        assert len(set(numbers) - {None}) == len(numbers)
        first_name_wins(now.round.matches.exclude(pk=played.pk))
        assert not progress(now.event).affected
        if progress(now.event).finished:
            return
        now = Arbiter(seat(now.event)[0].round)
    raise AssertionError("the event never ended")
