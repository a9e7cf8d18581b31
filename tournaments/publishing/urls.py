from django.urls import path

from tournaments.publishing import api, views

pages = [path("olympiads/<int:pk>/public-copy/", views.public_copy, name="public-copy")]
endpoints = [
    path("olympiads/<int:pk>/public-copy/", api.PublicCopy.as_view()),
    path("olympiads/<int:pk>/public-copy/zip/", api.PublicCopyZip.as_view()),
]
