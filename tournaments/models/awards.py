"""Groups, titles and awarded medals. Before they are awarded, medals come from the standings."""

from decimal import Decimal

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from tournaments.models.base import Owned
from tournaments.models.custom_fields import CustomField
from tournaments.models.entries import Entry
from tournaments.models.events import Event, between
from tournaments.models.olympiads import Olympiad
from tournaments.models.people import Participant
from tournaments.rules.medals import Medal
from tournaments.rules.pentamind import Formula

MAX_AGE = 130
MAX_GROUPS = 30
MAX_LEAGUE_EVENTS = 1000
MAX_LEAGUE_PLACES = 200
MAX_LEAGUE_POINTS = 9999
MAX_SCORES = 10
MAX_TITLES = 50

MEDALS = {
    Medal.GOLD.value: _("Gold"),
    Medal.SILVER.value: _("Silver"),
    Medal.BRONZE.value: _("Bronze"),
}
FORMULAS = {
    Formula.CURRENT.value: _("The current formula"),
    Formula.OF_2015.value: _("The 2015 formula"),
}


class Group(Owned):
    """People who also compete among themselves. A member meets every condition that is set."""

    path = ("olympiad",)

    olympiad = models.ForeignKey(Olympiad, models.CASCADE, related_name="groups")
    name = models.CharField(_("name"), max_length=60)
    min_age = models.PositiveSmallIntegerField(
        _("youngest age"), null=True, blank=True, validators=between(0, MAX_AGE)
    )
    max_age = models.PositiveSmallIntegerField(
        _("oldest age"), null=True, blank=True, validators=between(0, MAX_AGE)
    )
    age_on = models.DateField(_("ages are taken on"), null=True, blank=True)
    # Its members have one of `field_values` in this field.
    field = models.ForeignKey(
        CustomField, models.RESTRICT, null=True, blank=True, related_name="groups"
    )
    field_values = models.JSONField(_("values"), default=list, blank=True)
    hand_picked = models.BooleanField(_("only people whom I pick"), default=False)
    has_medals = models.BooleanField(_("has medals in every event"), default=True)
    concession = models.BooleanField(_("pays the concession fees"), default=False)
    revision = models.PositiveIntegerField(default=1)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("group", args=[self.pk])

    @property
    def by_age(self) -> bool:
        return self.min_age is not None or self.max_age is not None


class Pick(models.Model):
    """Someone picked for a group. Merging two people may leave two rows, which count as one."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="picks")
    participant = models.ForeignKey(Participant, models.CASCADE, related_name="picks")

    def __str__(self) -> str:
        return f"participant {self.participant_id}"


class Award(models.Model):
    """A medal as it was awarded."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="awards")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="awards")
    # Empty for the overall medals.
    group = models.ForeignKey(Group, models.RESTRICT, null=True, blank=True, related_name="awards")
    medal = models.CharField(max_length=10, choices=MEDALS)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["entry", "group"], name="one_medal_per_group"),
            models.UniqueConstraint(
                fields=["entry"], condition=models.Q(group=None), name="one_open_medal"
            ),
        ]

    def __str__(self) -> str:
        return self.medal


class Title(Owned):
    """A title over a set of events: the Pentamind, one that is scored like it, or a league."""

    class Kind(models.TextChoices):
        PENTAMIND = "pentamind", _("Scored like the Pentamind")
        LEAGUE = "league", _("League")

    path = ("olympiad",)

    olympiad = models.ForeignKey(Olympiad, models.CASCADE, related_name="titles")
    name = models.CharField(_("name"), max_length=80)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.PENTAMIND.value)
    # The Pentamind itself. It has no row until it is changed or awarded.
    main = models.BooleanField(default=False)
    group = models.ForeignKey(Group, models.RESTRICT, null=True, blank=True, related_name="titles")

    all_events = models.BooleanField(default=True)
    events = models.ManyToManyField(Event, blank=True, related_name="titles")
    category = models.CharField(_("only this category"), max_length=120, blank=True)

    formula = models.CharField(
        _("formula"), max_length=10, choices=FORMULAS, default=Formula.CURRENT.value
    )
    # Up to `MAX_SCORES`, except in a league, where empty means all.
    best = models.PositiveSmallIntegerField(
        _("scores in a total"),
        default=5,
        null=True,
        blank=True,
        validators=between(1, MAX_LEAGUE_EVENTS),
    )
    per_category = models.PositiveSmallIntegerField(
        _("most from one category"), default=3, validators=between(1, MAX_SCORES)
    )
    long = models.PositiveSmallIntegerField(
        _("long events needed"), default=2, validators=between(0, MAX_SCORES)
    )
    repeats = models.BooleanField(_("count several events of one discipline"), default=False)

    # A league's, as texts. Without any, each event gives its own points.
    place_points = models.JSONField(_("points by place"), default=list, blank=True)
    attendance = models.DecimalField(
        _("points for coming"),
        max_digits=6,
        decimal_places=2,
        default=Decimal(0),
        validators=between(0, MAX_LEAGUE_POINTS),
    )

    awarded_at = models.DateTimeField(null=True, blank=True)
    revision = models.PositiveIntegerField(default=1)

    class Meta:
        ordering = ["-main", "id"]
        constraints = [
            models.UniqueConstraint(
                fields=["olympiad"], condition=models.Q(main=True), name="one_pentamind"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        if self.main:
            return reverse("pentamind", args=[self.olympiad_id])
        return reverse("title", args=[self.pk])

    @property
    def is_league(self) -> bool:
        return self.kind == self.Kind.LEAGUE


class TitlePlace(models.Model):
    """A row of a title's ranking as it was awarded. People who are merged later keep both rows."""

    title = models.ForeignKey(Title, models.CASCADE, related_name="places")
    participant = models.ForeignKey(Participant, models.RESTRICT, related_name="title_places")
    rank = models.PositiveIntegerField()
    total = models.FloatField()

    def __str__(self) -> str:
        return f"place {self.rank}"


class TitleScore(models.Model):
    place = models.ForeignKey(TitlePlace, models.CASCADE, related_name="scores")
    event = models.ForeignKey(Event, models.RESTRICT, related_name="title_scores")
    score = models.FloatField()
    left_out = models.CharField(max_length=15, blank=True)  # why; empty if it counts

    def __str__(self) -> str:
        return f"score in event {self.event_id}"
