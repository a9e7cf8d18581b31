from django.urls import path
from drf_spectacular.views import SpectacularAPIView

from tournaments.core.api.log import EventLog, OlympiadLog
from tournaments.core.api.schema import docs
from tournaments.core.permissions import Right
from tournaments.core.views import languages, log
from tournaments.core.views.base import view_of
from tournaments.models import Event, Olympiad

pages = [
    path("language/<str:language>/", languages.switch, name="language"),
    path("events/<int:pk>/log/", view_of(Event, Right.VIEW_ALL)(log.log_page), name="log"),
    path(
        "olympiads/<int:pk>/log/", view_of(Olympiad, Right.OWN)(log.log_page), name="olympiad-log"
    ),
]

endpoints = [
    path("events/<int:pk>/log/", EventLog.as_view()),
    path("olympiads/<int:pk>/log/", OlympiadLog.as_view()),
    path("schema/", SpectacularAPIView.as_view(), name="api-schema"),
    path("docs/", docs, name="api-docs"),
]
