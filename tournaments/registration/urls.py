from django.urls import path

from tournaments.registration import api, views

pages = [
    path("events/<int:pk>/register/", views.register, name="register"),
    path("events/<int:pk>/registration/", views.manage, name="registration"),
    path("events/<int:pk>/registration/remove/", views.remove_registrations, name="strike-off"),
    path("entries/<int:pk>/promote/", views.promote, name="promote"),
    path("entries/<int:pk>/review/", views.review, name="review-registration"),
]

endpoints = [
    path("olympiads/<int:pk>/registration/", api.OpenRegistrations.as_view()),
    path("events/<int:pk>/registration/", api.EventRegistration.as_view()),
    path("events/<int:pk>/sign-ups/", api.SignUps.as_view()),
    path("events/<int:pk>/sign-ups/remove/", api.StrikeOff.as_view()),
    path("entries/<int:pk>/promote/", api.Promote.as_view()),
    path("events/<int:pk>/registration/reviews/", api.Reviews.as_view()),
    path("entries/<int:pk>/review/", api.Decide.as_view()),
]
