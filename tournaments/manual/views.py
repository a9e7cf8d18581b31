"""The manual, served by the site itself so that it works without the internet."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from tournaments.manual.queries import INDEX, files_of_manual, manual_page


@require_safe
def read(request: HttpRequest, topic: str = INDEX) -> HttpResponse:
    if f"{topic}.md" not in files_of_manual():
        raise Http404
    return render(
        request, "manual/page.html", {"page": manual_page(topic), "is_index": topic == INDEX}
    )


@cache_control(max_age=3600)
@require_safe
def picture(request: HttpRequest, picture: str) -> HttpResponse:
    if (file := files_of_manual().get(f"{picture}.png")) is None:
        raise Http404
    return HttpResponse(file.read_bytes(), content_type="image/png")
