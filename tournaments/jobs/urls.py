from django.urls import URLPattern, path

from tournaments.jobs import views

pages = [
    path("jobs/<int:job>/", views.progress, name="job"),
    path("jobs/<int:job>/file/", views.download, name="job-file"),
]

endpoints: list[URLPattern] = []  # the API does the same work within the request
