from django.urls import path

from tournaments.announcements import api, views

pages = [
    path("olympiads/<int:pk>/announcements/", views.to_everyone, name="announcements"),
    path("events/<int:pk>/announcements/", views.to_event, name="event-announcements"),
    path("announcements/<int:pk>/remove/", views.remove, name="remove-announcement"),
]

endpoints = [
    path("olympiads/<int:pk>/announcements/", api.OlympiadAnnouncements.as_view()),
    path("events/<int:pk>/announcements/", api.EventAnnouncements.as_view()),
    path("announcements/<int:pk>/", api.OneAnnouncement.as_view()),
]
