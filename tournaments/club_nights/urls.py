from django.urls import path

from tournaments.club_nights import api, views

pages = [path("olympiads/<int:pk>/events/new/night/", views.this_week, name="start-night")]
endpoints = [path("events/<int:pk>/next-night/", api.NextNight.as_view())]
