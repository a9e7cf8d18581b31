"""Playing rounds through the services, and reading them back by name."""

from tests.support.events import ids, play, seat
from tournaments.core.entrants import entrants_of
from tournaments.core.log import log_lines
from tournaments.models import Change, Entry, Round
from tournaments.rounds.services import rounds
from tournaments.standings.queries.progress import progress_of
from tournaments.standings.queries.standings import order_of


def entry(event, name):
    return Entry.objects.get(pk=ids(event)[name])


def progress(event):
    event.refresh_from_db()
    return progress_of(event)


def order(event):
    """The event's order over all its stages, as (rank, name)."""
    event.refresh_from_db()
    names = entrants_of(event).names()
    return [(placing.rank, names[placing.entry]) for placing in order_of(event)]


def correct(match, **scores):
    """Save game 1 again, with each player's score by name."""
    play(match, *(scores[name] for name in names_at(match)), revision=match.games.get().revision)


def draft(event, **options):
    return rounds.seat_next(event.olympiad.organiser, event, **options)


def fresh(round_):
    return Round.objects.get(pk=round_.pk)


def names_at(match):
    names = entrants_of(match.round.stage.event).names()
    return [names[seat.entry_id] for seat in match.seats.all()]


def pairs(round_):
    """Each table's names in alphabetical order, with the tables in order of creation."""
    return [" ".join(sorted(names_at(match))) for match in round_.matches.order_by("id")]


def byes(round_):
    names = entrants_of(round_.stage.event).names()
    return {names[seat.entry_id]: seat.bye for seat in round_.seats.filter(match=None)}


def first_name_wins(matches):
    """Enter results that rank each table's players alphabetically, one point apart."""
    for match in matches:
        if not match.seats.filter(absent=True).exists():
            names = names_at(match)
            play(match, *(len(names) - sorted(names).index(name) for name in names))


def play_rounds(event, count):
    for _round in range(count):
        first_name_wins(seat(event))


def logged(event):
    return [line.text for line in log_lines(Change.objects.filter(event=event).order_by("id"))]
