"""Long lists in short sentences."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

NAMED_AT_MOST = 5


def abbreviated_list(rows: Sequence[object]) -> str:
    names = ", ".join(map(str, rows[:NAMED_AT_MOST]))
    if len(rows) <= NAMED_AT_MOST:
        return names
    return _("%(names)s and %(more)d more") % {"names": names, "more": len(rows) - NAMED_AT_MOST}
