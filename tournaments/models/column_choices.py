"""What an organiser has said that the columns of a kind of file hold."""

from django.db import models

from tournaments.models.accounts import User


class ColumnChoice(models.Model):
    organiser = models.ForeignKey(User, models.CASCADE, related_name="+")
    # A hash of the kind of import and of the file's headings.
    headings = models.CharField(max_length=64)
    columns = models.JSONField()  # a key for each heading

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["organiser", "headings"], name="one_column_choice")
        ]

    def __str__(self) -> str:
        return f"columns {self.columns}"
