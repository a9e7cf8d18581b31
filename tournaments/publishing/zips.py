"""The public copy as a zip, which a job writes."""

import tempfile
import zipfile
from pathlib import Path
from typing import IO

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.core.errors import Refused
from tournaments.core.long_work import Progress, counted, part_of
from tournaments.core.permissions import Right, require
from tournaments.core.spreadsheets.writing import file_name
from tournaments.jobs.kinds import Outcome, job_kind
from tournaments.jobs.queries import visible_jobs
from tournaments.jobs.services.jobs import start_job, store_file
from tournaments.models import Olympiad, User
from tournaments.models.jobs import Job
from tournaments.publishing.building import Outdated, build
from tournaments.publishing.inventory import Inventory
from tournaments.publishing.problems import Problem
from tournaments.publishing.sending import LIST, list_of
from tournaments.publishing.stamps import stamp_files
from tournaments.publishing.versions import identity_of


def start_zip(actor: User, olympiad: Olympiad) -> Job:
    _check(actor, olympiad)
    return start_job(actor, zip_job, olympiad)


def latest_zip(actor: User, olympiad: Olympiad) -> Job | None:
    return visible_jobs(actor).filter(kind=zip_job.key, olympiad=olympiad).first()


def _check(actor: User, olympiad: Olympiad) -> None:
    require(actor, Right.OWN, olympiad)
    if not olympiad.public:
        raise Refused(_("These pages are private, so there is nothing to copy."))


@job_kind("public-copy", gettext_lazy("Writing a public copy"))
def zip_job(job: Job, progress: Progress) -> Outcome:
    assert job.olympiad
    _check(job.user, job.olympiad)
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as out:
        inventory = Inventory(Path(folder))
        try:
            _write(job.olympiad, inventory, out, progress)
        except Outdated:
            raise Refused(_("Something changed meanwhile. Make the zip again.")) from None
        out.seek(0)
        store_file(job, out)
    return Outcome(
        _("The zip is ready, and is kept here for a day. Unpack it, then open index.html."),
        warnings=[Problem.FAULTY_PAGES.message] if inventory.failed else [],
        filename=file_name(f"{job.olympiad} public copy", "zip"),
    )


def _write(olympiad: Olympiad, inventory: Inventory, out: IO[bytes], progress: Progress) -> None:
    extra = stamp_files(timezone.now(), olympiad.time_zone, olympiad.language)
    files = build(olympiad, inventory, part_of(progress, 0, 0.95))
    # With the list, the command can update the folder that the zip is unpacked into.
    extra[LIST] = list_of(identity_of(olympiad), [*files, *extra])
    files |= {name: inventory.keep(name, content) for name, content in extra.items()}
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as packed:
        for name in counted(sorted(files), part_of(progress, 0.95, 1)):
            packed.write(inventory.waiting(name, files[name]), name)
