"""QR codes for paper."""

import segno
from django.utils.translation import gettext as _


def qr_code(address: str) -> str:
    """Return an SVG element."""
    # Choosing the best of eight masks is slow, and a fixed one works well for a random secret.
    code = segno.make_qr(address, error="m", mask=2)
    return code.svg_inline(omitsize=True, light="#fff", svgclass="code", title=_("QR code"))
