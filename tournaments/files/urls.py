from collections.abc import Callable

from django.urls import URLPattern, path

from tournaments.files import exports
from tournaments.files.api import imports as imports_api
from tournaments.files.api.archives import ExportArchive, ImportArchive
from tournaments.files.api.exports import (
    ExportMedals,
    ExportPeople,
    ExportResults,
    ExportStandings,
    ExportTrf,
)
from tournaments.files.api.trf import ImportTrf
from tournaments.files.views import archives, downloads, imports, names_box, trf


def spreadsheets(route: str, view: Callable, name: str) -> list[URLPattern]:
    return [
        path(f"{route}.{extension}", view, {"extension": extension}, name=f"{name}-{extension}")
        for extension in exports.EXTENSIONS
    ]


pages = [
    path("olympiads/<int:pk>/archive.zip", archives.download, name="export-archive"),
    path("olympiads/<int:pk>/archive/", archives.export, name="write-archive"),
    path("olympiads/import/", archives.upload, name="import-archive"),
    path("olympiads/<int:pk>/files/", downloads.olympiad_files, name="olympiad-files"),
    path("events/<int:pk>/files/", downloads.event_files, name="event-files"),
    path("events/<int:pk>/report.trf", downloads.report, name="export-trf"),
    *spreadsheets("events/<int:pk>/standings", downloads.standings, "standings"),
    *spreadsheets("events/<int:pk>/results", downloads.results, "results"),
    *spreadsheets("olympiads/<int:pk>/medals", downloads.medals, "medals"),
    *spreadsheets("olympiads/<int:pk>/people", downloads.people, "people"),
    path("events/<int:pk>/players/", names_box.players, name="players"),
    path("olympiads/<int:pk>/import/people/", imports.people, name="import-people"),
    path("olympiads/<int:pk>/import/event/", imports.ranked_event, name="import-event"),
    path("olympiads/<int:pk>/import/trf/", trf.upload, name="import-trf"),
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
    path("olympiads/<int:pk>/people/export/", ExportPeople.as_view()),
    path("olympiads/<int:pk>/people/import/", imports_api.ImportPeople.as_view()),
    path("olympiads/<int:pk>/events/import/", imports_api.ImportRankedEvent.as_view()),
    path("olympiads/<int:pk>/trf/import/", ImportTrf.as_view()),
    path("events/<int:pk>/entries/import/", imports_api.ImportEntries.as_view()),
    path("events/<int:pk>/results/import/", imports_api.ImportResults.as_view()),
    path("events/<int:pk>/ranking/import/", imports_api.ImportRanking.as_view()),
]
