from django.contrib.auth.views import LogoutView
from django.urls import path

from tournaments.accounts import api
from tournaments.accounts.views import accounts, invitations, officials

pages = [
    path("welcome/<str:key>/", accounts.first_account, name="first-account"),
    path("sign-in/", accounts.SignIn.as_view(), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("account/", accounts.account, name="account"),
    path("account/token/", accounts.new_token, name="new-token"),
    path("invited/<str:key>/", invitations.join, name="invitation"),
    path("olympiads/<int:pk>/officials/", officials.official_list, name="officials"),
    path("officials/<int:pk>/", officials.one_official, name="official"),
    path("officials/<int:pk>/remove/", officials.remove, name="remove-official"),
    path("invitations/<int:pk>/revoke/", officials.revoke, name="revoke-invitation"),
]

endpoints = [
    path("olympiads/<int:pk>/officials/", api.Officials.as_view()),
    path("officials/<int:pk>/", api.OneOfficial.as_view()),
    path("olympiads/<int:pk>/invitations/", api.Invitations.as_view()),
    path("invitations/<int:pk>/", api.OneInvitation.as_view()),
    path("invitations/accept/", api.AcceptInvitation.as_view()),
]
