"""Whole small events, with leavers and late entries, played through the services."""

from random import Random

import pytest

from tests.support.events import ids, make_event, play, seat
from tests.support.rounds import entry, names_at, progress
from tournaments.core.entrants import entrants_of
from tournaments.entries.services import attendance, entries
from tournaments.events.services import stages
from tournaments.models import Entry, Match
from tournaments.standings.queries.standings import standings_of
from tournaments.standings.services import ties

SHAPES = [("swiss", 2), ("swiss", 4), ("round-robin", 2), ("round-robin", 3), ("knockout", 2)]


def standings(event):
    stage = event.stages.select_related("event").first()
    names = entrants_of(event).names()
    return [row._replace(entry=names[row.entry]) for row in standings_of(stage).rows]


def enter_result(match, seed):
    """The same players in the same round with the same seed get the same scores."""
    names, absent = names_at(match), [seat.absent for seat in match.seats.all()]
    if absent.count(False) > 1:
        rng = Random(f"{seed} {match.round.stage.number} {match.round.number} {sorted(names)}")
        by_name = dict(zip(sorted(names), rng.sample(range(20), len(names)), strict=True))
        play(match, *(None if away else by_name[n] for n, away in zip(names, absent, strict=True)))


def random_change(owner, event, rng, number):
    playing = event.entries.filter(status=Entry.Status.PLAYING).order_by("id")
    left = event.entries.filter(status=Entry.Status.WITHDRAWN).order_by("id").first()
    roll, chosen = rng.random(), rng.choice(list(playing))
    if roll < 0.45 and len(playing) > 4:
        attendance.withdraw(owner, chosen)
    elif roll < 0.6 and left:
        attendance.bring_back(owner, left)
    elif number < 3 and event.stages.first().format != "knockout":
        entries.add_entries(owner, event, [entries.NewEntry(f"Late {number}")])


def check_seats(event, round_, still_in):
    seats = list(round_.seats.all())
    seated = [seat.entry_id for seat in seats]
    playing = set(event.entries.filter(status="playing").values_list("id", flat=True))
    assert len(seated) == len(set(seated))
    assert (playing if still_in is None else still_in) <= set(seated)
    assert all(seat.absent == (seat.entry_id not in playing) for seat in seats if seat.match_id)


def winners(round_):
    through = set(round_.seats.filter(match=None).values_list("entry_id", flat=True))
    for match in round_.matches.all():
        present = list(match.seats.filter(absent=False))
        through |= {s.entry_id for s in present if len(present) == 1 or s.scores.get().place == 1}
    return through


def run(owner, seed, shape, shuffle, **settings):
    format_, size = shape
    rng = Random(seed)
    planned = {"rounds_planned": 3} if format_ == "swiss" else {}
    players = rng.randint(5, 6 if format_ == "round-robin" else 9)
    event = make_event(
        owner, players, format=format_, table_size=size, seed=seed, **planned, **settings
    )
    still_in = None
    while not progress(event).finished:
        matches = seat(event)
        round_ = event.stages.get().rounds.last()
        check_seats(event, round_, still_in)
        shuffle(matches)
        for match in matches:
            enter_result(match, seed)
        still_in = winners(round_) if format_ == "knockout" else None
        random_change(owner, event, rng, round_.number)
    return event


@pytest.mark.parametrize("seed", range(len(SHAPES)))
def test_standings_do_not_depend_on_result_order_table_numbers_or_a_later_stage(owner, seed):
    shape = SHAPES[seed]
    plain = run(owner, seed, shape, shuffle=lambda matches: None)
    other = run(owner, seed, shape, Random(seed).shuffle, first_table=40, sets=2)
    assert standings(plain) == standings(other)
    assert Match.objects.filter(round__stage__event=other, table__lt=40).count() == 0

    stages.add_stage(owner, plain, format="knockout", qualifiers=4, table_size=2)
    if tied := progress(plain).cut.tied:
        places = {one: place for place, one in enumerate(tied)}
        ties.settle_tie(owner, plain.stages.first(), places, "By lot")
    before = standings(plain)
    semis = seat(plain)
    attendance.withdraw(owner, entry(plain, names_at(semis[0])[0]))
    for match in semis:
        enter_result(match, seed)
    enter_result(seat(plain)[0], seed)
    for name in ids(plain):
        attendance.withdraw(owner, entry(plain, name))
    assert progress(plain).finished
    assert standings(plain) == before
