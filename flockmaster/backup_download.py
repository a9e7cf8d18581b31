"""Lets the laptop's host download a backup."""

import logging
import os
import shutil
from pathlib import Path
from uuid import uuid4

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from flockmaster import error_pages
from flockmaster.storage import backups, files
from tournaments.accounts import host

logger = logging.getLogger(__name__)

BLOCK_BYTES = 2**18


@login_required
@require_http_methods(["GET", "POST"])
@never_cache
def download_backup(request: HttpRequest) -> HttpResponseBase:
    if not (host.is_host(request.user) and host.at_the_laptop(request)):
        message = _("Only a laptop's first account can download a backup, on the laptop itself.")
        return error_pages.answer(request, 403, _("You do not have permission"), message)
    if request.method == "GET":  # after signing in again
        return redirect("account")
    if (live := files.live_file()) and not backups.has_room(live):
        messages.error(request, _("The disk is too full for a backup. Free some space first."))
        return redirect("account")
    _folder().mkdir(exist_ok=True)
    path = _folder() / uuid4().hex
    backups.write(path)
    logger.warning("%s downloaded a backup", request.user)
    response = FileResponse(
        open(path, "rb", opener=_open_and_delete),  # noqa: SIM115  (the response closes it)
        as_attachment=True,
        filename=f"flockmaster-{timezone.now():%Y-%m-%d-%H%M}.sqlite3",
        content_type="application/vnd.sqlite3",
        headers={"Content-Encoding": "identity"},  # gzip would take a core from the hall
    )
    response.block_size = BLOCK_BYTES
    return response


def delete_leftovers() -> None:
    """Delete the copies that a crash cut short. Call it only while the site is stopped."""
    shutil.rmtree(_folder(), ignore_errors=True)


def _folder() -> Path:
    return settings.DATA_DIR / "downloads"


def _open_and_delete(path: str, flags: int) -> int:
    """The file is gone once it is closed, however the download ends."""
    if on_windows := getattr(os, "O_TEMPORARY", 0):
        return os.open(path, flags | on_windows)
    handle = os.open(path, flags)
    Path(path).unlink()
    return handle
