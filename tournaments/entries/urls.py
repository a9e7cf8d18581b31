from django.urls import path

from tournaments.entries.api import attendance, entries, notes
from tournaments.entries.views import entry, players

pages = [
    path("entries/<int:pk>/manage/", entry.manage, name="manage-entry"),
    path("entries/<int:pk>/withdraw/", entry.withdraw, name="withdraw-entry"),
    path("entries/<int:pk>/return/", entry.bring_back, name="return-entry"),
    path("entries/<int:pk>/no-show/", entry.no_show, name="no-show"),
    path("byes/<int:pk>/cancel/", entry.cancel_bye, name="cancel-bye"),
    path("kept-apart/<int:pk>/remove/", entry.let_meet, name="let-meet"),
    path("penalties/<int:pk>/lift/", entry.lift_penalty, name="lift-penalty"),
    path("olympiads/<int:pk>/people/enter/", players.enter, name="enter-people"),
    path("events/<int:pk>/players/check-in/", players.check_in, name="check-in"),
    path("entries/<int:pk>/remove/", players.remove, name="remove-entry"),
    path("events/<int:pk>/teams/new/", players.new_team, name="new-team"),
    path("entries/<int:pk>/team/", players.edit_team, name="edit-team"),
]

endpoints = [
    path("events/<int:pk>/check-in/", attendance.CheckIn.as_view()),
    path("entries/<int:pk>/withdraw/", attendance.WithdrawEntry.as_view()),
    path("entries/<int:pk>/disqualify/", attendance.DisqualifyEntry.as_view()),
    path("entries/<int:pk>/return/", attendance.ReturnEntry.as_view()),
    path("entries/<int:pk>/no-show/", attendance.NoShow.as_view()),
    path("events/<int:pk>/entries/from-list/", entries.EnterPeople.as_view()),
    path("entries/<int:pk>/team/", entries.Team.as_view()),
    path("events/<int:pk>/entries/", entries.Entries.as_view()),
    path("entries/<int:pk>/", entries.OneEntry.as_view()),
    path("entries/<int:pk>/byes/", notes.ByeRequests.as_view()),
    path("entries/<int:pk>/kept-apart/", notes.PairsApart.as_view()),
    path("entries/<int:pk>/penalties/", notes.Penalties.as_view()),
    path("byes/<int:pk>/", notes.OneByeRequest.as_view()),
    path("kept-apart/<int:pk>/", notes.OnePairApart.as_view()),
    path("penalties/<int:pk>/", notes.OnePenalty.as_view()),
]
