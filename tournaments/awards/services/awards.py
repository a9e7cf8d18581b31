"""Awarding medals and titles, and reopening them.

What is slow is worked out before the lock is taken. Its cache keys hold versions, so under the lock
it is worked out again only if something has changed.
"""

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.awards.queries.awarding import event_obstacle, title_obstacle
from tournaments.awards.queries.medals import medals_fingerprint, medals_now
from tournaments.awards.queries.outcomes import State, state_of
from tournaments.awards.queries.titles import events_of, places_now
from tournaments.awards.services.titles import changing_title
from tournaments.core.bulk import insert_all
from tournaments.core.changes import changing, locked, log, reason_given, reload, renew_version
from tournaments.core.errors import Conflict, Refused
from tournaments.core.lists import abbreviated_list
from tournaments.core.locks import event_lock
from tournaments.core.long_work import Progress, counted, paced, unwatched
from tournaments.core.permissions import Right, require
from tournaments.models import Event, Olympiad, User
from tournaments.models.awards import Award, Title, TitlePlace, TitleScore
from tournaments.results.queries.stage_results import current_stage
from tournaments.rounds.services import drop_in


def award_event(actor: User, event: Event, fingerprint: str = "") -> None:
    """Stores the medals and locks the event. `fingerprint` is from `medals_fingerprint`."""
    require(actor, Right.OWN, event.olympiad)
    if not event.awarded_at and not event_obstacle(event):
        medals_now(event)  # both fill the cache
    with event_lock(event):  # which also keeps the groups from changing
        reload(event)
        if event.awarded_at:
            return
        if obstacle := event_obstacle(event):
            raise Refused(obstacle)
        if fingerprint and fingerprint != medals_fingerprint(event):
            raise Conflict(_("The medals have changed since you looked. Check them again."))
        won = medals_now(event)
        with locked(event):
            Award.objects.bulk_create(
                Award(event=event, entry_id=one.entry, group_id=one.group or None, medal=one.medal)
                for one in won
            )
            event.awarded_at = timezone.now()
            event.save(update_fields=["awarded_at"])
            if (stage := current_stage(event)).format_rules.seats_the_free:
                drop_in.set_closed(stage, True)
            text = gettext_noop("Awarded the medals: {all}.")
            log(actor, event, text, entries=[one.entry for one in won if not one.group])


def award_finished(
    actor: User, olympiad: Olympiad, progress: Progress = unwatched
) -> tuple[list[Event], dict[Event, str]]:
    """Awards each finished event. Returns those awarded, and the reason for each one refused.

    Each has its own transaction, so that results can be saved in between.
    """
    require(actor, Right.OWN, olympiad)
    awarded, refused = [], {}
    for event in paced(counted(list(olympiad.events.filter(awarded_at=None)), progress)):
        try:
            reload(event)  # the list may be a minute old
            if state_of(event) in (State.FINISHED, State.PROVISIONAL):
                award_event(actor, event)
            if event.awarded_at:  # perhaps by a second click, whose answer is the only one seen
                awarded.append(event)
        except Refused as refusal:
            refused[event] = refusal.message
    return awarded, refused


def reopen_event(actor: User, event: Event, reason: str) -> None:
    with changing(actor, Right.OWN, event.olympiad):
        reason = reason_given(reason)
        titles = Title.objects.filter(places__scores__event=event).distinct()
        if titles:
            message = _("This event counts for a title that is awarded. First reopen %(titles)s.")
            raise Refused(message % {"titles": abbreviated_list(list(titles))})
        if Event.objects.filter(pk=event.pk).exclude(awarded_at=None).update(awarded_at=None):
            event.awards.all().delete()
            renew_version(event)
            log(actor, event, gettext_noop("Reopened the medals: {reason}"), reason=reason)
        event.awarded_at = None


def award_title(actor: User, title: Title) -> None:
    require(actor, Right.OWN, title.olympiad)
    if not title.awarded_at and not title_obstacle(title):
        places_now(title, events_of(title))  # fills the cache
    with changing_title(actor, title):
        if title.awarded_at:
            return
        if obstacle := title_obstacle(title):
            raise Refused(obstacle)
        places = places_now(title, events_of(title))
        if not any(place.total for place in places):
            raise Refused(_("Nobody has a score for this title."))
        ranks = ([title.pk, who, rank, total] for who, rank, total, _scores in places)
        rows = insert_all(TitlePlace, ["title", "participant", "rank", "total"], ranks)
        scores = ([row, *s] for row, place in zip(rows, places, strict=True) for s in place.scores)
        insert_all(TitleScore, ["place", "event", "score", "left_out"], scores)
        title.awarded_at = timezone.now()
        title.save(update_fields=["awarded_at"])
        winners = [place.participant for place in places if place.rank == 1]
        text = gettext_noop("Awarded the title {name} to {all}.")
        log(actor, title, text, participants=winners, name=title)


def reopen_title(actor: User, title: Title, reason: str) -> None:
    with changing_title(actor, title):
        reason = reason_given(reason)
        if title.awarded_at:
            title.places.all().delete()
            title.awarded_at = None
            title.save(update_fields=["awarded_at"])
            text = gettext_noop("Reopened the title {name}: {reason}")
            log(actor, title, text, name=title, reason=reason)
