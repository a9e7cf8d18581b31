"""The state of an olympiad's public copy, and its zip."""

from django.http import HttpResponseBase, StreamingHttpResponse
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request

from tournaments.core.api.base import DownloadEndpoint, Endpoint, documented, download
from tournaments.core.errors import Conflict
from tournaments.core.permissions import Right
from tournaments.core.spreadsheets.writing import TYPES, large_file_headers
from tournaments.jobs import queries as jobs
from tournaments.models import Olympiad
from tournaments.models.jobs import Job
from tournaments.publishing.queries import State, status_of
from tournaments.publishing.zips import latest_zip, start_zip


class PublicCopyZipSerializer(serializers.Serializer):
    status = serializers.CharField(help_text=f"One of: {', '.join(Job.Status.values)}.")
    message = serializers.CharField(source="outcome.message", default="", allow_blank=True)
    created_at = serializers.DateTimeField()


class PublicCopySerializer(serializers.Serializer):
    state = serializers.CharField(help_text=f"At the host's destination: {', '.join(State)}.")
    current_at = serializers.DateTimeField(
        allow_null=True, help_text="The copy shows the olympiad as it was at this time."
    )
    reason = serializers.CharField(allow_blank=True, help_text="Why it is behind.")
    zip = PublicCopyZipSerializer(allow_null=True, help_text="Your latest zip.")


class PublicCopy(Endpoint):
    model = Olympiad
    rights = {"GET": Right.OWN}

    @documented("See how current the public copy is", PublicCopySerializer)
    def get(self, request: Request, pk: int) -> object:
        return {**status_of(self.row)._asdict(), "zip": latest_zip(self.actor, self.row)}


class PublicCopyZip(DownloadEndpoint):
    model = Olympiad
    rights = {"GET": Right.OWN, "POST": Right.OWN}

    @documented("Start writing the public copy as a zip", PublicCopyZipSerializer, status=202)
    def post(self, request: Request, pk: int) -> object:
        """A worker writes it, since a large olympiad takes up to a minute."""
        return start_zip(self.actor, self.row)

    @download("Download your latest zip of the public copy", TYPES["zip"])
    def get(self, request: Request, pk: int) -> HttpResponseBase:
        """Answers 409 until it is ready."""
        job = latest_zip(self.actor, self.row)
        if job and job.unfinished:
            raise Conflict(_("The zip is not ready yet."))
        if not (job and (name := job.outcome.get("filename"))):
            raise Conflict(_("There is no zip. Start one with POST."))
        headers = large_file_headers(name, jobs.file_size(job))
        return StreamingHttpResponse(jobs.file_parts(job), headers=headers)
