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

from tests.stateful import promises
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
SHAPES = [(format, size) for format in TABLES for size in (2, 3, 4)] + [("score-list", 1)]
LATER_STAGES = [("knockout", 2), None, ("final", 2), ("knockout", 4), ("round-robin", 3)]

picks = st.integers(0, 99)
dice = st.randoms(use_true_random=True)  # from a seed that Hypothesis draws


def pick(options, number):
    return options[number % len(options)]


def scores(dice):
    """Few values, so that ties are common."""
    return [dice.randint(-1, 3) for _seat in range(4)]


class AnyOrder(RuleBasedStateMachine):
    shape = SHAPES[0]

    def __init__(self):
        super().__init__()
        self.statements = set()  # the first words of the SQL since the promises were last checked
        self.answers = None  # to every read, at that time
        self.done = set()  # slow steps that were taken since the rows last changed
        self.doing = set()
        self.watching = ExitStack()
        self.watching.enter_context(connection.execute_wrapper(self.note))

    def note(self, execute, sql, *arguments):
        self.statements.add(sql.split(maxsplit=1)[0])
        return execute(sql, *arguments)

    def is_new(self, step):
        """False for a step that was taken on these very rows. Hypothesis often repeats itself."""
        self.doing.add(step)
        return step not in self.done

    def teardown(self):
        self.watching.close()

    @initialize(dice=dice, varied=st.booleans())
    def begin(self, dice, varied):
        """Start some way into the event, so that a few steps can reach its end."""
        assume(varied)  # skips Hypothesis's first example, which repeats one step throughout
        format, size = self.shape
        dice.seed(f"{self.shape} {dice.random()}")  # or every shape's first event would be alike
        self.arbiter = Arbiter(
            format,
            size,
            players=size if format == "final" else dice.randint(size + 1, 2 * size + 2),
            games=dice.choice([1, 1, 2]),
            lowest_wins=dice.random() < 0.4,
            advance=dice.randint(1, 2),
            bronze=dice.random() < 0.5,
            then=dice.choice(LATER_STAGES),
        )
        self.play_on(dice, dice.choice([0, 3, 8, 15, 99, 99]))

    def play_on(self, dice, steps):
        for _step in range(steps):
            promises.standings_equal_the_model(self.arbiter)
            if not promises.follow_the_desk(self.arbiter, scores(dice)):
                return True
        return False

    def games(self):
        matches = self.arbiter.matches()
        return [(stage, match, number) for stage, match in matches for number in match.games]

    def open_matches(self):
        return [pair for pair in self.arbiter.matches() if not pair[0].is_over(pair[1])]

    def forfeited(self):
        return [match for _stage, match in self.arbiter.matches() if match.absent]

    def playing(self):
        return [e for e in self.arbiter.entries() if e not in self.arbiter.event.left]

    @rule(dice=dice)
    def follow_the_desk(self, dice):
        self.play_on(dice, dice.randint(1, 6))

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

    @precondition(lambda self: self.shape[0] == "swiss" and not self.arbiter.draft)
    @rule(who=picks, kind=st.sampled_from(list(BYES)))
    def ask_for_bye(self, who, kind):
        self.arbiter.ask_for_bye(pick(self.arbiter.entries(), who), kind)

    @precondition(open_matches)
    @rule(which=picks, dice=dice)
    def enter(self, which, dice):
        stage, match = pick(self.open_matches(), which)
        missing = [number for number in range(1, stage.games + 1) if number not in match.games]
        self.arbiter.enter(stage, match, dice.choice(missing), scores(dice))

    @precondition(games)
    @rule(which=picks, dice=dice)
    def correct(self, which, dice):
        self.arbiter.enter(*pick(self.games(), which), scores(dice))

    @precondition(games)
    @rule(which=picks)
    def clear(self, which):
        self.arbiter.clear(*pick(self.games(), which)[1:])

    @precondition(open_matches)
    @rule(which=picks, dice=dice)
    def forfeit(self, which, dice):
        _stage, match = pick(self.open_matches(), which)
        absent = dice.sample(match.present, dice.choice([1, 1, len(match.present)]))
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

    @rule(dice=dice)
    def rule_on_ties(self, dice):
        stage = dice.choice(self.arbiter.started)
        for tie in stage.levels():
            if len(tie) > 1:
                self.arbiter.rule(stage, dice.sample(sorted(tie), len(tie)))

    @precondition(lambda self: self.arbiter.draft or self.arbiter.event.stages[0].rounds)
    @rule()
    def take_back(self):
        self.arbiter.take_back()

    @precondition(lambda self: self.arbiter.event.upset)
    @rule()
    def put_right(self):
        self.arbiter.put_right()

    @rule()
    def award(self):
        if self.is_new("award") and self.arbiter.award():
            assert not self.arbiter.event.contradicted, "awarded though contradicted"
            promises.cached_reads_equal_uncached_ones(self.arbiter)
            self.arbiter.reopen()

    @rule(number=picks)
    def rename_the_olympiad(self, number):
        path = f"olympiads/{self.arbiter.olympiad}/"
        revision = self.arbiter.must("GET", path)["revision"]
        self.arbiter.must("PATCH", path, name=f"Games {number}", revision=revision)

    @rule()
    def look_round(self):
        if self.is_new("look round"):
            promises.nothing_answers_500(self.arbiter)

    @rule(dice=dice)
    def play_to_the_end(self, dice):
        if self.is_new("play to the end"):
            assert self.play_on(dice, 200), "the desk goes round in circles"
            self.doing.add("look round")
            promises.nothing_answers_500(self.arbiter)

    @invariant()
    def promises_hold(self):
        if self.statements & {"INSERT", "UPDATE", "DELETE"}:
            self.check_changed_event()
            self.done.clear()
        elif self.statements:  # the rows are as they were, but the caches may not be
            promises.standings_equal_the_model(self.arbiter)
            assert promises.read_everything(self.arbiter) == self.answers, "cached"
        self.statements.clear()
        self.done |= self.doing
        self.doing.clear()

    def check_changed_event(self):
        promises.standings_equal_the_model(self.arbiter)
        uncached = promises.empty_caches if self.answers else bypassed
        self.answers = promises.cached_reads_equal_uncached_ones(self.arbiter, uncached)
        promises.nothing_contradicted_can_be_awarded(self.arbiter)
        trial = copy(self.arbiter)
        trial.event = deepcopy(trial.event)
        with promises.undone():
            promises.follow_the_desk(trial, [3, 2, 1, 0])


def marked(shape):
    """The size of a table changes no query, so PostgreSQL gets one size of each format."""
    return pytest.param(shape, marks=[pytest.mark.sqlite_only] * (shape[1] > 2))


# Outside a transaction, as the site runs: checks are sent, and rounds are kept between reads.
@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    "shape", list(map(marked, SHAPES)), ids=lambda shape: f"{shape[0]}-{shape[1]}"
)
def test_the_promises_hold_in_any_order(shape):
    machine = type("AnyOrder", (AnyOrder,), {"shape": shape})
    run_state_machine_as_test(machine if EVENTS else seed(str(shape))(machine), settings=SETTINGS)
