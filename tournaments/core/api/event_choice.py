from typing import Any

from rest_framework import serializers

from tournaments.core.api.fields import Id
from tournaments.core.choices import own_events


class EventIds(serializers.ListField):
    """The events that a title, an official or an invitation applies to."""

    def __init__(self) -> None:
        help_text = "Event ids, or null for all events, including those added later."
        super().__init__(child=Id(), required=False, allow_null=True, help_text=help_text)

    def get_attribute(self, instance: Any) -> list[int] | None:
        return own_events(instance)
