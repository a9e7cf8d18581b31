from importlib.util import find_spec

from django.urls import include, path

urlpatterns = []
for prefix, door in (("api/v1/", "api"), ("", "web")):  # TEMPORARY
    if find_spec(f"tournaments.{door}") and find_spec(f"tournaments.{door}.urls"):
        urlpatterns.append(path(prefix, include(f"tournaments.{door}.urls")))
