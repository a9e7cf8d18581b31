from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext, ngettext

from games.messages import translate_with


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        translate_with(gettext, ngettext)
        import_module("tournaments.tasks")  # services send tasks by name
        import_module("tournaments.standings.services.ties")  # connects its signal receiver
        import_module("tournaments.rounds.services.after_changes")  # likewise
        import_module("tournaments.fees.services.anonymising")  # likewise
        import_module("tournaments.my_page.services.links")  # likewise
