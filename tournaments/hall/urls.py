from django.urls import path

from tournaments.hall.api.desk import CloseRound, Desk, ReplaceCode, RoundClock, SlipLinks
from tournaments.hall.api.reports import (
    AcceptReport,
    DismissReports,
    OpenReports,
    SlipConfirmation,
    SlipDispute,
    SlipReport,
    SlipTable,
    SlipWithdrawal,
)
from tournaments.hall.api.screens import EventProjector, FindSeat, OlympiadProjector
from tournaments.hall.views import desk, paper, projector, reports, seat_finder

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
    path("rounds/<int:pk>/print/tables/", paper.by_table, name="print-tables"),
    path("rounds/<int:pk>/print/names/", paper.by_name, name="print-names"),
    path("rounds/<int:pk>/print/slips/", paper.slips, name="print-slips"),
    path("matches/<int:pk>/code/", paper.replace_code, name="replace-code"),
    path("events/<int:pk>/projector/", projector.event_projector, name="projector"),
    path("olympiads/<int:pk>/projector/", projector.olympiad_projector, name="olympiad-projector"),
    path("slip/<str:secret>/", reports.table, name="slip"),
    path(reports.SEAT, reports.table, name="slip-seat"),
    path(reports.SEAT + "confirm/", reports.confirm, name="slip-confirm"),
    path(reports.SEAT + "games/<int:number>/", reports.report, name="slip-report"),
    path(reports.SEAT + "games/<int:number>/sheet/", reports.sheet, name="slip-sheet"),
    path(reports.SEAT + "games/<int:number>/dispute/", reports.dispute, name="slip-dispute"),
    path(reports.SEAT + "games/<int:number>/withdraw/", reports.withdraw, name="slip-withdraw"),
    path("olympiads/<int:pk>/where/", seat_finder.find_seat, name="find-seat"),
]

endpoints = [
    path("events/<int:pk>/desk/", Desk.as_view()),
    path("rounds/<int:pk>/clock/", RoundClock.as_view()),
    path("rounds/<int:pk>/close/", CloseRound.as_view()),
    path("rounds/<int:pk>/slips/", SlipLinks.as_view()),
    path("matches/<int:pk>/code/", ReplaceCode.as_view()),
    path("slips/<str:secret>/", SlipTable.as_view()),
    path("slips/<str:secret>/confirm/", SlipConfirmation.as_view()),
    path("slips/<str:secret>/games/<int:number>/", SlipReport.as_view()),
    path("slips/<str:secret>/games/<int:number>/dispute/", SlipDispute.as_view()),
    path("slips/<str:secret>/games/<int:number>/withdraw/", SlipWithdrawal.as_view()),
    path("events/<int:pk>/reports/", OpenReports.as_view()),
    path("reports/<int:pk>/accept/", AcceptReport.as_view()),
    path("reports/<int:pk>/dismiss/", DismissReports.as_view()),
    path("olympiads/<int:pk>/where/", FindSeat.as_view()),
    path("olympiads/<int:pk>/projector/", OlympiadProjector.as_view()),
    path("events/<int:pk>/projector/", EventProjector.as_view()),
]
