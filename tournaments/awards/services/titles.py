"""The Pentamind's settings, other titles that are scored like it, and leagues."""

from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from itertools import pairwise
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.awards.queries.titles import titles_of
from tournaments.core.changes import changing, fill, log, revise
from tournaments.core.choices import all_among, check_name, chosen_events, event_names, own_events
from tournaments.core.errors import Conflict, Refused
from tournaments.core.permissions import Right
from tournaments.models import Olympiad, User
from tournaments.models.awards import (
    MAX_LEAGUE_PLACES,
    MAX_LEAGUE_POINTS,
    MAX_SCORES,
    MAX_TITLES,
    Title,
)
from tournaments.rules.entered_results import plain

SETTINGS = ("name", "category", "formula", "best", "per_category", "long", "repeats")
LEAGUE_SETTINGS = ("kind", "place_points", "attendance")
# A category title is the best of its events, whatever their category and length.
NO_LIMITS = {"per_category": MAX_SCORES, "long": 0}


@contextmanager
def changing_title(actor: User, title: Title) -> Iterator[None]:
    """Like `changing`. The Pentamind has no row until its first change, which creates it here."""
    with changing(actor, Right.OWN, title if title.pk else title.olympiad):
        if not title.pk:
            titles = title.olympiad.titles
            title.pk = titles.get_or_create(main=True, defaults={"name": title.name})[0].pk
            title.refresh_from_db()
        yield


def create_title(actor: User, olympiad: Olympiad, **settings: Any) -> Title:
    """Takes `SETTINGS`, `LEAGUE_SETTINGS`, `group` (an id or None) and `events` (None for all).

    With `repeats`, the limits that are not given are `NO_LIMITS`. A league counts all of a
    person's events, unless it is given `best`.
    """
    if settings.get("kind") == Title.Kind.LEAGUE:
        settings = {"best": None, **settings, **NO_LIMITS, "repeats": True}
    settings = NO_LIMITS | settings if settings.get("repeats") else settings
    with changing(actor, Right.OWN, olympiad):
        if olympiad.titles.filter(main=False).count() >= MAX_TITLES:
            raise Refused(_("There can be up to %(most)d titles.") % {"most": MAX_TITLES})
        title = Title(olympiad=olympiad)
        events = chosen_events(olympiad, settings.pop("events", None))
        fill(title, {**_as_stored(title, settings), "all_events": events is None})
        _check(title)
        title.save()
        title.events.set(events or ())
        log(actor, title, gettext_noop("Created the title {name}."), name=title)
    return title


def change_title(actor: User, title: Title, revision: int | None, **settings: Any) -> None:
    with changing_title(actor, title):
        _check_open(title)
        if settings.get("kind", title.kind) != title.kind:
            raise Refused(_("A title cannot change its kind. Create another."), "kind")
        had, revision_was = own_events(title), title.revision
        events = had
        if "events" in settings:
            events = chosen_events(title.olympiad, settings.pop("events"))
        before, after = revise(title, revision, _as_stored(title, settings))
        if events != had:
            if revision != revision_was:
                message = _("Someone else changed this title while you were editing.")
                raise Conflict(message, {"events": had, "revision": revision_was})
            title.all_events, title.revision = events is None, revision_was + 1
            title.save()
            title.events.set(events or ())
            before["events"] = event_names(title.olympiad, had)
            after["events"] = event_names(title.olympiad, events)
        _check(title)
        if before:
            text = gettext_noop("Changed the title {name}.")
            log(actor, title, text, before=before, after=after, name=title)


def delete_title(actor: User, title: Title) -> None:
    with changing_title(actor, title):
        _check_open(title)
        if title.main:
            raise Refused(_("The Pentamind cannot be deleted. You need not award it."))
        log(actor, title, gettext_noop("Deleted the title {name}."), name=title)
        Title.objects.filter(pk=title.pk).delete()


def _as_stored(title: Title, settings: dict[str, Any]) -> dict[str, Any]:
    if "place_points" in settings:
        settings = {**settings, "place_points": _place_points(settings["place_points"] or [])}
    if "group" not in settings:
        return settings
    groups, group = title.olympiad.groups.all(), settings["group"]
    if group is not None:
        group = groups.get(pk=all_among(groups, [group], "group")[0])
    return {**settings, "group": group}


def _place_points(points: list[Decimal]) -> list[str]:
    if len(points) > MAX_LEAGUE_PLACES:
        message = _("Give points for up to %(most)d places.")
        raise Refused(message % {"most": MAX_LEAGUE_PLACES}, "place_points")
    if not all(0 <= one <= MAX_LEAGUE_POINTS and one == round(one, 2) for one in points):
        message = _("A place earns from 0 to %(most)d points, with at most two decimals.")
        raise Refused(message % {"most": MAX_LEAGUE_POINTS}, "place_points")
    for place, (higher, lower) in enumerate(pairwise(points), 2):
        if lower > higher:
            message = _("Place %(place)d earns more than the place above it. Begin with the first.")
            raise Refused(message % {"place": place}, "place_points")
    return [plain(abs(one)) for one in points]  # without the sign of -0


def _check_open(title: Title) -> None:
    if title.awarded_at:
        raise Refused(_("This title has been awarded. Reopen it first."))


def _check(title: Title) -> None:
    others = titles_of(title.olympiad)
    check_name(title, [t for t in others if (t.main, t.pk) != (title.main, title.pk)])
    if title.is_league:
        return
    if title.place_points or title.attendance:
        field = "place_points" if title.place_points else "attendance"
        raise Refused(_("Only a league has points by place, or points for coming."), field)
    if title.best is None or title.best > MAX_SCORES:
        raise Refused(_("A total has from 1 to %(most)d scores.") % {"most": MAX_SCORES}, "best")
    if title.long > title.best:
        raise Refused(_("A total cannot need more long events than it has scores."), "long")
