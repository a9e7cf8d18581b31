"""Whatever an arbiter might do, in any order, in every format and at every size of table.

It is seeded and short. For a longer run with fresh seeds: STATEFUL_EVENTS=200 ./test tests/stateful
"""

import os
from contextlib import ExitStack
from copy import copy, deepcopy

import pytest
from django.db import connection
from hypothesis import HealthCheck, Phase, assume, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tests.stateful import invariants
from tests.stateful.arbiter import BYES, Arbiter
from tournaments.core.cache import bypassed

EVENTS = int(os.environ.get("STATEFUL_EVENTS", 0))
SETTINGS = settings(
    max_examples=EVENTS or 1,
    stateful_step_count=30 if EVENTS else 14,
    derandomize=False,
    suppress_health_check=list(HealthCheck),
    phases=[Phase.generate],  # shrinking would take many minutes
)
TABLES = ("round-robin", "swiss", "knockout", "final")
SHAPES = [(format, size) for format in TABLES for size in (2, 3, 4, 7)] + [("score-list", 1)]
SHAPES += [("pools", 2), ("pools", 3), ("swiss-pools", 2), ("plate", 2), ("plate", 4)]
SHAPES += [("double-elimination", 2), ("drop-in", 2), ("drop-in", 3), ("drop-in-per-game", 2)]
SHAPES += [("poker", 2), ("poker", 6)]
LATER_STAGES = [("knockout", 2), None, ("final", 2), ("knockout", 4), ("round-robin", 3)]

picks = st.integers(0, 99)
chance = st.randoms(use_true_random=True)  # from a seed that Hypothesis draws


def pick(options, number):
    return options[number % len(options)]


def scores(chance):
    """Few values, so that ties are common."""
    return [chance.randint(-1, 3) for _seat in range(10)]


