"""An olympiad, and who helps to run it."""

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from tournaments.models.accounts import User
from tournaments.models.base import Owned, new_token
from tournaments.models.fields import money
from tournaments.rules.languages import ENGLISH, LANGUAGES
from tournaments.rules.results import ByeKind

MAX_DESCRIPTION = 5_000
PLAYERS_BYES = {
    "": _("No"),
    ByeKind.ZERO.value: _("Yes, for no points"),
    ByeKind.HALF.value: _("Yes, and the first earns half the points, except in the last round"),
}


class GameReviews(models.TextChoices):
    AUTOMATIC = "automatic", _("Of every recorded game")
    ON_REQUEST = "on_request", _("When anyone asks")
    OFFICIALS = "officials", _("Only when an official asks")


class Olympiad(Owned):
    path = ()

    # All of one organiser's olympiads share a list of people.
    organiser = models.ForeignKey(User, models.PROTECT, related_name="olympiads")
    name = models.CharField(_("name"), max_length=120)
    public = models.BooleanField(_("public"), default=True)
    time_zone = models.CharField(_("time zone"), max_length=64, default="UTC")
    # Of the projector and of paper. Other pages follow each reader's own.
    language = models.CharField(_("language"), max_length=10, choices=LANGUAGES, default=ENGLISH)
    children = models.BooleanField(_("children take part"), default=False)
    noindex = models.BooleanField(_("keep out of search engines"), default=False)
    short_names = models.BooleanField(_("show short names only"), default=False)
    public_top = models.PositiveSmallIntegerField(
        _("show only this many places"), null=True, blank=True
    )
    joins_uk = models.BooleanField(_("count the United Kingdom as one country"), default=False)
    game_reviews = models.CharField(
        _("computer reviews"), max_length=10, choices=GameReviews, default=GameReviews.AUTOMATIC
    )
    # What people may do from their own pages.
    players_report = models.BooleanField(_("report and confirm results"), default=True)
    players_check_in = models.BooleanField(_("check in"), default=False)
    players_withdraw = models.BooleanField(_("withdraw from an event"), default=False)
    players_byes = models.CharField(
        _("ask for a bye"), max_length=10, choices=PLAYERS_BYES, blank=True
    )
    description = models.TextField(_("description"), max_length=MAX_DESCRIPTION, blank=True)
    logo_hash = models.CharField(max_length=16, blank=True)  # of its `Logo`, for the address
    currency = models.CharField(_("currency"), max_length=3, blank=True)
    fee_cap = money(_("most that one person pays"), null=True, blank=True)
    concession_cap = money(_("most with a concession"), null=True, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    revision = models.PositiveIntegerField(default=1)
    token = models.CharField(max_length=32, default=new_token)  # the version; see `Event.token`
    # Whoever is importing or deleting it. See `jobs/services/hidden_olympiads.py`.
    hidden_by = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("olympiad", args=[self.pk])

    @property
    def logo_url(self) -> str:
        return self.logo_hash and f"{reverse('logo', args=[self.pk])}?v={self.logo_hash}"


class Logo(Owned):
    """It is in the database, so that backups and archives have it."""

    path = ("olympiad",)

    olympiad = models.OneToOneField(Olympiad, models.CASCADE, related_name="logo")
    png = models.TextField()  # in Base64

    def __str__(self) -> str:
        return f"logo of olympiad {self.olympiad_id}"


class Role(models.TextChoices):
    OWNER = "owner", _("Owner")
    ARBITER = "arbiter", _("Arbiter")
    SCORER = "scorer", _("Scorer")
    RECEPTION = "reception", _("Reception")


class Official(Owned):
    path = ("olympiad",)

    olympiad = models.ForeignKey(Olympiad, models.CASCADE, related_name="officials")
    user = models.ForeignKey(User, models.CASCADE, related_name="posts")
    role = models.CharField(max_length=10, choices=Role)
    # An arbiter or scorer works on every event, or only on those listed.
    all_events = models.BooleanField(default=True)
    events = models.ManyToManyField("tournaments.Event", blank=True, related_name="officials")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["olympiad", "user"], name="one_role_each")]

    def __str__(self) -> str:
        return f"{self.user} ({self.role})"
