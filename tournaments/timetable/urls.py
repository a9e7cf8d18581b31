from django.urls import path

from tournaments.timetable.api.rooms import OlympiadRooms, OneRoom
from tournaments.timetable.api.today import Today
from tournaments.timetable.views import grid, rooms, today

pages = [
    path("olympiads/<int:pk>/timetable/", grid.one_day, name="timetable"),
    path("olympiads/<int:pk>/timetable/all/", grid.every_day, name="timetable-all"),
    path("olympiads/<int:pk>/timetable/<slug:day>/", grid.one_day, name="timetable-day"),
    path("olympiads/<int:pk>/today/", today.today, name="today"),
    path("olympiads/<int:pk>/rooms/", rooms.rooms, name="rooms"),
    path("rooms/<int:pk>/", rooms.edit, name="edit-room"),
    path("rooms/<int:pk>/remove/", rooms.remove, name="remove-room"),
]

endpoints = [
    path("olympiads/<int:pk>/today/", Today.as_view()),
    path("olympiads/<int:pk>/rooms/", OlympiadRooms.as_view()),
    path("rooms/<int:pk>/", OneRoom.as_view()),
]
