from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments.models.base import Owned
from tournaments.models.olympiads import Olympiad


class Kit(Owned):
    """Equipment, such as a pasture or a deck, stored in the game's own text format."""

    path = ("olympiad",)

    olympiad = models.ForeignKey(Olympiad, models.CASCADE, related_name="kits")
    game = models.CharField(max_length=40)
    name = models.CharField(_("name"), max_length=60)
    text = models.TextField()
    # Set permanently once it has been played with, so that old records always replay.
    frozen = models.BooleanField(default=False)
    revision = models.PositiveIntegerField(default=1)

    def __str__(self) -> str:
        return self.name


# The name that the code uses. The class, its table and its relations keep their released names.
Equipment = Kit
