"""Finding an event's entries by status or by part of a name."""

from django.db.models import Count, Min, Q, QuerySet

from tournaments.models import Entry, Event, Member
from tournaments.models.schedule import SignUp
from tournaments.rules.names import fold, tidy

Status = Entry.Status
VIEWS = {
    "expected": Q(status=Status.PLAYING, checked_in=False),
    "left": Q(status__in=[Status.WITHDRAWN, Status.DISQUALIFIED]),
    "waiting": Q(status=Status.WAITING),
}
MAX_WORDS = 8


def entry_counts(event: Event) -> dict[str, int]:
    counts = {view: Count("id", filter=wanted) for view, wanted in VIEWS.items()}
    counts["to_review"] = Count("id", filter=Q(sign_up__review__in=SignUp.Review.values))
    return event.entries.aggregate(all=Count("id"), **counts)


def entries_found(event: Event, search: str = "", view: str = "") -> QuerySet[Entry]:
    """Returns entries in name order. Each word must match a member's name, a club or the team."""
    found = event.entries.filter(VIEWS.get(view, Q()))
    for word in tidy(search)[:200].split()[:MAX_WORDS]:
        members = Member.objects.filter(
            Q(participant__person__key__contains=fold(word)) | Q(participant__club__icontains=word),
            event=event,
        )
        found = found.filter(Q(pk__in=members.values("entry_id")) | Q(team__icontains=word))
    return found.annotate(key=Min("members__participant__person__key")).order_by("key", "id")
