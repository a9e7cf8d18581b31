"""A person is shared by one organiser's olympiads; a participant is that person at one of them."""

import uuid
from typing import NotRequired, TypedDict

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from tournaments.models.accounts import User
from tournaments.models.base import Owned, new_token
from tournaments.models.olympiads import Olympiad
from tournaments.rules.name_parts import known_parts
from tournaments.rules.names import MAX_NAME, fold, labelled
from tournaments.rules.short_names import Named

MAX_CONTACT = 200
MAX_COUNTRY = 60
PRIVATE = ("born", "contact")
# The lookups from a participant that give the fields of `Named`.
NAMED = ("person__name", "person__surname", "person__suffix", "short_name", "short_name_chosen")


class Spelling(TypedDict):
    label: str
    born: str | None  # the details that came with it, where they differ from the person's
    club: str
    ids: dict[str, str]
    event: NotRequired[int]  # where it was answered, if for an entry


class Person(models.Model):
    organiser = models.ForeignKey(User, models.PROTECT, related_name="people")
    uuid = models.UUIDField(default=uuid.uuid4)
    name = models.CharField(_("name"), max_length=MAX_NAME)
    # Set only if known, such as from two columns of a file.
    given_name = models.CharField(_("given name"), max_length=MAX_NAME, blank=True)
    surname = models.CharField(_("surname"), max_length=MAX_NAME, blank=True)
    suffix = models.CharField(_("told apart by"), max_length=40, blank=True)
    key = models.TextField(editable=False)  # the label without case or accents
    born = models.DateField(_("date of birth"), null=True, blank=True)
    contact = models.CharField(_("contact details"), max_length=MAX_CONTACT, blank=True)
    # For each private detail, the olympiad at which it was given. Its owners may read it.
    given_at = models.JSONField(default=dict, blank=True)
    # Names before a rename or merge, so that anonymising can find them in old comments.
    former_names = models.JSONField(default=list, blank=True)
    # A `Spelling` for each line that an answer or a merge has shown to mean this person.
    spellings = models.JSONField(default=list, blank=True)
    anonymised = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["organiser", "uuid"], name="one_person_per_uuid"),
            # Thúy and Thủy have the same key, and may be two people.
            models.UniqueConstraint(fields=["organiser", "key", "name"], name="labels_differ"),
        ]

    def __str__(self) -> str:
        return labelled(self.name, self.suffix)

    def keyed(self) -> "Person":
        """Update the key and the name's parts from the name. Call it before any save, even bulk."""
        self.key = fold(str(self))
        self.given_name, self.surname = known_parts(self.name, self.surname)
        return self


class Participant(Owned):
    path = ("olympiad",)

    olympiad = models.ForeignKey(Olympiad, models.CASCADE, related_name="participants")
    person = models.ForeignKey(Person, models.PROTECT, related_name="participations")
    country = models.CharField(_("country"), max_length=MAX_COUNTRY, blank=True)
    club = models.CharField(_("club"), max_length=MAX_NAME, blank=True)
    # Kept up to date whether or not the olympiad shows short names.
    short_name = models.CharField(_("short name"), max_length=MAX_NAME, blank=True)
    short_name_chosen = models.BooleanField(default=False)  # by the organiser
    revision = models.PositiveIntegerField(default=1)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["olympiad", "person"], name="once_per_olympiad")
        ]

    def __str__(self) -> str:
        return str(self.person)

    @property
    def named(self) -> Named:
        person = self.person
        return Named(
            person.name, person.surname, person.suffix, self.short_name, self.short_name_chosen
        )


class PersonalLink(Owned):
    """The key in the address of a person's own page. After a merge, a person may have several."""

    path = ("participant", "olympiad")

    participant = models.ForeignKey(Participant, models.CASCADE, related_name="links")
    key = models.CharField(max_length=32, unique=True, default=new_token)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"link of participant {self.participant_id}"

    def get_absolute_url(self) -> str:
        return reverse("my-page", args=[self.key])


class Distinct(models.Model):
    """Two people with similar names, whom an owner has marked as different people."""

    first = models.ForeignKey(Person, models.CASCADE, related_name="+")
    second = models.ForeignKey(Person, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["first", "second"], name="distinct_once")]

    def __str__(self) -> str:
        return f"people {self.first_id} and {self.second_id}"
