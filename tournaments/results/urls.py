from django.urls import path

from tournaments.results.api.results import End, Forfeit, OneGame, OneMatch
from tournaments.results.api.review import Accept, Retry, ToReview
from tournaments.results.views import grid, results, review

pages = [
    path("matches/<int:pk>/", results.one_match, name="match"),
    path("matches/<int:pk>/games/<int:number>/enter/", results.enter, name="enter"),
    path("matches/<int:pk>/games/<int:number>/clear/", results.clear, name="clear-game"),
    path("rounds/<int:pk>/grid/", grid.grid, name="result-grid"),
    path("matches/<int:pk>/games/<int:number>/row/", grid.save_one_row, name="save-row"),
    path("matches/<int:pk>/forfeit/", results.forfeit, name="forfeit"),
    path("matches/<int:pk>/end/", results.end, name="end-match"),
    path("games/<int:pk>/verdict/", review.verdict, name="verdict"),
    path("checks/<int:pk>/accept/", review.accept, name="accept"),
    path("checks/<int:pk>/retry/", review.retry, name="retry-check"),
]

endpoints = [
    path("matches/<int:pk>/", OneMatch.as_view()),
    path("matches/<int:pk>/forfeit/", Forfeit.as_view()),
    path("matches/<int:pk>/end/", End.as_view()),
    path("matches/<int:pk>/games/<int:number>/", OneGame.as_view()),
    path("events/<int:pk>/review/", ToReview.as_view()),
    path("checks/<int:pk>/accept/", Accept.as_view()),
    path("checks/<int:pk>/retry/", Retry.as_view()),
]
