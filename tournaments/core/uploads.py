import hashlib
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.core.cache import TemporaryValues
from tournaments.core.errors import Refused
from tournaments.models import User

_uploads = TemporaryValues("upload", 3600)


class Upload(NamedTuple):
    """A file being imported. It is cached between preview and confirmation, to be sent once."""

    data: bytes
    name: str

    def keep(self, user: User) -> str:
        key = hashlib.sha256(self.data).hexdigest()
        _uploads.set(f"{user.pk}:{key}", tuple(self))
        return key

    @classmethod
    def kept(cls, user: User, key: str) -> "Upload":
        found = _uploads.get(f"{user.pk}:{key}") if key.isalnum() and len(key) == 64 else None
        if found is None:
            raise Refused(_("The preview has expired, and nothing was imported. Start again."))
        return cls(*found)