class AnyOrder(RuleBasedStateMachine):
    shape = SHAPES[0]

    def __init__(self):
        super().__init__()
        self.statements = set()  # the first words of the SQL since the last check
        self.responses = None  # to every read, at that check
        self.done = set()  # slow steps that were taken since the rows last changed
        self.doing = set()
        self.cleanup = ExitStack()
        self.cleanup.enter_context(connection.execute_wrapper(self.record_sql))

    def record_sql(self, execute, sql, *arguments):
        self.statements.add(sql.split(maxsplit=1)[0])
        return execute(sql, *arguments)

    def is_new(self, step):
        """Return False if the step was taken since the last write. Hypothesis repeats steps."""
        self.doing.add(step)
        return step not in self.done

    def teardown(self):
        self.cleanup.close()

    @initialize(chance=chance, varied=st.booleans())
    def begin(self, chance, varied):
        """Start some way into the event, so that a few steps can reach its end."""
        assume(varied)  # skips Hypothesis's first example, which repeats one step throughout
        format, size = self.shape
        # Without the shape in the seed, every shape's first event would be alike.
        chance.seed(f"{self.shape} {chance.random()}")
        most = 2 * size + 2 if format in TABLES else 2 * size + 5
        self.arbiter = Arbiter(
            format,
            size,
            players=size if format == "final" else chance.randint(size + 1, most),
            games=chance.choice([1, 1, 2]),
            lowest_wins=chance.random() < 0.4,
            advance=chance.randint(1, 2),
            bronze=chance.random() < 0.5,
            then=chance.choice(LATER_STAGES),
        )
        self.play_on(chance, chance.choice([0, 3, 8, 15, 99, 99]))

    def play_on(self, chance, steps):
        for _step in range(steps):
            invariants.standings_equal_the_model(self.arbiter)
            if not invariants.take_next_step(self.arbiter, scores(chance)):
                return True
        return False

    def games(self):
        matches = self.arbiter.matches()
        return [(stage, match, number) for stage, match in matches for number in match.games]

    def open_matches(self):
        return [pair for pair in self.arbiter.matches() if not pair[0].is_over(pair[1])]

    def forfeited(self):
        return [match for _stage, match in self.arbiter.matches() if match.absent]

    @property
    def poker(self):
        return self.arbiter.event.stages[0]

    def playing(self):
        return [e for e in self.arbiter.entries() if e not in self.arbiter.event.left]

    @rule(chance=chance)
    def follow_next_steps(self, chance):
        self.play_on(chance, chance.randint(1, 6))

    @precondition(lambda self: not self.arbiter.draft)
    @rule(without_waiting=st.booleans())
    def seat(self, without_waiting):
        progress = self.arbiter.progress()
        if not progress["finished"]:
            self.arbiter.seat(without_waiting)

    @precondition(lambda self: self.arbiter.draft)
    @rule()
    def publish(self):
        self.arbiter.publish()

    @precondition(lambda self: self.arbiter.draft)
    @rule(first=picks, second=picks)
    def swap(self, first, second):
        entries = self.arbiter.entries()
        self.arbiter.swap(pick(self.arbiter.draft["byes"] or entries, first), pick(entries, second))

    @precondition(lambda self: self.arbiter.started[-1].open_matches)
    @rule(chance=chance)
    def swap_in_play(self, chance):
        seated = [e for match in self.arbiter.started[-1].rounds[-1].matches for e in match.seats]
        if len(seated) > 1 and self.arbiter.started[-1].size > 1:
            self.arbiter.swap_in_play(*chance.sample(seated, 2))

    @precondition(lambda self: self.shape[0] == "poker" and self.poker.in_play)
    @rule(who=picks, together=st.booleans())
    def put_out(self, who, together):
        self.arbiter.put_out(self.poker, pick(sorted(self.poker.still_in), who), together)

    @precondition(lambda self: self.shape[0] == "poker" and self.poker.out)
    @rule(who=picks)
    def bring_back_in(self, who):
        self.arbiter.bring_back_in(self.poker, pick(self.poker.out, who)[0])

    @precondition(lambda self: self.shape[0] == "swiss" and not self.arbiter.draft)
    @rule(who=picks, kind=st.sampled_from(list(BYES)))
    def ask_for_bye(self, who, kind):
        self.arbiter.ask_for_bye(pick(self.arbiter.entries(), who), kind)

    @precondition(open_matches)
    @rule(which=picks, chance=chance)
    def enter(self, which, chance):
        stage, match = pick(self.open_matches(), which)
        missing = [number for number in range(1, stage.games + 1) if number not in match.games]
        self.arbiter.enter(stage, match, chance.choice(missing), scores(chance))

    @precondition(games)
    @rule(which=picks, chance=chance)
    def correct(self, which, chance):
        self.arbiter.enter(*pick(self.games(), which), scores(chance))

    @precondition(games)
    @rule(which=picks)
    def clear(self, which):
        self.arbiter.clear(*pick(self.games(), which)[1:])

    @precondition(open_matches)
    @rule(which=picks, chance=chance)
    def forfeit(self, which, chance):
        _stage, match = pick(self.open_matches(), which)
        absent = chance.sample(match.present, chance.choice([1, 1, len(match.present)]))
        self.arbiter.forfeit(match, match.absent.union(absent))

    @precondition(forfeited)
    @rule(which=picks)
    def undo_a_forfeit(self, which):
        self.arbiter.forfeit(pick(self.forfeited(), which), [])

    @precondition(games)
    @rule(which=picks)
    def dispute(self, which):
        self.arbiter.dispute(*pick(self.games()[-3:], which)[1:])

    @rule(who=picks)
    def withdraw(self, who):
        if playing := self.playing():
            self.arbiter.withdraw(pick(playing, who))

    @precondition(lambda self: self.shape[0] != "final")
    @rule()
    def enter_late(self):
        self.arbiter.enter_late()

    @rule(chance=chance)
    def rule_on_ties(self, chance):
        stage = chance.choice(self.arbiter.started)
        for tie in stage.tied_groups():
            if len(tie) > 1:
                self.arbiter.rule(stage, chance.sample(sorted(tie), len(tie)))

    @precondition(lambda self: self.arbiter.draft or self.arbiter.event.stages[0].rounds)
    @rule()
    def take_back(self):
        self.arbiter.take_back()

    @precondition(lambda self: self.arbiter.event.needs_repair)
    @rule()
    def repair(self):
        self.arbiter.repair()

    @rule()
    def award(self):
        if self.is_new("award") and self.arbiter.award():
            assert not self.arbiter.event.blocks_medals, "awarded too early"
            invariants.cached_reads_equal_uncached_ones(self.arbiter)
            self.arbiter.reopen()

    @rule(number=picks)
    def rename_the_olympiad(self, number):
        path = f"olympiads/{self.arbiter.olympiad}/"
        revision = self.arbiter.call("GET", path)["revision"]
        self.arbiter.call("PATCH", path, name=f"Games {number}", revision=revision)

    @rule()
    def open_every_page(self):
        if self.is_new("open every page"):
            invariants.nothing_returns_500(self.arbiter)

    @rule(chance=chance)
    def play_to_the_end(self, chance):
        if self.is_new("play to the end"):
            assert self.play_on(chance, 200), "the desk's steps never reach the end"
            self.doing.add("open every page")
            invariants.nothing_returns_500(self.arbiter)

    @invariant()
    def invariants_hold(self):
        if self.statements & {"INSERT", "UPDATE", "DELETE"}:
            self.check_changed_event()
            self.done.clear()
        elif self.statements:  # the rows are as they were, but the caches may not be
            invariants.standings_equal_the_model(self.arbiter)
            assert invariants.read_everything(self.arbiter) == self.responses, "cached"
        self.statements.clear()
        self.done |= self.doing
        self.doing.clear()

    def check_changed_event(self):
        invariants.standings_equal_the_model(self.arbiter)
        uncached = invariants.empty_caches if self.responses else bypassed
        self.responses = invariants.cached_reads_equal_uncached_ones(self.arbiter, uncached)
        invariants.medals_cannot_be_awarded_too_early(self.arbiter)
        trial = copy(self.arbiter)
        trial.event = deepcopy(trial.event)
        with invariants.rolled_back():
            invariants.take_next_step(trial, list(range(9, -1, -1)))


def marked(shape):
    """The size of a table changes no query, so PostgreSQL gets one size of each format."""
    return pytest.param(shape, marks=[pytest.mark.sqlite_only] * (shape[1] > 2))


# Outside a transaction, as the site runs: checks are enqueued, and rounds are cached.
@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    "shape", list(map(marked, SHAPES)), ids=lambda shape: f"{shape[0]}-{shape[1]}"
)
def test_the_invariants_hold_in_any_order(shape):
    machine = type("AnyOrder", (AnyOrder,), {"shape": shape})
    run_state_machine_as_test(machine if EVENTS else seed(str(shape))(machine), settings=SETTINGS)
