from django.urls import path

from tournaments.schedule import api, views

pages = [
    path("olympiads/<int:pk>/schedule/", views.timetable, name="schedule"),
    path("olympiads/<int:pk>/schedule.ics", views.feed, name="calendar"),
    path("people/<int:pk>/schedule.ics", views.own_feed, name="person-calendar"),
    path("events/<int:pk>/sessions/", views.sessions, name="sessions"),
    path("sessions/<int:pk>/", views.edit, name="edit-session"),
    path("sessions/<int:pk>/remove/", views.remove, name="remove-session"),
]

endpoints = [
    path("olympiads/<int:pk>/schedule/", api.Schedule.as_view()),
    path("olympiads/<int:pk>/schedule.ics", api.OlympiadCalendar.as_view()),
    path("olympiads/<int:pk>/clashes/", api.Clashes.as_view()),
    path("people/<int:pk>/schedule.ics", api.PersonCalendar.as_view()),
    path("events/<int:pk>/sessions/", api.EventSessions.as_view()),
    path("sessions/<int:pk>/", api.OneSession.as_view()),
]
