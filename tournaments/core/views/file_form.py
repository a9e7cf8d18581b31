"""A form with a file, which outlasts a refusal although the browser empties its box."""

from contextlib import suppress

from django import forms
from django.core.files.uploadedfile import SimpleUploadedFile

from tournaments.core.errors import Refused
from tournaments.core.uploads import Upload
from tournaments.core.views.base import Request, posted
from tournaments.core.views.resending import content_of


class FileForm(forms.Form):
    """Give it a field named `file`, and draw that with `files/_file.html`."""

    use_required_attribute = False  # the box may stay empty while a file is kept

    def __init__(self, request: Request) -> None:
        self.user, files = request.user, request.FILES.copy()
        if "file" not in files and "kept" in request.POST:
            with suppress(Refused):  # after an hour, the form asks for a file again
                upload = Upload.kept(self.user, request.POST["kept"])
                files["file"] = SimpleUploadedFile(upload.name, upload.data)
        super().__init__(posted(request), files or None)

    def keep(self) -> dict[str, str] | None:
        """Hold the file for the next try, unless it is what was refused."""
        file = self.files.get("file")
        if file is None or self.has_error("file"):
            return None
        name = file.name or ""
        return {"key": Upload(content_of(file), name).keep(self.user), "name": name}
