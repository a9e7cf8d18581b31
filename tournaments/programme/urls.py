from django.urls import path

from tournaments.files.urls import spreadsheets
from tournaments.programme import api, views

pages = [
    path("olympiads/<int:pk>/import/programme/", views.upload, name="import-programme"),
    *spreadsheets("olympiads/<int:pk>/programme", views.download, "programme"),
    path("olympiads/<int:pk>/copy/", views.copy, name="copy-olympiad"),
]

endpoints = [
    path("olympiads/<int:pk>/programme/import/", api.ImportProgramme.as_view()),
    path("olympiads/<int:pk>/programme/export/", api.ExportProgramme.as_view()),
    path("olympiads/<int:pk>/copy/", api.CopyOlympiad.as_view()),
]
