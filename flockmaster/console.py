"""The encoding of the standard streams, so that names and punctuation arrive as they were meant."""

import codecs
import io
import os
import sys

PLAIN_PUNCTUATION = str.maketrans(
    {"‘": "'", "’": "'", "“": '"', "”": '"', "–": "-", "—": "-", "−": "-", "…": "...", "×": "x"}
)


def set_up() -> None:
    """Files and pipes get UTF-8, where Windows would use a code page that their readers do not."""
    codecs.register_error("plain_punctuation", _plain_punctuation)
    chosen_by_user = bool(os.environ.get("PYTHONIOENCODING"))
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if not isinstance(stream, io.TextIOWrapper):
            continue
        if not (chosen_by_user or stream.isatty()):
            # PowerShell may start its pipe with a byte order mark.
            stream.reconfigure(encoding="utf-8-sig" if stream is sys.stdin else "utf-8")
        if stream is not sys.stdin:
            stream.reconfigure(errors="plain_punctuation", line_buffering=True)


def _plain_punctuation(error: UnicodeError) -> tuple[str, int]:
    """For an encoding that lacks a character: ASCII's punctuation, or else an escape."""
    if not isinstance(error, UnicodeEncodeError):
        raise error
    text = error.object[error.start : error.end].translate(PLAIN_PUNCTUATION)
    return text.encode("ascii", "backslashreplace").decode(), error.end
