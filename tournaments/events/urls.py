from django.urls import path

from tournaments.events.api.events import CopyEvent, Events, OlympiadEvents, OneEvent, Planner
from tournaments.events.api.olympiads import Olympiads, OneOlympiad
from tournaments.events.api.presets import OnePreset, Presets, SavePreset
from tournaments.events.api.stages import EventProgress, LetStand, OneStage, StageLength, Stages
from tournaments.events.views import events, olympiads, planning, presets, stages

pages = [
    path("olympiads/<int:pk>/events/new/", events.new_event, name="new-event"),
    path("events/<int:pk>/about/", events.about, name="about"),
    path("events/<int:pk>/settings/", events.settings, name="event-settings"),
    path("events/<int:pk>/delete/", events.delete, name="delete-event"),
    path("events/<int:pk>/preset/", presets.save, name="save-preset"),
    path("account/presets/", presets.own, name="presets"),
    path("", olympiads.home, name="home"),
    path("olympiads/new/", olympiads.new_olympiad, name="new-olympiad"),
    path("olympiads/<int:pk>/", olympiads.front, name="olympiad"),
    path("olympiads/<int:pk>/settings/", olympiads.settings, name="olympiad-settings"),
    path("olympiads/<int:pk>/delete/", olympiads.delete, name="delete-olympiad"),
    path("events/<int:pk>/planner/", planning.planner, name="planner"),
    path("events/<int:pk>/copy/", planning.copy, name="copy-event"),
    path("events/<int:pk>/stages/new/", stages.add, name="new-stage"),
    path("stages/<int:pk>/settings/", stages.settings, name="stage-settings"),
    path("stages/<int:pk>/remove/", stages.remove, name="remove-stage"),
    path("stages/<int:pk>/rounds/", stages.length, name="plan-rounds"),
]

endpoints = [
    path("events/", Events.as_view()),
    path("events/<int:pk>/", OneEvent.as_view()),
    path("olympiads/<int:pk>/events/", OlympiadEvents.as_view()),
    path("events/<int:pk>/preset/", SavePreset.as_view()),
    path("presets/", Presets.as_view()),
    path("presets/<str:key>/", OnePreset.as_view()),
    path("olympiads/", Olympiads.as_view()),
    path("olympiads/<int:pk>/", OneOlympiad.as_view()),
    path("events/<int:pk>/planner/", Planner.as_view()),
    path("events/<int:pk>/copy/", CopyEvent.as_view()),
    path("events/<int:pk>/stages/", Stages.as_view()),
    path("events/<int:pk>/progress/", EventProgress.as_view()),
    path("events/<int:pk>/affected/accept/", LetStand.as_view()),
    path("stages/<int:pk>/", OneStage.as_view()),
    path("stages/<int:pk>/rounds/", StageLength.as_view()),
]
