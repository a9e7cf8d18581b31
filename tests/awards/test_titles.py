"""Expected scores: 90, 60, 30, 0 for four players; 88.89, 44.44, 0 for three; 87.5, 0 for two."""

from decimal import Decimal

import pytest

from tests.support.awards import (
    one_match_event,
    person,
    picked_group,
    ranked_event,
    totals,
    winter_games,
)
from tests.support.events import make_event, play
from tournaments.awards.queries.titles import (
    main_title,
    place_of,
    ranking_of,
    score_lines,
    unsettled,
)
from tournaments.awards.services import groups, titles
from tournaments.core.errors import Conflict, Refused
from tournaments.entries.services.entries import NewEntry

FOUR = ["Ada", "Ben", "Cy", "Di"]


@pytest.fixture
def olympiad(owner):
    return winter_games(owner)


def scores_of(olympiad, name):
    ranking = ranking_of(main_title(olympiad))
    lines = score_lines(ranking, place_of(ranking, person(olympiad, name).pk))
    return [(line.event.name, round(line.score, 2), line.left_out) for line in lines]


def test_totals_add_up_over_events_teams_and_factors(olympiad):
    ranked_event(olympiad, FOUR, "Go")
    ranked_event(olympiad, FOUR[::-1], "Dice", factor=Decimal("0.95"))
    ranked_event(olympiad, [NewEntry("", members=m) for m in (["Ben", "Di"], ["Ada"])], "Pairs")
    assert totals(olympiad) == [(1, "Ben", 176), (2, "Di", 173), (3, "Ada", 90), (4, "Cy", 87)]


def test_the_ranking_follows_a_correction_and_waits_for_unplayed_events(owner, olympiad):
    _event, match = one_match_event(olympiad, 2, 0)
    later = make_event(owner, ["Cy", "Di"], olympiad)
    assert totals(olympiad) == [(1, "Ada", 87.5), (2, "Ben", 0)]
    play(match, 0, 2, revision=1)
    assert totals(olympiad) == [(1, "Ben", 87.5), (2, "Ada", 0)]
    assert unsettled(main_title(olympiad)) == [later]


def test_an_events_discipline_defaults_to_its_name(olympiad):
    ranked_event(olympiad, FOUR, "Go")
    ranked_event(olympiad, FOUR[:3], "Small board", discipline="GO")
    assert scores_of(olympiad, "Ada") == [("Go", 90, None), ("Small board", 88.89, "discipline")]


def test_the_settings_change_what_counts(owner, olympiad):
    for name, field in (("Go", 4), ("Hex", 3), ("Dice", 2)):
        ranked_event(olympiad, FOUR[:field], name, category="Abstract" if field > 2 else "")
    assert totals(olympiad)[0] == (1, "Ada", 266.39)
    titles.change_title(owner, main_title(olympiad), 1, per_category=1)
    assert scores_of(olympiad, "Ada")[1] == ("Hex", 88.89, "category")
    titles.change_title(owner, main_title(olympiad), 2, best=3, long=2)
    assert scores_of(olympiad, "Ada")[2] == ("Dice", 87.5, "short")
    titles.change_title(owner, main_title(olympiad), 3, formula="2015")
    assert totals(olympiad)[0] == (1, "Ada", 80)


def test_titles_for_a_category_for_chosen_events_and_within_a_group(owner, olympiad):
    go = ranked_event(olympiad, FOUR, "Go")
    cards = titles.create_title(owner, olympiad, name="Cards", category="cards")
    ranked_event(olympiad, ["Di", "Ada"], "Whist", category="Cards")
    assert totals(cards) == [(1, "Di", 87.5), (2, "Ada", 0)]
    assert totals(titles.create_title(owner, olympiad, name="Go", events=[go.pk]))[2][1:] == (
        "Cy",
        30,
    )
    women = picked_group(olympiad, "Cy", "Di")
    title = titles.create_title(owner, olympiad, name="Women's Pentamind", group=women.pk)
    assert totals(title) == [(1, "Di", 87.5), (2, "Cy", 30)]
    with pytest.raises(Refused, match="Women's Pentamind"):
        groups.delete_group(owner, women)


def test_a_stale_choice_of_events_is_a_conflict(owner, olympiad):
    go, hexes = ranked_event(olympiad, FOUR, "Go"), ranked_event(olympiad, FOUR, "Hex")
    first, second = main_title(olympiad), main_title(olympiad)
    titles.change_title(owner, first, 1, events=[go.pk])
    with pytest.raises(Conflict):
        titles.change_title(owner, second, 1, events=[hexes.pk])
    assert list(olympiad.titles.get().events.all()) == [go]


def test_bad_settings_are_refused_at_their_field(owner, olympiad):
    other = winter_games(owner)
    for field, value in (
        ("name", "pentamind"),
        ("best", 0),
        ("best", 11),
        ("long", 6),
        ("formula", "1999"),
        ("events", []),
        ("events", [make_event(owner, 0, other).pk]),
        ("group", picked_group(other).pk),
    ):
        with pytest.raises(Refused) as refusal:
            titles.create_title(owner, olympiad, **{"name": "Cards", field: value})
        assert refusal.value.field == field
    with pytest.raises(Refused, match="cannot be deleted"):
        titles.delete_title(owner, main_title(olympiad))
    assert not olympiad.titles.exists()
