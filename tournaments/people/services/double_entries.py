"""Removing the second entry of two people who are being merged."""

from django.db.models import F, Q
from django.utils.translation import gettext_noop

from tournaments.core.changes import log, renew_version
from tournaments.core.signals import event_changed
from tournaments.models import Entry, Event, Round, User
from tournaments.models.schedule import SignUp
from tournaments.people.queries.merging import DoubleEntry
from tournaments.rounds.services.undoing import remove_round


def remove_double_entry(actor: User, double: DoubleEntry) -> None:
    """Call this with the organiser's lock held. It works in an awarded event too."""
    stays, goes, event = double.stays.entry, double.goes.entry, double.stays.event
    if double.discarded:
        remove_round(actor, double.discarded)
    text = gettext_noop("Removed a second entry of {0}, which had not played.")
    log(actor, event, text, participants=[double.stays.participant_id], before=_losses(goes))
    _pass_on_wishes(goes, stays)
    if not SignUp.objects.filter(entry=goes, booking__isnull=False).exists():
        # It now stands for the other entry too, so cancelling a booking must not remove it.
        SignUp.objects.filter(entry=stays).update(booking=None)
    for round_ in Round.objects.filter(stage__event=event):
        warnings = [note for note in round_.warnings if goes.pk not in note.about]
        if warnings != round_.warnings:
            Round.objects.filter(pk=round_.pk).update(warnings=warnings)
    Round.objects.filter(seats__entry=goes, published=False).update(revision=F("revision") + 1)
    goes.seats.filter(match=None).delete()  # any other seat stops the deletion below
    Entry.objects.filter(pk=goes.pk).delete()
    renew_version(event)  # the standings were cached while the merge was checked
    if not event.awarded_at:
        event_changed.send(Event, event=event, only=None, actor=actor)
        renew_version(event)


def _losses(entry: Entry) -> dict[str, list[str]] | None:
    byes = entry.seats.filter(round__published=True).select_related("round__stage")
    losses = {
        "byes": [f"{seat.round} ({seat.get_bye_display()})" for seat in byes.order_by("round_id")],
        "penalties": [f"{one.points} ({one.reason})" for one in entry.penalties.order_by("id")],
    }
    return {key: lines for key, lines in losses.items() if lines} or None


def _pass_on_wishes(goes: Entry, stays: Entry) -> None:
    """The entry that stays gains what it lacks of the things that earn no points."""
    fields = ("rating", "fixed_table") if stays.members.count() == 1 else ("fixed_table",)
    gaps = {name: getattr(goes, name) for name in fields if getattr(stays, name) is None}
    Entry.objects.filter(pk=stays.pk).update(**gaps, revision=F("revision") + 1)
    pairs = stays.event.kept_apart
    for pair in pairs.filter(Q(first=goes) | Q(second=goes)):
        for opponent in {pair.first_id, pair.second_id} - {goes.pk, stays.pk}:
            first, second = sorted([stays.pk, opponent])
            pairs.get_or_create(first_id=first, second_id=second)
