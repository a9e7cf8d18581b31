"""What is sold beside the events, and who has bought it."""

from decimal import Decimal
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.changes import changing, fill, log, revise
from tournaments.core.choices import check_name
from tournaments.core.errors import Refused
from tournaments.core.money import money
from tournaments.core.permissions import Right
from tournaments.fees.services.base import changing_money, check_price
from tournaments.models import Olympiad, Participant, User
from tournaments.models.fees import MAX_EXTRAS, Extra, Purchase

SETTINGS = ("name", "price", "on_sale")


def create_extra(actor: User, olympiad: Olympiad, **settings: Any) -> Extra:
    with changing(actor, Right.FRONT_DESK, olympiad):
        if olympiad.extras.count() >= MAX_EXTRAS:
            raise Refused(_("There can be up to %(most)d extras.") % {"most": MAX_EXTRAS})
        extra = Extra(olympiad=olympiad)
        check_price(settings.get("price"), olympiad, "price")
        fill(extra, settings)
        check_name(extra, olympiad.extras.all())
        extra.save()
        text = gettext_noop("Added the extra {name}.")
        log(actor, extra, text, after={"price": extra.price}, name=extra)
    return extra


def change_extra(actor: User, extra: Extra, revision: int | None, **settings: Any) -> None:
    """What has been bought already keeps its price."""
    with changing(actor, Right.FRONT_DESK, extra):
        check_price(settings.get("price"), extra.olympiad, "price")
        before, after = revise(extra, revision, settings)
        if "name" in before:
            check_name(extra, extra.olympiad.extras.exclude(pk=extra.pk))
        if before:
            text = gettext_noop("Changed the extra {name}.")
            log(actor, extra, text, before=before, after=after, name=extra)


def delete_extra(actor: User, extra: Extra) -> None:
    with changing(actor, Right.FRONT_DESK, extra):
        if extra.purchases.exists():
            message = _("%(name)s has been bought, so it stays. You can take it off sale.")
            raise Refused(message % {"name": extra})
        log(actor, extra, gettext_noop("Deleted the extra {name}."), name=extra)
        Extra.objects.filter(pk=extra.pk).delete()


def buy(
    actor: User,
    participant: Participant,
    extra: int,
    quantity: int = 1,
    price: Decimal | None = None,
) -> Purchase:
    """`price` is that of one, for an extra whose buyer chooses the amount."""
    with changing_money(actor, participant):
        olympiad = participant.olympiad
        sold = olympiad.extras.filter(pk=extra, on_sale=True).first()
        if sold is None:
            raise Refused(_("Choose one of the extras that are on sale."), "extra")
        check_price(price, olympiad, "price")
        if sold.price is None and not price:
            raise Refused(_("Give the amount that they have chosen."), "price")
        if sold.price is not None and price not in (None, sold.price):
            message = _("%(name)s costs %(price)s. Leave the amount empty.")
            raise Refused(message % {"name": sold, "price": money(sold.price, olympiad)}, "price")
        purchase = Purchase(participant=participant, extra=sold)
        fill(purchase, {"quantity": quantity, "price": price or sold.price})
        purchase.save()
        _log(actor, purchase, gettext_noop("{0} bought {count} × {name}, for {amount}."))
    return purchase


def cancel_purchase(actor: User, purchase: Purchase) -> None:
    """It is no longer charged. What was paid for it stays paid, until it is refunded."""
    with changing_money(actor, purchase):
        _log(actor, purchase, gettext_noop("Cancelled {count} × {name} of {0}, for {amount}."))
        Purchase.objects.filter(pk=purchase.pk).delete()


def _log(actor: User, purchase: Purchase, text: str) -> None:
    olympiad = purchase.participant.olympiad
    log(
        actor,
        olympiad,
        text,
        participants=[purchase.participant_id],
        count=purchase.quantity,
        name=purchase.extra,
        amount=money(purchase.total, olympiad),
    )
