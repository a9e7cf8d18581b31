"""A short run of `benchmarks.fuzz`, without its oversized inputs."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.fuzz import mutated, outcome, parsers
from tournaments.core.errors import Refused
from tournaments.files.imports.table import Line
from tournaments.files.imports.values import text_in


def test_damaged_input_is_read_or_refused_with_a_message(db):
    known, outcomes = parsers(), Counter()

    @given(st.randoms(use_true_random=True))
    def try_each(chance):
        for name, parser in known.items():
            outcomes[name, outcome(parser, mutated(chance.choice(parser.samples), chance))] += 1

    try_each()
    for name, parser in known.items():
        assert outcome(parser, parser.samples[0]) == "read", name
        assert outcomes[name, "refused"], name


def test_a_very_long_name_is_refused_before_it_is_taken_apart():
    with pytest.raises(Refused, match="is too long"):
        text_in(Line(1, {"name": "-" * 60_000 + "Ada"}), "name")
