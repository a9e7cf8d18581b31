"""A form that has been sent, recorded so that a repeat is not processed again."""

from django.db import models
from django.utils import timezone


class Submission(models.Model):
    browser = models.CharField(max_length=64, db_index=True)
    key = models.CharField(max_length=64, unique=True)
    location = models.TextField(blank=True)  # the page that it redirected to
    at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.key
