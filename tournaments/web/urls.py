"""Each module of this package that has routes lists them as its own `urlpatterns`."""

from tournaments.routes import routes_in

urlpatterns = routes_in(__package__)
