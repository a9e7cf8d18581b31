from django.urls import path

from tournaments.playing.api.analyses import (
    AskForAnalysis,
    GameAnalyses,
    KitAnalyses,
    TriedLines,
)
from tournaments.playing.api.equipment import ChosenKit, EventKits, KitFile, OneKit
from tournaments.playing.api.replays import GameReplay, GameSetup
from tournaments.playing.api.rulings import ApplyRuling, KeepScore, StoppedGames
from tournaments.playing.views import analyses, equipment, replays, score_sheets

pages = [
    path("events/<int:pk>/kit/", equipment.choose, name="use-kit"),
    path("events/<int:pk>/kits/new/", equipment.create, name="new-kit"),
    path("events/<int:pk>/kits/<int:kit_id>/", equipment.show, name="kit"),
    path("events/<int:pk>/kits/<int:kit_id>/edit/", equipment.edit, name="edit-kit"),
    path("events/<int:pk>/kits/<int:kit_id>/delete/", equipment.delete, name="delete-kit"),
    path("events/<int:pk>/kits/<int:kit_id>/analyse/", equipment.analyse, name="analyse-kit"),
    path(
        "events/<int:pk>/kits/<int:kit_id>.<slug:extension>",
        equipment.download,
        name="download-kit",
    ),
    path("matches/<int:pk>/games/<int:number>/kit/", equipment.of_game, name="kit-of-game"),
    path("matches/<int:pk>/games/<int:number>/", replays.replay, name="replay"),
    path("matches/<int:pk>/games/<int:number>/record/", replays.download, name="download-record"),
    path("matches/<int:pk>/games/<int:number>/analyse/", analyses.analyse, name="analyse-game"),
    path("matches/<int:pk>/games/<int:number>/ask/", analyses.ask, name="ask-for-analysis"),
    path("matches/<int:pk>/games/<int:number>/try/", analyses.try_move, name="try-move"),
    path("matches/<int:pk>/games/<int:number>/keep/", analyses.keep_score, name="keep-score"),
    path("analyses/<int:pk>/apply/", analyses.apply, name="apply-ruling"),
    path("matches/<int:pk>/games/<int:number>/sheet/", score_sheets.at_desk, name="score-sheet"),
]

endpoints = [
    path("matches/<int:pk>/games/<int:number>/analyses/", GameAnalyses.as_view()),
    path("events/<int:pk>/kits/<int:kit_id>/analyses/", KitAnalyses.as_view()),
    path("matches/<int:pk>/games/<int:number>/ask/", AskForAnalysis.as_view()),
    path("matches/<int:pk>/games/<int:number>/try/", TriedLines.as_view()),
    path("matches/<int:pk>/games/<int:number>/keep/", KeepScore.as_view()),
    path("events/<int:pk>/desk/stopped-games/", StoppedGames.as_view()),
    path("analyses/<int:pk>/apply/", ApplyRuling.as_view()),
    path("events/<int:pk>/kit/", ChosenKit.as_view()),
    path("events/<int:pk>/kits/", EventKits.as_view()),
    path("events/<int:pk>/kits/<int:kit_id>/", OneKit.as_view()),
    path("events/<int:pk>/kits/<int:kit_id>.<slug:extension>", KitFile.as_view()),
    path("matches/<int:pk>/games/<int:number>/setup/", GameSetup.as_view()),
    path("matches/<int:pk>/games/<int:number>/replay/", GameReplay.as_view()),
]
