from django.urls import path

from tournaments.hall.views.reports import SEAT_PAGES
from tournaments.hall.views.slips import phone_view
from tournaments.my_page import api
from tournaments.my_page.views import entries, handing_out
from tournaments.my_page.views import pages as own
from tournaments.my_page.views.matches import through_link

ME = "me/<str:personal>/"
ENTRY = ME + "entries/<int:own>/"
MATCH = ME + "matches/<int:match>/"

pages = [
    path("me/", own.everyone_followed, name="my-pages"),
    path(ME, own.my_page, name="my-page"),
    path(ME + "now/", own.now, name="my-page-now"),
    path(ME + "results/", own.my_results, name="my-results"),
    path(ME + "forget/", own.forget, name="forget-my-page"),
    path(ENTRY, entries.own_entry, name="my-entry"),
    *(
        path(MATCH + tail, phone_view(*methods)(through_link(view)), name=f"my-{name}")
        for tail, name, view, methods in SEAT_PAGES
    ),
    path("olympiads/<int:pk>/people/links/", handing_out.overview, name="personal-links"),
    path("olympiads/<int:pk>/people/links/print/", handing_out.sheets, name="print-links"),
    path("people/<int:pk>/link/", handing_out.one_link, name="personal-link"),
]

endpoints = [
    path("people/<int:pk>/link/", api.PersonLink.as_view()),
    path(ME, api.MyPage.as_view()),
    path(ENTRY + "check-in/", api.OwnCheckIn.as_view()),
    path(ENTRY + "withdraw/", api.OwnWithdrawal.as_view()),
    path(ENTRY + "byes/<int:number>/", api.OwnBye.as_view()),
]
