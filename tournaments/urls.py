"""Every feature's routes: its pages at the root, and its endpoints under the API's prefix."""

from django.urls import include, path

from tournaments.accounts import urls as accounts
from tournaments.awards import urls as awards
from tournaments.core import urls as core
from tournaments.entries import urls as entries
from tournaments.events import urls as events
from tournaments.files import urls as files
from tournaments.hall import urls as hall
from tournaments.people import urls as people
from tournaments.playing import urls as playing
from tournaments.ratings import urls as ratings
from tournaments.registration import urls as registration
from tournaments.results import urls as results
from tournaments.rounds import urls as rounds
from tournaments.schedule import urls as schedule
from tournaments.standings import urls as standings

FEATURES = (
    accounts,
    awards,
    core,
    entries,
    events,
    files,
    hall,
    people,
    playing,
    ratings,
    registration,
    results,
    rounds,
    schedule,
    standings,
)

urlpatterns = [
    # The API comes first, since a request for a page skips all of it after one comparison.
    path("api/v1/", include([route for feature in FEATURES for route in feature.endpoints])),
    *(route for feature in FEATURES for route in feature.pages),
]
