from django.urls import path

from tournaments.ratings import api, views

pages = [
    path("olympiads/<int:pk>/ratings/", views.ratings, name="ratings"),
    path("people/<int:pk>/", views.person, name="person"),
    path("events/<int:pk>/seed-by-ratings/", views.seed, name="seed-by-ratings"),
]

endpoints = [
    path("olympiads/<int:pk>/ratings/", api.RatedGames.as_view()),
    path("events/<int:pk>/ratings/", api.EventRatings.as_view()),
    path("events/<int:pk>/seed-by-ratings/", api.SeedByRatings.as_view()),
    path("people/<int:pk>/history/", api.PersonHistory.as_view()),
]
