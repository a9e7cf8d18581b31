from django.urls import path

from tournaments.front_desk.api import badges as api_badges
from tournaments.front_desk.api import bookings as api_bookings
from tournaments.front_desk.api import desk as api_desk
from tournaments.front_desk.api import registrations as api_registrations
from tournaments.front_desk.views import badges, bookings, desk, registrations

BOOK, DESK, PERSON = (
    "olympiads/<int:pk>/book/",
    "olympiads/<int:pk>/front-desk/",
    "people/<int:pk>/front-desk/",
)

pages = [
    path(BOOK, bookings.book, name="book"),
    path(f"{BOOK}<slug:link>/", bookings.show, name="booking"),
    path(f"{BOOK}<slug:link>/change/", bookings.change, name="change-booking"),
    path(f"{BOOK}<slug:link>/cancel/", bookings.cancel, name="cancel-booking"),
    path(f"{BOOK}<slug:link>/forget/", bookings.forget, name="forget-booking"),
    path(DESK, desk.front_desk, name="front-desk"),
    path(f"{DESK}walk-in/", desk.walk_in, name="walk-in"),
    path(f"{DESK}registration/", registrations.registrations, name="registrations"),
    path(f"{DESK}registration/decide/", registrations.decide, name="decide-registration"),
    path(f"{DESK}badges/", badges.badges, name="badges"),
    path(f"{DESK}badges/print/", badges.sheets, name="print-badges"),
    path(PERSON, desk.person, name="desk-person"),
    path(f"{PERSON}check-in/", desk.attend, name="desk-check-in"),
    path(f"{PERSON}take-out/", desk.take_out, name="desk-take-out"),
    path(f"{PERSON}name/", desk.name, name="desk-name"),
    path(f"{PERSON}badge/", badges.one_badge, name="person-badge"),
    path(f"{PERSON}cancel-booking/", desk.cancel_booking, name="desk-cancel-booking"),
    path("b/<slug:code>/", badges.scanned, name="badge"),
]

endpoints = [
    path(BOOK, api_bookings.Book.as_view()),
    path(f"{BOOK}price/", api_bookings.PriceBooking.as_view()),
    path(f"{BOOK}<slug:link>/", api_bookings.OneBooking.as_view()),
    path(f"{DESK}people/", api_desk.DeskPeople.as_view()),
    path(f"{DESK}scan/", api_desk.Scan.as_view()),
    path(f"{DESK}registration/", api_registrations.OpenAll.as_view()),
    path(f"{DESK}reviews/", api_registrations.DeskReviews.as_view()),
    path(f"{DESK}partners/", api_registrations.DeskPartners.as_view()),
    path(f"{DESK}badges/", api_badges.Badges.as_view()),
    path(PERSON, api_desk.DeskVisit.as_view()),
    path(f"{PERSON}check-in/", api_desk.DeskCheckIn.as_view()),
    path(f"{PERSON}check-out/", api_desk.DeskCheckOut.as_view()),
    path(f"{PERSON}enter/", api_desk.DeskEnter.as_view()),
    path(f"{PERSON}take-out/", api_desk.DeskTakeOut.as_view()),
    path(f"{PERSON}name/", api_desk.DeskName.as_view()),
    path(f"{PERSON}badge/", api_badges.OneBadge.as_view()),
    path(f"{PERSON}cancel-booking/", api_desk.DeskCancelBooking.as_view()),
]
