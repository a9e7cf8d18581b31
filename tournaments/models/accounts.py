from django.contrib.auth.models import AbstractUser

# The endings of accounts that nobody can sign in to. No real name holds a space or a bracket.
IMPORTED = " (imported)"  # an official whom an archive names
IMPORTING = " (importing)"  # the organiser of an olympiad until its import ends


class User(AbstractUser):
    """Someone who signs in: an owner, an arbiter or a scorer. Players need no account."""
