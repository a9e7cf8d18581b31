from django.urls import path

from tournaments.rounds.api import rounds as api
from tournaments.rounds.api.drop_in import CloseDropIn
from tournaments.rounds.api.poker import GoingOut, PokerRoom
from tournaments.rounds.views import changes, drop_in, poker, rounds, undoing

pages = [
    path("events/<int:pk>/seat/by-hand/", rounds.by_hand, name="seat-by-hand"),
    path("events/<int:pk>/tables/", rounds.tables, name="tables"),
    path("events/<int:pk>/seat/", rounds.seat, name="seat"),
    path("rounds/<int:pk>/", rounds.one_round, name="round"),
    path("rounds/<int:pk>/again/", rounds.seat_again, name="seat-again"),
    path("rounds/<int:pk>/swap/", rounds.swap, name="swap"),
    path("rounds/<int:pk>/publish/", rounds.publish, name="publish"),
    path("rounds/<int:pk>/change/", changes.change, name="change-round"),
    path("rounds/<int:pk>/change/by-hand/", changes.by_hand, name="change-round-by-hand"),
    path("matches/<int:pk>/move/", rounds.move, name="move-match"),
    path("events/<int:pk>/take-back/", undoing.take_back, name="take-back"),
    path("stages/<int:pk>/repair/", undoing.repair, name="repair-knockout"),
    path("events/<int:pk>/affected/accept/", undoing.let_stand, name="let-stand"),
    path("events/<int:pk>/poker/", poker.knock_out, name="poker-out"),
    path("rounds/<int:pk>/poker/swap/", poker.swap, name="poker-swap"),
    path("stages/<int:pk>/close/", drop_in.close, name="close-drop-in"),
]

endpoints = [
    path("stages/<int:pk>/repair/", api.RepairKnockout.as_view()),
    path("events/<int:pk>/rounds/", api.Rounds.as_view()),
    path("rounds/<int:pk>/", api.OneRound.as_view()),
    path("rounds/<int:pk>/publish/", api.Publish.as_view()),
    path("rounds/<int:pk>/again/", api.SeatAgain.as_view()),
    path("rounds/<int:pk>/swap/", api.Swap.as_view()),
    path("matches/<int:pk>/move/", api.Move.as_view()),
    path("entries/<int:pk>/out/", GoingOut.as_view()),
    path("stages/<int:pk>/poker/", PokerRoom.as_view()),
    path("stages/<int:pk>/close/", CloseDropIn.as_view()),
]
