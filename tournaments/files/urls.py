from django.urls import path

from tournaments.files import exports
from tournaments.files.api.archives import ExportArchive, ImportArchive
from tournaments.files.api.exports import ExportMedals, ExportResults, ExportStandings, ExportTrf
from tournaments.files.api.imports import (
    ImportEntries,
    ImportPeople,
    ImportRankedEvent,
    ImportRanking,
    ImportResults,
)
from tournaments.files.views import archives, downloads, imports

pages = [
    path("olympiads/<int:pk>/archive.zip", archives.download, name="export-archive"),
    path("olympiads/import/", archives.upload, name="import-archive"),
    path("olympiads/<int:pk>/files/", downloads.olympiad_files, name="olympiad-files"),
    path("events/<int:pk>/files/", downloads.event_files, name="event-files"),
    path("events/<int:pk>/report.trf", downloads.report, name="export-trf"),
    *(
        path(
            f"{owner}/<int:pk>/{view.__name__}.{extension}",
            view,
            {"extension": extension},
            name=f"{view.__name__}-{extension}",
        )
        for owner, view in (
            ("events", downloads.standings),
            ("events", downloads.results),
            ("olympiads", downloads.medals),
        )
        for extension in exports.EXTENSIONS
    ),
    path("olympiads/<int:pk>/import/people/", imports.people, name="import-people"),
    path("olympiads/<int:pk>/import/event/", imports.ranked_event, name="import-event"),
    path("events/<int:pk>/import/entries/", imports.entries, name="import-entries"),
    path("events/<int:pk>/import/results/", imports.results, name="import-results"),
    path("events/<int:pk>/import/ranking/", imports.ranking, name="import-ranking"),
]

endpoints = [
    path("olympiads/<int:pk>/archive/", ExportArchive.as_view()),
    path("olympiads/import/", ImportArchive.as_view()),
    path("events/<int:pk>/standings/export/", ExportStandings.as_view()),
    path("events/<int:pk>/results/export/", ExportResults.as_view()),
    path("events/<int:pk>/trf/", ExportTrf.as_view()),
    path("olympiads/<int:pk>/medals/export/", ExportMedals.as_view()),
    path("olympiads/<int:pk>/people/import/", ImportPeople.as_view()),
    path("olympiads/<int:pk>/events/import/", ImportRankedEvent.as_view()),
    path("events/<int:pk>/entries/import/", ImportEntries.as_view()),
    path("events/<int:pk>/results/import/", ImportResults.as_view()),
    path("events/<int:pk>/ranking/import/", ImportRanking.as_view()),
]
