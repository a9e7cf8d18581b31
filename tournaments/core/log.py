"""Turns log entries into text, with people's current names."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from tournaments.core.entrants import Entrants, entrants_of
from tournaments.core.field_labels import field_label
from tournaments.core.log_texts import REWORDED
from tournaments.models import Change, Event, Participant
from tournaments.rules.entered_results import EnteredResult, details, summary

# Keys whose value may be phrases of the site's own, which are stored in English.
SITE_WORDS = {"events", "fields", "kind", "method", "role"}


class LogLine(NamedTuple):
    change: Change
    who: str
    text: str
    before: str
    after: str

    @property
    def old_record(self) -> str:
        return str((self.change.before or {}).get("record", ""))


def log_lines(changes: Iterable[Change]) -> list[LogLine]:
    changes = list(changes)
    entries = defaultdict(set)
    for change in changes:
        entries[change.event_id].update(change.entries)
    entrants = Entrants()
    for event, ids in entries.items():
        if event and ids:
            entrants.update(entrants_of(Event(pk=event), ids))
    people = Participant.objects.select_related("person").in_bulk(
        {participant for change in changes for participant in change.participants}
    )
    lines = []
    for change in changes:
        names = [entrants[entry].name for entry in change.entries]
        names += [str(people.get(pk, _("a removed person"))) for pk in change.participants]
        values = {key: _worded(key, value) for key, value in change.values.items()}
        sentence = _(REWORDED.get(change.text, change.text))
        text = sentence.format(*names, **{"all": ", ".join(names), **values})
        who = change.actor.username if change.actor else _("the players")
        before, after = (in_words(value, names) for value in (change.before, change.after))
        lines.append(LogLine(change, who, text, before, after))
    return lines


def in_words(value: dict[str, Any] | None, names: Sequence[str] = ()) -> str:
    """Describe a log entry's `before` or `after`. A result uses `names` if each seat has one."""
    if not value:
        return ""
    if "places" not in value:
        return "; ".join(f"{field_label(k)}: {_plain(_worded(k, v))}" for k, v in value.items())
    result = EnteredResult.from_json(value)
    seated = names if len(names) == len(result.places or ()) else ()
    parts = [summary(result, seated), details(result), _("with a record") if result.record else ""]
    return ", ".join(filter(None, parts))


def _worded(key: str, value: Any) -> Any:
    if key not in SITE_WORDS or not isinstance(value, str):
        return value
    return ", ".join(_(phrase) if phrase else "" for phrase in value.split(", "))


def _plain(value: Any) -> str:
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if isinstance(value, dict):
        return ", ".join(f"{key} {_plain(item)}" for key, item in value.items()) or "–"
    if isinstance(value, list):
        return ", ".join(map(_plain, value)) or "–"
    return "–" if value is None or value == "" else str(value)
