from django.urls import path

from tournaments.standings.api.bracket import KnockoutBracket, OverallOrder, Ties
from tournaments.standings.api.standings import Crosstable, Explanation, Standings
from tournaments.standings.views import bracket, standings, ties

pages = [
    path("stages/<int:pk>/bracket/", bracket.bracket, name="bracket"),
    path("events/<int:pk>/order/", bracket.order, name="event-order"),
    path("events/<int:pk>/", standings.standings, name="event"),
    path("events/<int:pk>/crosstable/", standings.crosstable, name="crosstable"),
    path("entries/<int:pk>/", standings.player, name="player"),
    path("stages/<int:pk>/ties/", ties.settle, name="ties"),
    path("stages/<int:pk>/ties/withdraw/", ties.withdraw, name="withdraw-rulings"),
]

endpoints = [
    path("stages/<int:pk>/ties/", Ties.as_view()),
    path("stages/<int:pk>/bracket/", KnockoutBracket.as_view()),
    path("events/<int:pk>/order/", OverallOrder.as_view()),
    path("events/<int:pk>/standings/", Standings.as_view()),
    path("events/<int:pk>/crosstable/", Crosstable.as_view()),
    path("entries/<int:pk>/explanation/", Explanation.as_view()),
]
