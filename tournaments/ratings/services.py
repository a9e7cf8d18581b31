"""Seeding an event by the ratings that its entrants have earned."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.changes import changing, log
from tournaments.core.errors import Refused
from tournaments.core.permissions import Right
from tournaments.models import Entry, Event, Round, User
from tournaments.ratings.queries import people_by_entry, rated_as, rating_lists, ratings_in
from tournaments.rules.ratings import seeding_rating


def seed_by_ratings(actor: User, event: Event) -> int:
    """Copies ratings to the entries, and returns how many have one. The others are unchanged."""
    with changing(actor, Right.RUN, event):
        if event.elsewhere or Round.objects.filter(stage__event=event).exists():
            raise Refused(_("An event can be seeded only before its first round is seated."))
        key, name = rated_as(event)
        rated = ratings_in(rating_lists(actor, event.olympiad)[key].events)
        people = people_by_entry([event])
        earned = {entry: seeding_rating(people[entry.pk], rated) for entry in event.entries.all()}
        seeded = {entry: rating for entry, rating in earned.items() if rating is not None}
        if not seeded:
            raise Refused(_("Nobody in this event has a rating in %(game)s yet.") % {"game": name})
        changed = [entry for entry, rating in seeded.items() if entry.rating != rating]
        for entry in changed:
            entry.rating = seeded[entry]
            entry.revision += 1
        Entry.objects.bulk_update(changed, ["rating", "revision"], batch_size=200)
        if changed:
            text = gettext_noop("Seeded the event by ratings. Rated entrants: {count}.")
            log(actor, event, text, count=len(seeded))
    return len(seeded)
