"""Keeps poker tables and a drop-in's queue up to date, whatever has changed in the event."""

from typing import Any

from django.dispatch import receiver

from tournaments.core.signals import event_changed
from tournaments.models import Event, Round, User
from tournaments.rounds.services import drop_in, poker


@receiver(event_changed)
def keep_up(event: Event, only: Round | None, actor: User | None, **_signal: Any) -> None:
    for stage in [only.stage] if only else event.stages.all():
        if stage.format_rules.moves_players:
            poker.update_tables(actor, stage)
        elif stage.format_rules.seats_the_free:
            drop_in.update_waits(stage)
