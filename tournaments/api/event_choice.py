from typing import Any

from rest_framework import serializers

from tournaments.api.fields import Id
from tournaments.queries.event_sets import own_events


class EventIds(serializers.ListField):
    """Every event, or only some."""

    def __init__(self) -> None:
        help_text = "Events' ids, or null for every event, later ones too."
        super().__init__(child=Id(), required=False, allow_null=True, help_text=help_text)

    def get_attribute(self, instance: Any) -> list[int] | None:
        return own_events(instance)
