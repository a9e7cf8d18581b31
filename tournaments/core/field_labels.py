"""Words for a field of which only the name is known, as in the log or in a form that is resent."""

from functools import cache

from django.apps import apps
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from tournaments.core.languages import current_language
from tournaments.rules.languages import ENGLISH

# Those that no model has under this name.
LABELS = {
    "amounts": _("amounts"),
    "day": _("day"),
    "end": _("end"),
    "events": _("events"),
    "names": _("names"),
    "place": _("place"),
    "reason": _("reason"),
    "record": _("record"),
    "role": _("role"),
    "score": _("score"),
    "start": _("start"),
    "winner": _("winner"),
}


def field_label(name: str) -> str:
    """In English, the name itself is the closest to the API's key."""
    label = None if current_language() == ENGLISH else _labels().get(name)
    return str(label or name.replace("_", " "))


@cache
def _labels() -> dict[str, object]:
    models = apps.get_app_config("tournaments").get_models()
    fields = [field for model in models for field in model._meta.concrete_fields]
    worded = {f.name: f.verbose_name for f in fields if isinstance(f.verbose_name, Promise)}
    return {**worded, **LABELS}
