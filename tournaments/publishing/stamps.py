"""The two small files that say when a copy was made, so that no page has to."""

import json
from datetime import datetime
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _

from tournaments.core.dates import local_date
from tournaments.core.languages import in_language

SCRIPT, TEXT = "updated.js", "updated.txt"


def stamp_files(at: datetime, zone: str, language: str) -> dict[str, bytes]:
    with in_language(language):
        time = local_date(at.astimezone(ZoneInfo(zone)), "j F Y, H:i")
        words = _("Last updated on %(time)s (%(zone)s).") % {"time": time, "zone": zone}
    # The exact time tells this update from any other.
    script = f'// {at.isoformat()}\ndocument.getElementById("updated").textContent = '
    return {TEXT: f"{words}\n".encode(), SCRIPT: f"{script}{json.dumps(words)};\n".encode()}
