"""Finished events, groups and medals, for the tests of awards."""

from datetime import date

from tests.support.events import make_event, play, seat
from tournaments.awards.queries.medals import medals_of
from tournaments.awards.queries.titles import main_title, ranking_of
from tournaments.awards.services import groups
from tournaments.core.changes import renew_version
from tournaments.entries.services import entries
from tournaments.events.services import olympiads
from tournaments.models import Event, Olympiad, Participant, Person


def winter_games(owner):
    return olympiads.create_olympiad(owner, name="Winter Games")


def ranked_event(olympiad, order, name="Open", ranks=None, **settings):
    """Create an external event. `order` holds names, or `NewEntry`s, from first place down."""
    event = make_event(olympiad.organiser, [], olympiad, name=name, **settings)
    new = [entries.NewEntry(one) if isinstance(one, str) else one for one in order]
    made = entries.add_entries(olympiad.organiser, event, new)
    for entry, rank in zip(made, ranks or range(1, len(made) + 1), strict=True):
        entry.imported_rank = rank
    event.entries.bulk_update(made, ["imported_rank"])
    Event.objects.filter(pk=event.pk).update(elsewhere=True)
    renew_version(event)
    event.refresh_from_db()
    return event


def one_match_event(olympiad, *score, name="Duel"):
    """Seat Ada against Ben, and enter any score given. Return the event and its match."""
    event = make_event(olympiad.organiser, 2, olympiad, name=name)
    (match,) = seat(event, ("Ada", "Ben"))
    if score:
        play(match, *score)
    event.refresh_from_db()
    return event, match


def person(olympiad, name):
    return Participant.objects.get(olympiad=olympiad, person__name=name)


def set_birth_dates(**days):
    for name, day in days.items():
        Person.objects.filter(name=name).update(born=date.fromisoformat(day))


def juniors(olympiad, **settings):
    usual = {"name": "Juniors", "max_age": 17, "age_on": date(2026, 8, 20)}
    return groups.create_group(olympiad.organiser, olympiad, **usual | settings)


def picked_group(olympiad, *names, name="Women", **settings):
    owner = olympiad.organiser
    group = groups.create_group(owner, olympiad, name=name, hand_picked=True, **settings)
    groups.pick(owner, group, add=[person(olympiad, one).pk for one in names])
    return group


def podium(event, group=None):
    """The medals as (medal, name)."""
    event = Event.objects.get(pk=event.pk)
    podiums = medals_of(event.olympiad, [event])[0].podiums
    return [(w.medal, w.name) for one in podiums if one.group == group for w in one.winners]


def totals(of):
    """A title's ranking, or an olympiad's Pentamind, as (rank, name, total to two decimals)."""
    of = type(of).objects.get(pk=of.pk)
    title = main_title(of) if isinstance(of, Olympiad) else of
    names = dict(title.olympiad.participants.values_list("id", "person__name"))
    return [(p.rank, names[p.participant], round(p.total, 2)) for p in ranking_of(title).places]


def set_privacy(olympiad, **settings):
    olympiad.refresh_from_db()
    olympiads.change_olympiad(olympiad.organiser, olympiad, olympiad.revision, **settings)
