"""The form for copying an olympiad."""

import re
from datetime import date, timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.core.dates import local_date
from tournaments.core.forms.fields import DayField
from tournaments.models import Olympiad


class CopyForm(forms.Form):
    name = forms.CharField(label=_("Name of the copy"), max_length=120)
    first_day = DayField(label=_("Its first day"))

    def __init__(self, data: Any, olympiad: Olympiad, was: date | None) -> None:
        """`was` is the first day of the olympiad's sessions, if it has any."""
        today = timezone.localdate()
        day = _same_weekday_next_time(was, today) if was else today
        name = re.sub(rf"\b{was.year}\b", str(day.year), olympiad.name) if was else olympiad.name
        if name == olympiad.name:
            name = f"{name[:115]} {day.year}"
        super().__init__(data, initial={"name": name, "first_day": day})
        if was:
            text = gettext("The original's is %(day)s. All sessions move together.")
            self.fields["first_day"].help_text = text % {"day": local_date(was, "l j F Y")}


def _same_weekday_next_time(was: date, today: date) -> date:
    """Returns the day with that weekday which is nearest to its next anniversary."""
    years = max(1, (today - was) // timedelta(365.25) + 1)
    return was + timedelta(weeks=round(years * 365.25 / 7))
