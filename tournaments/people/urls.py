from django.urls import path

from tournaments.people.api import custom_fields as api_fields
from tournaments.people.api import people as api
from tournaments.people.api import short_names as api_short_names
from tournaments.people.views import (
    anonymising,
    custom_fields,
    merging,
    people,
    privacy,
    short_names,
    suggestions,
)

pages = [
    path("olympiads/<int:pk>/settings/privacy/", privacy.privacy, name="privacy"),
    path("olympiads/<int:pk>/people/duplicates/", merging.duplicates, name="duplicates"),
    path("people/<int:pk>/merge/", merging.merge, name="merge-people"),
    path("people/<int:pk>/tell-apart/", merging.tell_apart, name="tell-apart"),
    path("olympiads/<int:pk>/people/", people.listing, name="people"),
    path("olympiads/<int:pk>/people/new/", people.add, name="new-person"),
    path("people/<int:pk>/edit/", people.edit, name="edit-person"),
    path("people/<int:pk>/remove/", people.remove, name="remove-person"),
    path("people/<int:pk>/anonymise/", anonymising.anonymise, name="anonymise"),
    path("people/<int:pk>/leftovers/", anonymising.leftovers, name="leftovers"),
    path("olympiads/<int:pk>/people/short-names/", short_names.short_names, name="short-names"),
    path("people/<int:pk>/forget-spelling/", people.forget_spelling, name="forget-spelling"),
    path("olympiads/<int:pk>/people/suggestions/", suggestions.for_olympiad, name="suggest-people"),
    path("events/<int:pk>/people/suggestions/", suggestions.for_event, name="suggest-entrants"),
    path("olympiads/<int:pk>/people/fields/", custom_fields.field_list, name="custom-fields"),
    path("fields/<int:pk>/", custom_fields.one_field, name="custom-field"),
    path("fields/<int:pk>/delete/", custom_fields.delete, name="delete-custom-field"),
]

endpoints = [
    path("olympiads/<int:pk>/people/", api.People.as_view()),
    path("olympiads/<int:pk>/people/duplicates/", api.Duplicates.as_view()),
    path("people/<int:pk>/", api.OnePerson.as_view()),
    path("people/<int:pk>/merge/", api.MergePeople.as_view()),
    path("people/<int:pk>/tell-apart/", api.TellApart.as_view()),
    path("people/<int:pk>/anonymise/", api.Anonymise.as_view()),
    path("people/<int:pk>/leftovers/", api.Leftovers.as_view()),
    path("olympiads/<int:pk>/people/short-names/", api_short_names.ShortNames.as_view()),
    path("people/<int:pk>/short-name/", api_short_names.OneShortName.as_view()),
    path("people/<int:pk>/forget-spelling/", api.ForgetSpelling.as_view()),
    path("olympiads/<int:pk>/people/fields/", api_fields.Fields.as_view()),
    path("fields/<int:pk>/", api_fields.OneField.as_view()),
]
