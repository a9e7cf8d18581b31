from django.urls import include, path

from flockmaster import health, trouble

urlpatterns = [
    path("healthz", health.healthz, name="healthz"),
    path("api/v1/", include("tournaments.api.urls")),
    path("", include("tournaments.web.urls")),
]
handler404 = trouble.not_found
handler500 = trouble.server_error
