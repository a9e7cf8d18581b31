from contextlib import suppress

from django import forms
from django.core.files.uploadedfile import SimpleUploadedFile, UploadedFile

from tournaments.core.errors import Refused
from tournaments.core.uploads import Upload
from tournaments.core.views.base import Request, posted
from tournaments.core.views.resending import content_of


class FileForm(forms.Form):
    """Keeps an upload after a form error, when the browser empties the file input.

    Give it a field named `file`, and render that with `files/_file.html`.
    """

    use_required_attribute = False  # the input may stay empty while a file is kept

    def __init__(self, request: Request) -> None:
        self.user, files = request.user, request.FILES.copy()
        if "file" not in files and "kept" in request.POST:
            with suppress(Refused):  # after an hour, the form asks for a file again
                upload = Upload.kept(self.user, request.POST["kept"])
                files["file"] = SimpleUploadedFile(upload.name, upload.data)
        super().__init__(posted(request), files or None)

    def is_worth_keeping(self, file: UploadedFile) -> bool:
        return not self.has_error("file")

    def keep(self) -> dict[str, str] | None:
        """Cache the file for the next try."""
        file = self.files.get("file")
        if file is None or not self.is_worth_keeping(file):
            return None
        name = file.name or ""
        return {"key": Upload(content_of(file), name).keep(self.user), "name": name}
