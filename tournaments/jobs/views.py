"""A job's progress and its download. Only the user who started a job can see it."""

from collections.abc import Callable
from functools import partial, wraps

from django.http import Http404, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from tournaments.core.commands import command_line
from tournaments.core.permissions import LARGEST_ID
from tournaments.core.spreadsheets.writing import large_file_headers
from tournaments.core.views.base import Request, signed_in
from tournaments.jobs import queries
from tournaments.jobs.services.jobs import run_job
from tournaments.models.jobs import Job


def view_of_job(view: Callable) -> Callable:
    def find_and_call(request: Request, pk: int) -> HttpResponse:
        jobs = queries.visible_jobs(request.user)
        return view(request, get_object_or_404(jobs, pk=min(pk, LARGEST_ID)))

    @wraps(view)
    def wrapper(request: Request, job: int) -> HttpResponse:
        return signed_in(partial(find_and_call, pk=job))(request)

    wrapper.needs_account = True  # type: ignore[attr-defined]
    return wrapper


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@view_of_job
def progress(request: Request, job: Job) -> HttpResponse:
    """A post does the work in this request, for a site whose worker or broker is down."""
    if request.method == "POST":
        run_job(job.pk)
        return redirect(job)
    context = {
        **queries.shown(job)._asdict(),
        "no_worker": queries.lacks_a_worker(job),
        "worker_command": command_line("worker --queue jobs"),
    }
    return render(request, "jobs/job.html", context)


@view_of_job
@require_safe
def download(request: Request, job: Job) -> HttpResponseBase:
    if not (name := job.outcome.get("filename")):
        raise Http404
    headers = large_file_headers(name, queries.file_size(job))
    return StreamingHttpResponse(queries.file_parts(job), headers=headers)
