"""Reading what a page prints."""

import shutil
import subprocess

import zxingcpp
from PIL import Image

from tests.support.stack import skip_unless_ci


def printed_codes(page, paper, folder):
    """Print the page, and return the QR codes on each sheet from top to bottom."""
    if not shutil.which("pdftoppm"):
        skip_unless_ci("pdftoppm is not installed (apt install poppler-utils)")
    page.wait_for_load_state()
    page.pdf(path=folder / "printed.pdf", format=paper)
    subprocess.run(["pdftoppm", "-r", "250", "-gray", "printed.pdf", paper], cwd=folder, check=True)
    sheets = [zxingcpp.read_barcodes(Image.open(p)) for p in sorted(folder.glob(f"{paper}-*"))]
    return [
        [c.text for c in sorted(codes, key=lambda c: c.position.top_left.y)] for codes in sheets
    ]
