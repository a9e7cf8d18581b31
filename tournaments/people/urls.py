from django.urls import path

from tournaments.people import api
from tournaments.people.views import anonymising, merging, people, short_names

pages = [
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
]

endpoints = [
    path("olympiads/<int:pk>/people/", api.People.as_view()),
    path("olympiads/<int:pk>/people/duplicates/", api.Duplicates.as_view()),
    path("people/<int:pk>/", api.OnePerson.as_view()),
    path("people/<int:pk>/merge/", api.MergePeople.as_view()),
    path("people/<int:pk>/tell-apart/", api.TellApart.as_view()),
    path("people/<int:pk>/anonymise/", api.Anonymise.as_view()),
    path("people/<int:pk>/leftovers/", api.Leftovers.as_view()),
    path("olympiads/<int:pk>/people/short-names/", api.ShortNames.as_view()),
    path("people/<int:pk>/short-name/", api.OneShortName.as_view()),
]
