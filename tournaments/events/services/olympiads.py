"""Creating an olympiad, changing its settings, and deleting it."""

import logging
from typing import Any
from zoneinfo import available_timezones

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.changes import changing, fill, log, renew_event_versions, revise
from tournaments.core.errors import Refused
from tournaments.core.ledger import amounts_in, first_unbalanced, payouts_in
from tournaments.core.money import check_payable
from tournaments.core.permissions import Right
from tournaments.jobs.services.hidden_olympiads import delete_hidden, hide
from tournaments.models import Official, Olympiad, Role, Round, User
from tournaments.rules.money import is_currency, smallest_unit
from tournaments.schedule.services import keep_clock_times

logger = logging.getLogger(__name__)

PRIVACY = ("public", "short_names", "noindex", "public_top")
SETTINGS = ("name", "children", "language", "time_zone", *PRIVACY, "joins_uk", "game_reviews")
PLAYERS_MAY = ("players_report", "players_check_in", "players_byes", "players_withdraw")
PRICES = ("currency", "fee_cap", "concession_cap")  # the front desk may set these too


@transaction.atomic
def create_olympiad(actor: User, **settings: Any) -> Olympiad:
    olympiad = Olympiad(organiser=actor)
    _check(settings)
    fill(olympiad, _with_childrens_privacy(olympiad, settings))
    _check_caps(olympiad)
    olympiad.save()
    Official.objects.create(olympiad=olympiad, user=actor, role=Role.OWNER)
    log(actor, olympiad, gettext_noop("Began this log."))
    return olympiad


def change_olympiad(actor: User, olympiad: Olympiad, revision: int | None, **settings: Any) -> None:
    """A change to `PRICES` alone needs no revision."""
    only_prices = bool(settings) and settings.keys() <= set(PRICES)
    with changing(actor, Right.FRONT_DESK if only_prices else Right.OWN, olympiad):
        _check(settings)
        if only_prices and revision is None:
            revision = olympiad.revision
        before, after = revise(olympiad, revision, _with_childrens_privacy(olympiad, settings))
        if before.keys() & PRICES:
            _check_caps(olympiad)
        if "currency" in before:
            _check_new_currency(olympiad, before["currency"])
        if "time_zone" in before:
            keep_clock_times(olympiad, before["time_zone"])
        if before:
            renew_event_versions(olympiad.events.all())
            text = gettext_noop("Changed the general settings.")
            log(actor, olympiad, text, before=before, after=after)


def delete_olympiad(actor: User, olympiad: Olympiad) -> None:
    """Deletes it with all its contents and its log. People who are in another olympiad stay."""
    with changing(actor, Right.OWN, olympiad):
        if obstacle := why_not_deletable(olympiad):
            raise Refused(obstacle)
        hide(actor, olympiad)
    delete_hidden(actor, olympiad)
    logger.warning("%s deleted olympiad %d, %s", actor, olympiad.pk, olympiad)


def why_not_deletable(olympiad: Olympiad) -> str:
    played = Round.objects.filter(stage__event__olympiad=olympiad).select_related("stage__event")
    if round_ := played.first():
        message = _("%(event)s has rounds. Take them back before you delete it all.")
        return message % {"event": round_.stage.event}
    for awardable in (olympiad.events, olympiad.titles):
        if awarded := awardable.exclude(awarded_at=None).first():
            message = _("%(name)s has been awarded. Reopen it before you delete it all.")
            return message % {"name": awarded}
    if who := first_unbalanced(olympiad.payments.all()):
        message = _("%(name)s has paid money. Record its refund before you delete it all.")
        return message % {"name": who}
    if who := first_unbalanced(payouts_in(olympiad)):
        message = _("%(name)s has been paid a prize. Untick it before you delete it all.")
        return message % {"name": who}
    return ""


def _with_childrens_privacy(olympiad: Olympiad, settings: dict[str, Any]) -> dict[str, Any]:
    """Saying that children take part switches both on. Either can be switched off again later."""
    if settings.get("children") and not olympiad.children:
        return settings | {"short_names": True, "noindex": True}
    return settings


def _check(settings: dict[str, Any]) -> None:
    if "time_zone" in settings and settings["time_zone"] not in available_timezones():
        raise Refused(_("Name a time zone such as Europe/London."), "time_zone")
    if settings.get("public_top") == 0:
        raise Refused(_("Show at least one place, or leave this empty for all."), "public_top")
    if code := settings.get("currency"):
        settings["currency"] = code.strip().upper()
        if not is_currency(settings["currency"]):
            raise Refused(_("Give a currency's code, such as GBP, EUR or USD."), "currency")


def _check_caps(olympiad: Olympiad) -> None:
    for key in ("fee_cap", "concession_cap"):
        check_payable(getattr(olympiad, key), olympiad, key)


def _check_new_currency(olympiad: Olympiad, old: str) -> None:
    """Money that was recorded without a currency can still be given one."""
    if old and (olympiad.payments.exists() or payouts_in(olympiad).exists()):
        message = _("Money has been recorded in %(currency)s, so the currency cannot change.")
        raise Refused(message % {"currency": old}, "currency")
    unit = smallest_unit(olympiad.currency)
    for what, amount in amounts_in(olympiad):
        if amount % unit:
            message = _("%(currency)s has no decimals, but %(what)s has an amount of %(amount)s.")
            values = {"currency": olympiad.currency, "what": what, "amount": amount}
            raise Refused(message % values, "currency")
