from django.urls import URLPattern, path

from tournaments.manual import views

pages = [
    path("manual/", views.read, name="manual-index"),
    path("manual/<path:picture>.png", views.picture, name="manual-picture"),
    path("manual/<path:topic>/", views.read, name="manual"),
]
endpoints: list[URLPattern] = []
