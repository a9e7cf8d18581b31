"""An event is a tournament in one game, played in stages."""

from decimal import Decimal

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games import registry
from games.base import Game
from games.messages import Message
from tournaments.models.base import Owned, new_seed, new_token
from tournaments.models.fields import money
from tournaments.models.kits import Kit
from tournaments.models.olympiads import Olympiad
from tournaments.rules.formats.base import StageFormat
from tournaments.rules.formats.registry import FORMATS, get_format
from tournaments.rules.pools import MOST_POOLS
from tournaments.rules.results import ByeKind, Format, PointSystem, SharedFirst
from tournaments.rules.seating.sizes import LARGEST_TABLE

MAX_ENTRANTS = 20_000
MAX_GAMES_PER_MATCH = 25
MAX_ROUNDS = 200
MAX_TABLE = 99_999


def between(low: int | Decimal, high: int | Decimal) -> list:
    return [MinValueValidator(low), MaxValueValidator(high)]


class Event(Owned):
    path = ("olympiad",)

    olympiad = models.ForeignKey(Olympiad, models.CASCADE, related_name="events")
    name = models.CharField(_("name"), max_length=120)
    game = models.CharField(_("game"), max_length=40)
    options = models.JSONField(default=dict, blank=True)
    # The equipment, such as a pasture or a deck.
    kit = models.ForeignKey(Kit, models.RESTRICT, null=True, blank=True, related_name="events")

    first_table = models.PositiveIntegerField(
        _("first table number"), default=1, validators=between(1, MAX_TABLE)
    )
    skipped_tables = models.JSONField(_("table numbers to skip"), default=list, blank=True)
    sets = models.PositiveIntegerField(
        _("game sets at hand"), null=True, blank=True, validators=between(1, MAX_ENTRANTS)
    )
    round_minutes = models.PositiveSmallIntegerField(
        _("minutes per round"), null=True, blank=True, validators=between(1, 24 * 60)
    )
    second_phone = models.BooleanField(
        _("a report must be confirmed on another phone"), default=False
    )
    # The results that one press enters: see `rules/result_buttons.py`.
    result_buttons = models.JSONField(_("result buttons"), default=list, blank=True)

    discipline = models.CharField(_("discipline"), max_length=120, blank=True)
    category = models.CharField(_("category of discipline"), max_length=120, blank=True)
    long = models.BooleanField(_("long event"), default=False)
    factor = models.DecimalField(
        _("Pentamind factor"),
        max_digits=4,
        decimal_places=3,
        default=Decimal(1),
        validators=between(0, 2),
    )
    fee = money(_("fee"), default=Decimal(0))
    concession_fee = money(_("fee with a concession"), null=True, blank=True)
    # An external event, run with other software. It has no rounds, only imported ranks.
    elsewhere = models.BooleanField(default=False)
    # While this is set, nothing in the event can change.
    awarded_at = models.DateTimeField(null=True, blank=True)

    revision = models.PositiveIntegerField(default=1)
    # The version, replaced by every change. It is random: a counter would repeat after a restore.
    token = models.CharField(max_length=32, default=new_token)
    # The version of all rounds. A result replaces only the version of its own round instead.
    rounds_token = models.CharField(max_length=32, default=new_token)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("event", args=[self.pk])

    @property
    def engine(self) -> Game:
        return registry.get(self.game)


def format_choices() -> list[tuple[str, str]]:
    return [(key, gettext(format_.name)) for key, format_ in FORMATS.items()]


POINT_SYSTEMS = {
    PointSystem.GAMES.value: _("One point per game won"),
    PointSystem.MATCH.value: _("Match points for a win, a draw and a loss"),
    PointSystem.PLACES.value: _("Points per place in each game"),
}
SHARED_FIRSTS = {
    SharedFirst.SPLIT.value: _("The winners split the point"),
    SharedFirst.EACH.value: _("One point each"),
    SharedFirst.NONE.value: _("No point"),
}
BYE_KINDS = {
    ByeKind.FULL.value: _("Full points"),
    ByeKind.HALF.value: _("Half the points"),
    ByeKind.ZERO.value: _("No points"),
}


def usual_match_points() -> list[str]:
    return ["2", "1", "0"]


def usual_place_points() -> list[str]:
    return ["3", "2", "1", "0"]


class Stage(Owned):
    path = ("event", "olympiad")

    event = models.ForeignKey(Event, models.CASCADE, related_name="stages")
    number = models.PositiveSmallIntegerField()
    format = models.CharField(
        _("format"), max_length=20, choices=format_choices, default=Format.ROUND_ROBIN.value
    )
    table_size = models.PositiveSmallIntegerField(
        _("players per table"), default=2, validators=between(1, LARGEST_TABLE)
    )
    games_per_match = models.PositiveSmallIntegerField(
        _("games per match"), default=1, validators=between(1, MAX_GAMES_PER_MATCH)
    )
    rounds_planned = models.PositiveSmallIntegerField(
        _("rounds"), null=True, blank=True, validators=between(1, MAX_ROUNDS)
    )
    qualifiers = models.PositiveIntegerField(
        _("qualifiers from the stage before"),
        null=True,
        blank=True,
        validators=between(2, MAX_ENTRANTS),
    )
    double = models.BooleanField(_("everyone meets twice"), default=False)
    advance = models.PositiveSmallIntegerField(
        _("players who go through from each table"), default=1, validators=between(1, 2)
    )
    bronze_match = models.BooleanField(_("play a bronze match"), default=False)
    clubs_apart = models.BooleanField(_("keep club-mates apart"), default=False)
    pools = models.PositiveSmallIntegerField(
        _("pools"), default=1, validators=between(1, MOST_POOLS)
    )
    plate = models.BooleanField(_("first-round losers play a plate"), default=False)
    replay_final = models.BooleanField(
        _("play the final again if the losers' champion wins it"), default=True
    )
    per_game = models.BooleanField(_("rank by points per game"), default=False)
    min_games = models.PositiveSmallIntegerField(
        _("games needed for a place"), default=1, validators=between(1, 999)
    )
    closed = models.BooleanField(default=False)  # the arbiter has ended a drop-in

    point_system = models.CharField(
        _("points"), max_length=10, choices=POINT_SYSTEMS, default=PointSystem.GAMES.value
    )
    shared_first = models.CharField(
        _("a shared first place"),
        max_length=10,
        choices=SHARED_FIRSTS,
        default=SharedFirst.SPLIT.value,
    )
    # Decimal numbers as text, so that they stay exact.
    match_points = models.JSONField(_("match points"), default=usual_match_points)
    place_points = models.JSONField(_("points per place"), default=usual_place_points)
    bye = models.CharField(
        _("a bye earns"), max_length=10, choices=BYE_KINDS, default=ByeKind.FULL.value
    )
    stop_when_decided = models.BooleanField(_("stop a match once it is decided"), default=False)
    tiebreaks = models.JSONField(_("tie-breaks"), default=list, blank=True)

    seed = models.PositiveIntegerField(default=new_seed, validators=between(0, 2**31 - 1))
    revision = models.PositiveIntegerField(default=1)

    class Meta:
        ordering = ["event_id", "number"]
        constraints = [models.UniqueConstraint(fields=["event", "number"], name="stages_in_a_row")]

    def __str__(self) -> str:
        return Message(f"format.{self.format}") if self.format in FORMATS else self.format

    @property
    def format_rules(self) -> StageFormat:
        return get_format(self.format).variant(self.pools, self.plate)
