from importlib.util import find_spec

from django.urls import include, path

from flockmaster import health, trouble

urlpatterns = [path("healthz", health.healthz, name="healthz")]
for prefix, door in (("api/v1/", "api"), ("", "web")):  # TEMPORARY
    if find_spec(f"tournaments.{door}") and find_spec(f"tournaments.{door}.urls"):
        urlpatterns.append(path(prefix, include(f"tournaments.{door}.urls")))
handler404 = trouble.not_found
handler500 = trouble.server_error
