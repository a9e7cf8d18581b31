"""What merging two people would do where both are in one event or one awarded title."""

from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from tournaments.core.errors import Refused
from tournaments.core.permissions import FOR_EVERY_EVENT
from tournaments.models import Entry, Event, Member, Participant, Round, Seat, User
from tournaments.models.awards import Title
from tournaments.people.queries.people import owned_by
from tournaments.standings.queries.standings import order_of


class DoubleEntry(NamedTuple):
    """Two entries of one person in one event. The one that goes has never played."""

    stays: Member
    goes: Member
    discarded: Round | None  # a draft that cannot stand without the entry that goes


def double_entries(actor: User, one: Participant, other: Participant) -> list[DoubleEntry]:
    """Raises `Refused` if an entry cannot go. The answer is the same whichever person is kept."""
    names = {"one": one, "other": other}
    shared = Event.objects.filter(members__participant__person=one.person_id).filter(
        members__participant__person=other.person_id
    )
    posts = actor.posts.filter(role__in=FOR_EVERY_EVENT)  # reception decides registrations
    if shared.exclude(olympiad__in=posts.values("olympiad")).exists():
        message = _("%(one)s and %(other)s cannot be merged. Please ask the organiser.")
        raise Refused(message % names, "other")
    found = []
    for event in shared:
        members = event.members.filter(participant__person__in=[one.person_id, other.person_id])
        goes, stays = sorted(members.select_related("entry", "participant__person"), key=_claim)
        if cause := _obstacle(event, stays.entry, goes.entry):
            message = _("%(one)s and %(other)s are both entered in %(event)s. %(cause)s")
            cause %= {"name": goes.participant}
            raise Refused(message % {**names, "event": event, "cause": cause}, "other")
        found.append(DoubleEntry(stays, goes, _draft_that_needs(goes.entry)))
    return found


def consequences(double: DoubleEntry) -> list[str]:
    """Returns the sentences that the owner reads before the merge."""
    stays, goes, draft = double
    sentences = [
        _("In %(event)s, the entry of %(stays)s stays. That of %(goes)s has not played, and goes.")
    ]
    if goes.entry.seats.filter(round__published=True).exists():
        sentences.append(_("Its byes go too, and their points pass to nobody."))
    if goes.entry.bye_requests.exists():
        sentences.append(_("Its requests for byes are cancelled."))
    if goes.entry.penalties.exists() or goes.entry.status == Entry.Status.DISQUALIFIED:
        sentences.append(_("Its penalties, and any disqualification, go with it."))
    if draft:
        sentences.append(_("The draft of %(round)s is discarded, so seat that round again."))
    if stays.entry.status != Entry.Status.PLAYING:
        sentences.append(_("The entry that stays keeps its status: %(status)s."))
    values = {
        "event": stays.event,
        "stays": stays.participant,
        "goes": goes.participant,
        "round": draft,
        "status": stays.entry.get_status_display(),
    }
    return [sentence % values for sentence in sentences]


def title_warnings(actor: User, one: Participant, other: Participant) -> list[str]:
    """Returns a sentence for each awarded title that ranks both, among those the actor owns."""
    titles = Title.objects.filter(olympiad__in=owned_by(actor, one.olympiad))
    for participant in (one, other):
        titles = titles.filter(places__participant__person=participant.person_id)
    message = _(
        "The title %(title)s of %(olympiad)s was awarded to a ranking with both names, and keeps "
        "only the better place. Reopen it and award it again to count their scores together."
    )
    titles = titles.select_related("olympiad").distinct()
    return [message % {"title": title, "olympiad": title.olympiad} for title in titles]


def _claim(member: Member) -> tuple[int, ...]:
    """The entry with the greater claim stays."""
    entry = member.entry
    return (
        _has_played(entry),
        _is_team(entry),
        _fixed_places(entry).exists(),
        entry.status == Entry.Status.PLAYING,
        entry.seats.filter(round__published=True).count(),
        entry.seats.exclude(match=None).exists(),  # in a draft
        entry.checked_in,
        -entry.pk,
    )


def _obstacle(event: Event, stays: Entry, goes: Entry) -> str:
    if stays == goes:
        return _("They are in the same team. Take one of them out of it first.")
    if _has_played(goes):
        if event.elsewhere:
            return _("Both are in its ranking. Import a corrected ranking first.")
        return _("Both have been seated in a match, and nobody can have two sets of results.")
    if _is_team(goes):
        return _("%(name)s is in a team there. Change the team, or remove its entry, first.")
    if _fixed_places(goes).exists():
        return _(
            "%(name)s holds a place in a knockout or a later stage, which decided who else plays. "
            "Take its rounds back first."
        )
    if event.awarded_at and any(placing.entry == goes.pk for placing in order_of(event)):
        return _("Its medals have been awarded, and its standings would change. Reopen it first.")
    return ""


def _has_played(entry: Entry) -> bool:
    """A forfeit or an unfinished match counts, because an opponent's result depends on it."""
    imported = entry.imported_rank is not None or entry.imported_points is not None
    if imported or entry.starts.exclude(went_out=None).exists():
        return True
    return entry.seats.filter(round__published=True).exclude(match=None).exists()


def _is_team(entry: Entry) -> bool:
    return entry.members.count() > 1


def _fixed_places(entry: Entry) -> QuerySet[Seat]:
    """Returns its published seats in stages whose field cannot change once they have begun."""
    stages = entry.event.stages.all()
    fixed = [stage for stage in stages if stage.number > 1 or stage.format_rules.eliminates]
    return entry.seats.filter(round__published=True, round__stage__in=fixed)


def _draft_that_needs(entry: Entry) -> Round | None:
    seat = entry.seats.filter(round__published=False).select_related("round__stage").first()
    if seat is None:
        return None
    stage = seat.round.stage
    needed = seat.match_id or stage.number > 1 or stage.format_rules.eliminates
    return seat.round if needed else None
