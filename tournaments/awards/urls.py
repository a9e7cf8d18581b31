from django.urls import path

from tournaments.awards.api.certificates import EventCertificates, TitleCertificates
from tournaments.awards.api.groups import GroupMembers, GroupPicks, Groups, GroupUndated, OneGroup
from tournaments.awards.api.medals import (
    AwardEvent,
    AwardFinished,
    MedalsByCountry,
    MedalsByPerson,
    MedalsOfEvent,
    OlympiadMedals,
    ReopenEvent,
)
from tournaments.awards.api.titles import (
    AwardTitle,
    OneTitle,
    ReopenTitle,
    TitleRanking,
    Titles,
    title_endpoints,
)
from tournaments.awards.views import certificates, groups, medals, rankings, titles
from tournaments.awards.views.shared import title_routes
from tournaments.core.permissions import Right

pages = [
    path("events/<int:pk>/certificates/", certificates.of_event, name="certificates"),
    *title_routes("certificates", certificates.of_title, Right.INSIDE),
    path("olympiads/<int:pk>/groups/", groups.group_list, name="groups"),
    path("groups/<int:pk>/", groups.one_group, name="group"),
    path("groups/<int:pk>/pick/", groups.pick, name="pick-members"),
    path("groups/<int:pk>/delete/", groups.delete, name="delete-group"),
    path("olympiads/<int:pk>/medals/", medals.medals, name="medals"),
    path("olympiads/<int:pk>/medals/people/", medals.people_table, name="medals-by-person"),
    path("olympiads/<int:pk>/medals/countries/", medals.country_table, name="medals-by-country"),
    path("olympiads/<int:pk>/medals/award/", medals.award_finished, name="award-finished"),
    path("events/<int:pk>/medals/", medals.event_medals, name="event-medals"),
    path("events/<int:pk>/medals/award/", medals.award, name="award-event"),
    path("events/<int:pk>/medals/reopen/", medals.reopen, name="reopen-event"),
    *title_routes("", rankings.ranking, Right.VIEW),
    path("people/<int:pk>/pentamind/", rankings.scores, name="pentamind-scores"),
    path("olympiads/<int:pk>/titles/new/", titles.new_title, name="new-title"),
    *title_routes("settings", titles.settings, Right.OWN, "GET", "POST"),
    *title_routes("award", titles.award, Right.OWN, "POST"),
    *title_routes("reopen", titles.reopen, Right.OWN, "POST"),
    path("titles/<int:pk>/delete/", titles.delete, name="delete-title"),
]

endpoints = [
    path("events/<int:pk>/certificates/", EventCertificates.as_view()),
    *title_endpoints("certificates/", TitleCertificates),
    path("olympiads/<int:pk>/groups/", Groups.as_view()),
    path("groups/<int:pk>/", OneGroup.as_view()),
    path("groups/<int:pk>/members/", GroupMembers.as_view()),
    path("groups/<int:pk>/undated/", GroupUndated.as_view()),
    path("groups/<int:pk>/picks/", GroupPicks.as_view()),
    path("olympiads/<int:pk>/medals/", OlympiadMedals.as_view()),
    path("olympiads/<int:pk>/medals/people/", MedalsByPerson.as_view()),
    path("olympiads/<int:pk>/medals/countries/", MedalsByCountry.as_view()),
    path("olympiads/<int:pk>/medals/award/", AwardFinished.as_view()),
    path("events/<int:pk>/medals/", MedalsOfEvent.as_view()),
    path("events/<int:pk>/medals/award/", AwardEvent.as_view()),
    path("events/<int:pk>/medals/reopen/", ReopenEvent.as_view()),
    path("olympiads/<int:pk>/titles/", Titles.as_view()),
    *title_endpoints("", OneTitle),
    *title_endpoints("ranking/", TitleRanking),
    *title_endpoints("award/", AwardTitle),
    *title_endpoints("reopen/", ReopenTitle),
]
