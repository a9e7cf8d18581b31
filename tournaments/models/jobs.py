"""Long work that a user has asked for, such as an export, and the file that it reads or writes."""

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.models.accounts import User
from tournaments.models.olympiads import Olympiad

UNFINISHED = ("waiting", "running")


class Job(models.Model):
    class Status(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        RUNNING = "running", _("Under way")
        DONE = "done", _("Done")
        FAILED = "failed", _("Failed")

    user = models.ForeignKey(User, models.CASCADE, related_name="jobs")
    kind = models.CharField(max_length=40)
    olympiad = models.ForeignKey(Olympiad, models.CASCADE, null=True, related_name="jobs")
    options = models.JSONField(default=dict)
    key = models.CharField(max_length=64)  # a hash of what was asked for
    language = models.CharField(max_length=20)
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    attempts = models.PositiveSmallIntegerField(default=0)
    outcome = models.JSONField(default=dict)  # the fields of `jobs.kinds.Outcome`
    created_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.UniqueConstraint(
                fields=["user", "key"],
                condition=models.Q(status__in=UNFINISHED),
                name="same_job_once_at_a_time",
            )
        ]

    def __str__(self) -> str:
        return f"job {self.pk} ({self.kind})"

    def get_absolute_url(self) -> str:
        return reverse("job", args=[self.pk])

    @property
    def unfinished(self) -> bool:
        return self.status in UNFINISHED


class FilePart(models.Model):
    """A job's file is in the database, since a server's processes need not share a disk."""

    job = models.ForeignKey(Job, models.CASCADE, related_name="parts")
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"part of job {self.job_id}"
