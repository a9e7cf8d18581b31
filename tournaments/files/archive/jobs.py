"""Writing and importing a large archive as a job."""

import tempfile

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.core.errors import Conflict, Refused
from tournaments.core.long_work import Progress
from tournaments.files.archive.importing import import_archive
from tournaments.files.archive.packing import archive_name, write_archive
from tournaments.jobs.kinds import Outcome, job_kind
from tournaments.jobs.queries import file_parts
from tournaments.jobs.services.jobs import store_file
from tournaments.models import Olympiad
from tournaments.models.jobs import Job


@job_kind("export-archive", gettext_lazy("Writing an archive"))
def export_job(job: Job, progress: Progress) -> Outcome:
    assert job.olympiad
    with tempfile.TemporaryFile() as out:
        write_archive(job.user, job.olympiad, out, progress)
        out.seek(0)
        store_file(job, out)
    message = _("The archive is ready. It is kept here for a day.")
    return Outcome(message, filename=archive_name(job.olympiad))


@job_kind("import-archive", gettext_lazy("Importing an archive"))
def import_job(job: Job, progress: Progress) -> Outcome:
    def remember(olympiad: Olympiad) -> None:  # so that a second attempt makes no second copy
        Job.objects.filter(pk=job.pk).update(olympiad=olympiad)

    form = reverse("import-archive")
    try:
        olympiad = job.olympiad or import_archive(
            job.user, b"".join(file_parts(job)), job.options["again"], True, progress, remember
        )
    except Conflict as conflict:
        again = f"{form}?existing={conflict.current['olympiad']}"
        return Outcome(conflict.message, link=(again, _("Import a second copy")), failed=True)
    except Refused as refusal:
        return Outcome(refusal.message, link=(form, _("Choose another file")), failed=True)
    link = (olympiad.get_absolute_url(), _("Open it"))
    return Outcome(_("The archive is imported."), link=link)
