from django.urls import path

from tournaments.entries.api.attendance import (
    CheckIn,
    DisqualifyEntry,
    NoShow,
    ReturnEntry,
    WithdrawEntry,
)
from tournaments.entries.api.entries import EnterPeople, Entries, OneEntry, Team
from tournaments.entries.api.notes import (
    ByeRequests,
    OneByeRequest,
    OnePairApart,
    OnePenalty,
    PairsApart,
    Penalties,
)
from tournaments.entries.views import entry, players, teams

pages = [
    path("entries/<int:pk>/manage/", entry.manage, name="manage-entry"),
    path("entries/<int:pk>/withdraw/", entry.withdraw, name="withdraw-entry"),
    path("entries/<int:pk>/return/", entry.bring_back, name="return-entry"),
    path("entries/<int:pk>/no-show/", entry.no_show, name="no-show"),
    path("byes/<int:pk>/cancel/", entry.cancel_bye, name="cancel-bye"),
    path("kept-apart/<int:pk>/remove/", entry.let_meet, name="let-meet"),
    path("penalties/<int:pk>/lift/", entry.lift_penalty, name="lift-penalty"),
    path("olympiads/<int:pk>/people/enter/", players.enter, name="enter-people"),
    path("events/<int:pk>/players/", players.players, name="players"),
    path("events/<int:pk>/players/check-in/", players.check_in, name="check-in"),
    path("entries/<int:pk>/remove/", players.remove, name="remove-entry"),
    path("events/<int:pk>/teams/new/", teams.new_team, name="new-team"),
    path("entries/<int:pk>/team/", teams.edit_team, name="edit-team"),
]

endpoints = [
    path("events/<int:pk>/check-in/", CheckIn.as_view()),
    path("entries/<int:pk>/withdraw/", WithdrawEntry.as_view()),
    path("entries/<int:pk>/disqualify/", DisqualifyEntry.as_view()),
    path("entries/<int:pk>/return/", ReturnEntry.as_view()),
    path("entries/<int:pk>/no-show/", NoShow.as_view()),
    path("events/<int:pk>/entries/from-list/", EnterPeople.as_view()),
    path("entries/<int:pk>/team/", Team.as_view()),
    path("events/<int:pk>/entries/", Entries.as_view()),
    path("entries/<int:pk>/", OneEntry.as_view()),
    path("entries/<int:pk>/byes/", ByeRequests.as_view()),
    path("entries/<int:pk>/kept-apart/", PairsApart.as_view()),
    path("entries/<int:pk>/penalties/", Penalties.as_view()),
    path("byes/<int:pk>/", OneByeRequest.as_view()),
    path("kept-apart/<int:pk>/", OnePairApart.as_view()),
    path("penalties/<int:pk>/", OnePenalty.as_view()),
]
