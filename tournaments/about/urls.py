from django.urls import path

from tournaments.about import api, views

pages = [
    path("olympiads/<int:pk>/about/", views.about, name="about-olympiad"),
    path("olympiads/<int:pk>/logo.png", views.logo, name="logo"),
    path("olympiads/<int:pk>/settings/about/", views.edit, name="edit-about"),
    path("olympiads/<int:pk>/logo/remove/", views.remove_logo, name="remove-logo"),
]

endpoints = [
    path("olympiads/<int:pk>/about/", api.AboutOlympiad.as_view()),
    path("olympiads/<int:pk>/logo/", api.OlympiadLogo.as_view()),
]
