from importlib import import_module
from pkgutil import walk_packages

from django.urls import URLPattern


def routes_in(package: str) -> list[URLPattern]:
    """The `urlpatterns` of every module in a package, so that a route stands beside its view."""
    found = walk_packages(import_module(package).__path__, f"{package}.")
    modules = [import_module(module.name) for module in found if module.name != f"{package}.urls"]
    return [route for module in modules for route in getattr(module, "urlpatterns", ())]
