"""Creating an event and changing its settings."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games import registry
from games.base import Game as Engine
from games.base import Option
from tournaments.core.changes import changing, fill, log, revise
from tournaments.core.errors import Refused
from tournaments.core.ledger import payouts_in
from tournaments.core.money import check_payable
from tournaments.core.permissions import Right, require
from tournaments.events.services.stages import set_up
from tournaments.models import Event, Game, Olympiad, Round, Stage, User
from tournaments.models.events import MAX_TABLE
from tournaments.results.queries.matches import details_by_id
from tournaments.rules.entered_results import examine
from tournaments.rules.result_buttons import check_playable, checked_buttons

TABLES_AND_TIME = ("first_table", "skipped_tables", "sets", "round_minutes", "second_phone")
FOR_TITLES = ("discipline", "category", "long", "factor")
SETTINGS = ("name", "game", "options", "result_buttons", *TABLES_AND_TIME, *FOR_TITLES)
PRICES = ("fee", "concession_fee")  # only the front desk sets these, and no preset has them


def create_event(actor: User, olympiad: Olympiad, **settings: Any) -> Event:
    """`settings` holds the event's settings and its first stage's."""
    own = {key: settings.pop(key) for key in (*SETTINGS, *PRICES) if key in settings}
    with changing(actor, Right.OWN, olympiad):
        event = Event(olympiad=olympiad)
        fill(event, checked_settings({"options": {}, **own}, event))
        event.save()
        set_up(Stage(event=event, number=1), settings)
        log(actor, event, gettext_noop("Created the event."))
    return event


def change_event(actor: User, event: Event, revision: int | None, **settings: Any) -> None:
    with changing(actor, Right.RUN, event):
        # An event may be older than one of its game's options. Its default is then no change.
        event.options = event.engine.settings(event.options)
        before, after = revise(event, revision, checked_settings(settings, event))
        if before.keys() & PRICES:
            require(actor, Right.FRONT_DESK, event)
        if "game" in before:
            raise Refused(_("An event's game cannot change. Create a new event instead."), "game")
        if "options" in before and not _results_stand(event, before["options"]):
            message = _(
                "The game's options cannot change once there are results: they affect who won."
            )
            raise Refused(message, "options")
        if "options" in before:  # an unfinished record may have been adjudicated by the old ones
            event.analyses.exclude(game=None).delete()
        if before:
            text = gettext_noop("Changed the event's settings.")
            log(actor, event, text, before=before, after=after)


def _results_stand(event: Event, old_options: Mapping[str, Any]) -> bool:
    """Whether the event's new options leave every result as it is, such as a corrected target."""
    engine = event.engine
    played = Game.objects.filter(match__round__stage__event=event).exclude(scores=None)
    if engine.takes_records or engine.lowest_wins(old_options) != engine.lowest_wins(event.options):
        return not played.exists()
    return not any(
        examine(saved.result, detail.game_context(saved.game.number)).faults
        for detail in details_by_id(event, played.values_list("match_id", flat=True))
        for saved in detail.games
    )


def delete_event(actor: User, event: Event) -> None:
    with changing(actor, Right.OWN, event):
        if Round.objects.filter(stage__event=event).exists():
            raise Refused(_("This event has rounds. Take them back before you delete it."))
        if payouts_in(event.olympiad).filter(prize_list__event=event).exists():
            raise Refused(_("This event cannot be deleted: its prize money is in the ledger."))
        log(actor, event.olympiad, gettext_noop("Deleted the event {name}."), name=event.name)
        Event.objects.filter(pk=event.pk).delete()


def checked_settings(settings: Mapping[str, Any], event: Event) -> dict[str, Any]:
    checked = dict(settings)
    try:
        engine = registry.get(checked.get("game", event.game))
    except KeyError:
        games = ", ".join(game.key for game in registry.all_games())
        message = _("Choose one of these games: %(games)s.")
        raise Refused(message % {"games": games}, "game") from None
    if "options" in checked:
        checked["options"] = checked_options(engine, checked["options"], event.options)
    if checked.keys() & {"options", "result_buttons"}:
        try:
            buttons = checked_buttons(checked.get("result_buttons", event.result_buttons))
            check_playable(buttons, engine, checked.get("options", event.options))
        except ValueError as error:
            raise Refused(str(error), "result_buttons") from error
    for key in PRICES:
        check_payable(checked.get(key), event.olympiad, key)
    if "skipped_tables" in checked:
        numbers = checked["skipped_tables"]
        if not all(type(number) is int and 1 <= number <= MAX_TABLE for number in numbers):
            message = _("Table numbers run from 1 to %(most)d.") % {"most": MAX_TABLE}
            raise Refused(message, "skipped_tables")
        checked["skipped_tables"] = sorted(set(numbers))
    return checked


def checked_options(
    engine: Engine, chosen: Mapping[str, Any], old: Mapping[str, Any]
) -> dict[str, Any]:
    """Validates options. All values are stored, so that a changed default cannot alter them."""
    known = {option.key: option for option in engine.options}
    for key, value in chosen.items():
        if key not in known:
            message = _("%(game)s has no option “%(key)s”.") % {"game": _(engine.name), "key": key}
            raise Refused(message, "options")
        if not _allowed(known[key], value):
            message = _("“%(value)s” is not a possible value for “%(option)s”.")
            raise Refused(message % {"value": value, "option": known[key].label}, "options")
    return engine.settings({**old, **chosen})


def _allowed(option: Option, value: Any) -> bool:
    if type(value) is not type(option.default):
        return False
    if option.choices:
        return value in dict(option.choices)
    if isinstance(value, str):
        return value.isprintable() and len(value) <= 200
    least = value if option.minimum is None else option.minimum
    most = value if option.maximum is None else option.maximum
    return least <= value <= most
