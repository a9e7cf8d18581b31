"""Turning an uploaded picture into a small PNG that holds nothing but its pixels."""

import io

from django.utils.translation import gettext as _
from PIL import Image, ImageOps

from tournaments.core.errors import Refused

FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
MAX_PIXELS = 25_000_000
SIDE = 512  # enough for 4 cm on paper at 300 dpi
SMALL = 60_000  # bytes; every phone in the hall loads it


def plain_png(data: bytes) -> bytes:
    """Raises `Refused` for anything else, SVG included, since that can hold scripts."""
    try:
        picture = _decoded(data)
    except Refused:
        raise
    except Image.DecompressionBombError as error:
        raise _too_large() from error
    except Exception as error:  # each of Pillow's readers fails with errors of its own
        message = _("This is not a whole PNG, JPEG, WebP or GIF picture. Save it as one of those.")
        raise Refused(message, "file") from error
    picture.thumbnail((SIDE, SIDE))
    picture.info.clear()  # it may say where a photograph was taken
    png = _saved(picture)
    return png if len(png) <= SMALL else _saved(picture.quantize())


def is_plain_png(data: bytes) -> bool:
    """Whether it could have come from `plain_png`."""
    try:
        with Image.open(io.BytesIO(data), formats=["PNG"]) as picture:
            return max(picture.size) <= SIDE and picture.load() is not None
    except Exception:
        return False


def _decoded(data: bytes) -> Image.Image:
    with Image.open(io.BytesIO(data), formats=FORMATS) as picture:
        if picture.width * picture.height > MAX_PIXELS:
            raise _too_large()
        picture.draft(None, (SIDE, SIDE))  # a JPEG is then decoded at a smaller size
        return ImageOps.exif_transpose(picture).convert("RGBA")


def _saved(picture: Image.Image) -> bytes:
    picture.save(out := io.BytesIO(), "PNG", optimize=True)
    return out.getvalue()


def _too_large() -> Refused:
    message = _("A logo has at most %(most)d million pixels. Make the picture smaller.")
    return Refused(message % {"most": MAX_PIXELS // 10**6}, "file")
