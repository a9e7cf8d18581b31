from django.contrib.auth.models import AbstractUser


class User(AbstractUser):
    """Someone who signs in: an owner, an arbiter or a scorer. Players need no account."""
