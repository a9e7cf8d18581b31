"""Every feature's routes: its pages at the root, and its endpoints under the API's prefix."""

from importlib import import_module

from django.urls import include, path

FEATURES = (
    "about",
    "accounts",
    "announcements",
    "awards",
    "club_nights",
    "core",
    "entries",
    "events",
    "fees",
    "files",
    "front_desk",
    "hall",
    "jobs",
    "manual",
    "my_page",
    "people",
    "playing",
    "programme",
    "publishing",
    "ratings",
    "registration",
    "results",
    "rounds",
    "schedule",
    "standings",
    "timetable",
)
URL_MODULES = [import_module(f"tournaments.{feature}.urls") for feature in FEATURES]

urlpatterns = [
    # The API comes first, since a request for a page skips all of it after one comparison.
    path("api/v1/", include([route for urls in URL_MODULES for route in urls.endpoints])),
    *(route for urls in URL_MODULES for route in urls.pages),
]
