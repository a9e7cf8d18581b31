"""Awarding the medals of every finished event, as a job if there are many."""

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from tournaments.awards.services.awards import award_finished
from tournaments.core.long_work import Progress, unwatched
from tournaments.jobs.kinds import Outcome, job_kind
from tournaments.models import Entry, Olympiad, User
from tournaments.models.jobs import Job

FEW_EVENTS, FEW_ENTRIES = 30, 2_000  # which take about a second


def takes_long(olympiad: Olympiad) -> bool:
    events = olympiad.events.filter(awarded_at=None)
    entries = Entry.objects.filter(event__in=events)
    return events.count() > FEW_EVENTS or entries.count() > FEW_ENTRIES


def award_all(actor: User, olympiad: Olympiad, progress: Progress = unwatched) -> Outcome:
    awarded, refused = award_finished(actor, olympiad, progress)
    text = ngettext(
        "Awarded the medals of %(count)d event.",
        "Awarded the medals of %(count)d events.",
        len(awarded),
    )
    warnings = [f"{event}: {why}" for event, why in refused.items()]
    link = (reverse("medals", args=[olympiad.pk]), _("Go to the medals"))
    return Outcome(text % {"count": len(awarded)}, warnings, link)


@job_kind("award-finished", gettext_lazy("Awarding medals"))
def award_job(job: Job, progress: Progress) -> Outcome:
    assert job.olympiad
    return award_all(job.user, job.olympiad, progress)
