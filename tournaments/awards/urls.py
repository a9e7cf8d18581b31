from django.urls import path

from tournaments.awards.api import certificates as certificates_api
from tournaments.awards.api import groups as groups_api
from tournaments.awards.api import medals as medals_api
from tournaments.awards.api import titles as titles_api
from tournaments.awards.api.titles import title_endpoints
from tournaments.awards.views import certificates, groups, leagues, medals, rankings, titles
from tournaments.awards.views.shared import title_routes
from tournaments.core.permissions import Right

pages = [
    path("events/<int:pk>/certificates/", certificates.of_event, name="certificates"),
    *title_routes("certificates", certificates.of_title, Right.VIEW_ALL),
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
    path("olympiads/<int:pk>/titles/new/league/", leagues.new_league, name="new-league"),
    *title_routes("settings", titles.settings, Right.OWN, "GET", "POST"),
    *title_routes("award", titles.award, Right.OWN, "POST"),
    *title_routes("reopen", titles.reopen, Right.OWN, "POST"),
    path("titles/<int:pk>/delete/", titles.delete, name="delete-title"),
]

endpoints = [
    path("events/<int:pk>/certificates/", certificates_api.EventCertificates.as_view()),
    *title_endpoints("certificates/", certificates_api.TitleCertificates),
    path("olympiads/<int:pk>/groups/", groups_api.Groups.as_view()),
    path("groups/<int:pk>/", groups_api.OneGroup.as_view()),
    path("groups/<int:pk>/members/", groups_api.GroupMembers.as_view()),
    path("groups/<int:pk>/undated/", groups_api.GroupUndated.as_view()),
    path("groups/<int:pk>/without-value/", groups_api.GroupWithoutValue.as_view()),
    path("groups/<int:pk>/picks/", groups_api.GroupPicks.as_view()),
    path("olympiads/<int:pk>/medals/", medals_api.OlympiadMedals.as_view()),
    path("olympiads/<int:pk>/medals/people/", medals_api.MedalsByPerson.as_view()),
    path("olympiads/<int:pk>/medals/countries/", medals_api.MedalsByCountry.as_view()),
    path("olympiads/<int:pk>/medals/award/", medals_api.AwardFinished.as_view()),
    path("events/<int:pk>/medals/", medals_api.MedalsOfEvent.as_view()),
    path("events/<int:pk>/medals/award/", medals_api.AwardEvent.as_view()),
    path("events/<int:pk>/medals/reopen/", medals_api.ReopenEvent.as_view()),
    path("olympiads/<int:pk>/titles/", titles_api.Titles.as_view()),
    *title_endpoints("", titles_api.OneTitle),
    *title_endpoints("ranking/", titles_api.TitleRanking),
    *title_endpoints("award/", titles_api.AwardTitle),
    *title_endpoints("reopen/", titles_api.ReopenTitle),
]
