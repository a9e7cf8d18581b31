"""Keeping an olympiad's short names distinct, and setting them by hand."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.changes import changing, log, renew_event_versions, renew_version
from tournaments.core.entrants import person_label
from tournaments.core.errors import Conflict, Refused
from tournaments.core.permissions import Right
from tournaments.models import Olympiad, Participant, User
from tournaments.rules.names import MAX_NAME, tidy
from tournaments.rules.short_names import Named, collision_key, distinct_short_names, short_key

FEW = 20  # beyond this many names, reading the whole list is quicker than searching it for each


class Choice(NamedTuple):
    short_name: str  # empty to let the site choose
    revision: int | None


class RefusedChoices(Refused):
    """Holds the refusal of each invalid choice, by participant id."""

    def __init__(self, faults: dict[int, Refused]) -> None:
        first = next(iter(faults.values()))
        super().__init__(first.message, first.field)
        self.faults = faults


def renew_short_names(
    olympiad: Olympiad, around: Collection[Named] | None = None, new: Sequence[Participant] = ()
) -> None:
    """Recomputes short names after people are added, removed or renamed. Needs a transaction.

    `around` holds the affected names, old and new; None means all. The `new` participants get
    short names too, and the caller saves them.
    """
    save_short_names(olympiad, new_short_names(olympiad, around, new))


def new_short_names(
    olympiad: Olympiad, around: Collection[Named] | None, new: Sequence[Participant]
) -> list[Participant]:
    """Saves nothing. Returns the saved participants whose short name changes."""
    listed = _possible_collisions(olympiad, around)
    people = [*listed, *new]
    changed = []
    for one, name in zip(people, distinct_short_names([p.named for p in people]), strict=True):
        if name != one.short_name:
            one.short_name, one.short_name_chosen = name, False
            changed += [one] if one.pk else []
    return changed


def save_short_names(olympiad: Olympiad, changed: list[Participant]) -> None:
    _save(olympiad, changed, ["short_name", "short_name_chosen"])


def choose_short_names(actor: User, olympiad: Olympiad, choices: Mapping[int, Choice]) -> int:
    """Saves all the choices (by participant id) or none. Returns how many names changed."""
    with changing(actor, Right.OWN, olympiad):
        people = olympiad.participants.select_related("person").in_bulk()
        if not choices.keys() <= people.keys():
            raise Conflict(_("Someone has removed or merged this person in the meantime."))
        wanted = {pk: tidy(choice.short_name) for pk, choice in choices.items()}
        wanted = {pk: name for pk, name in wanted.items() if name != _chosen(people[pk])}
        holders = {short_key(one.short_name): one for pk, one in people.items() if pk not in wanted}
        faults = {}
        for pk, name in wanted.items():
            try:
                _check(people[pk], name, choices[pk].revision, holders)
            except Refused as refusal:
                faults[pk] = refusal
            else:
                holders[short_key(name)] = people[pk]
        if faults:
            raise RefusedChoices(faults)
        for pk, name in wanted.items():
            one = people[pk]
            one.short_name, one.short_name_chosen = name, bool(name)
            one.revision += 1
            text = gettext_noop("Chose the short name of {0}.")
            undone = gettext_noop("Reset the short name of {0} to automatic.")
            log(actor, olympiad, text if name else undone, participants=[pk])
        changed = [people[pk] for pk in wanted]
        _save(olympiad, changed, ["short_name", "short_name_chosen", "revision"])
        renew_short_names(olympiad, [one.named for one in changed])
    return len(changed)


def _chosen(participant: Participant) -> str:
    return participant.short_name if participant.short_name_chosen else ""


def _check(
    participant: Participant, name: str, revision: int | None, holders: Mapping[str, Participant]
) -> None:
    if revision != participant.revision:
        now = person_label(participant.named, short=True)
        message = _("Someone else changed this person meanwhile. The short name is now “%(name)s”.")
        current = {"short_name": now, "revision": participant.revision}
        raise Conflict(message % {"name": now}, current)
    if not name:
        return
    if participant.person.anonymised:
        raise Refused(_("This person has been anonymised."), "short_name")
    if len(name) > MAX_NAME or not short_key(name):
        message = _("A short name has 1 to %(most)d characters, not counting dots.")
        raise Refused(message % {"most": MAX_NAME}, "short_name")
    if holder := holders.get(short_key(name)):
        message = _("“%(name)s” is the short name of %(other)s.")
        raise Refused(message % {"name": name, "other": holder}, "short_name")


def _possible_collisions(olympiad: Olympiad, around: Collection[Named] | None) -> list[Participant]:
    """Returns the participants whose short name could collide with one of these people's."""
    listed = olympiad.participants.select_related("person").order_by("id")
    if around is None or len(around) > FEW:
        return list(listed)
    keys, alike = set(map(collision_key, around)), Q(short_name_chosen=True)
    for text in keys:
        alike |= Q(person__key__contains=text)
    found = listed.filter(alike)
    return [p for p in found if p.short_name_chosen or collision_key(p.named) in keys]


def _save(olympiad: Olympiad, changed: list[Participant], fields: list[str]) -> None:
    # Instead of `bulk_update`, which takes minutes over tens of thousands of rows.
    Participant.objects.bulk_create(
        changed, update_conflicts=True, update_fields=fields, unique_fields=["id"]
    )
    if changed and olympiad.short_names:  # turning short names on renews the versions anyway
        renew_version(olympiad)
        renew_event_versions(olympiad.events.all())
