from django.urls import path

from tournaments.hall.api import desk as desk_api
from tournaments.hall.api import reports as reports_api
from tournaments.hall.api import screens as screens_api
from tournaments.hall.views import desk, paper, reports, screens
from tournaments.hall.views.slips import phone_view, through_slip

SEAT = "slip/<str:secret>/<int:entry>/"

pages = [
    path("events/<int:pk>/desk/", desk.desk, name="desk"),
    path("events/<int:pk>/desk/table/", desk.go_to_table, name="go-to-table"),
    path("reports/<int:pk>/accept/", desk.accept_report, name="accept-report"),
    path("reports/<int:pk>/dismiss/", desk.dismiss_reports, name="dismiss-reports"),
    path("rounds/<int:pk>/clock/", desk.set_clock, name="clock"),
    path("rounds/<int:pk>/close/", desk.close_round, name="close-round"),
    path("events/<int:pk>/hall/", paper.hall, name="hall"),
    path("events/<int:pk>/print/standings/", paper.standings, name="print-standings"),
    path("events/<int:pk>/print/crosstable/", paper.crosstable, name="print-crosstable"),
    path("stages/<int:pk>/print/bracket/", paper.bracket, name="print-bracket"),
    path("rounds/<int:pk>/print/tables/", paper.by_table, name="print-tables"),
    path("rounds/<int:pk>/print/names/", paper.by_name, name="print-names"),
    path("rounds/<int:pk>/print/slips/", paper.slips, name="print-slips"),
    path("matches/<int:pk>/code/", paper.replace_code, name="replace-code"),
    path("events/<int:pk>/projector/", screens.event_projector, name="projector"),
    path("olympiads/<int:pk>/projector/", screens.olympiad_projector, name="olympiad-projector"),
    path("slip/<str:secret>/", phone_view("GET")(through_slip(reports.table)), name="slip"),
    *(
        path(SEAT + tail, phone_view(*methods)(through_slip(view)), name=f"slip-{name}")
        for tail, name, view, methods in reports.SEAT_PAGES
    ),
    path("olympiads/<int:pk>/where/", screens.find_seat, name="find-seat"),
]

endpoints = [
    path("events/<int:pk>/desk/", desk_api.Desk.as_view()),
    path("rounds/<int:pk>/clock/", desk_api.RoundClock.as_view()),
    path("rounds/<int:pk>/close/", desk_api.CloseRound.as_view()),
    path("rounds/<int:pk>/slips/", desk_api.SlipLinks.as_view()),
    path("matches/<int:pk>/code/", desk_api.ReplaceCode.as_view()),
    path("slips/<str:secret>/", reports_api.SlipTable.as_view()),
    path("slips/<str:secret>/confirm/", reports_api.SlipConfirmation.as_view()),
    path("slips/<str:secret>/games/<int:number>/", reports_api.SlipReport.as_view()),
    path("slips/<str:secret>/games/<int:number>/dispute/", reports_api.SlipDispute.as_view()),
    path("slips/<str:secret>/games/<int:number>/withdraw/", reports_api.SlipWithdrawal.as_view()),
    path("events/<int:pk>/reports/", reports_api.OpenReports.as_view()),
    path("reports/<int:pk>/accept/", reports_api.AcceptReport.as_view()),
    path("reports/<int:pk>/dismiss/", reports_api.DismissReports.as_view()),
    path("olympiads/<int:pk>/where/", screens_api.FindSeat.as_view()),
    path("olympiads/<int:pk>/projector/", screens_api.OlympiadProjector.as_view()),
    path("events/<int:pk>/projector/", screens_api.EventProjector.as_view()),
]
