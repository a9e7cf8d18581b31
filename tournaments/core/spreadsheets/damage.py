"""Noticing names that a wrong encoding has damaged, and the encoding that would mend them."""

import re
from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _

from tournaments.core.spreadsheets.text import ENCODINGS, TWICE, mended_utf_8, western_bytes

SAMPLE = 50  # damaged names
MAX_TEXT = 120  # characters of each that are looked at
LETTER = r"[^\W\d_]"
LOST = re.compile(rf"\ufffd|ï¿½|\?\?|{LETTER}\?|\?{LETTER}")
_SIGN = "[¡-©¬¯±-³µ¶¸¹¼-¿×÷]"
# What the letters of other alphabets become in Windows-1252, and no Western name has.
FOREIGN = re.compile(
    rf"(?<![A-Za-z¡-ÿ])[¡-ÿ]{{4,}}|[A-Za-zÀ-ÿ]{_SIGN}[A-Za-z¡-ÿ]|{_SIGN}[¡-ÿ]|[ƒ„†‡ˆ‰][^ -~]"
    r"|(?<!\S)[£¥¯¼][a-z]|[a-z][³¹¿¾](?!\w)"
)
CENTRAL_EUROPEAN = re.compile(
    r"ø[áíéý]|[áíé]ø|Øe[hz]|È[aeiouáí]|è[aiouáíý]|[aeiouáí]è\b|[áí]è|èek\b|iæ\b|ñsk|ñcz|[iy]œ"
    r"|Œ[lw]|[BDMNPTVbdmnptv]ì(?!nh?\b)[a-zøèšž]|ù[žø]|ê[bdk]"
)
TURKISH = re.compile(r"Yýl|oðlu|ý[zþ]\b|[aeü]þ\b")
SCRIPTS = {
    # The narrower codec decides, since the wider one that is offered reads almost any bytes.
    "gb18030": ("gb2312", "[\u4e00-\u9fff·]+"),
    "cp950": ("big5", "[\u4e00-\u9fff·]+"),
    "cp932": ("shift_jis", "[\u3040-\u30ff\u4e00-\u9fff々]+"),
}


def damage_warnings(cells: Iterable[tuple[int, str]], encoding: str) -> list[str]:
    """Returns a sentence for each kind of damage. `encoding` is "" for a workbook."""
    lost: list[tuple[int, str]] = []
    doubled: list[tuple[int, str]] = []
    foreign: list[tuple[int, str]] = []
    for line, cell in cells:
        if cell.isascii() and "?" not in cell:
            continue
        text = cell[:MAX_TEXT]
        if LOST.search(text):
            kind = lost
        elif _is_misread_utf_8(text):
            kind = doubled
        elif any(pattern.search(text) for pattern in (FOREIGN, CENTRAL_EUROPEAN, TURKISH)):
            kind = foreign
        else:
            continue
        if len(kind) < SAMPLE:
            kind.append((line, text))
    warnings = []
    if lost:
        message = _(
            "Line %(line)d: “%(text)s” seems to have lost letters when the file was saved. "
            "Correct it, or save the original again as XLSX or as CSV in UTF-8."
        )
        warnings.append(message % {"line": lost[0][0], "text": lost[0][1]})
    if doubled:
        cure = {"utf-8": TWICE, "windows-1252": "utf-8"}.get(encoding, "")
        warnings.append(_misread(*doubled[0], cure, mended_utf_8(doubled[0][1])))
    # An organiser who has chosen another encoding has its letters, and not these by mistake.
    if foreign and encoding in ("windows-1252", "utf-8", "utf-16", ""):
        cure = _likely([text for _line, text in foreign]) if encoding == "windows-1252" else ""
        mended = western_bytes(foreign[0][1]).decode(cure, "replace") if cure else ""
        warnings.append(_misread(*foreign[0], cure, mended))
    return warnings


def _is_misread_utf_8(text: str) -> bool:
    """Part of a name in another encoding can look like UTF-8 by chance, so all of it must."""
    whole = western_bytes(text).decode(errors="replace")
    return "\ufffd" not in whole and mended_utf_8(text) != text


def _misread(line: int, text: str, cure: str, mended: str) -> str:
    if not cure:
        message = _(
            "Line %(line)d: “%(text)s” seems to have been damaged by a wrong encoding. "
            "Correct it, or import the original file."
        )
        return message % {"line": line, "text": text}
    message = _(
        "Line %(line)d: “%(text)s” seems to be in another encoding. "
        "If it should be “%(mended)s”, choose the encoding “%(encoding)s”."
    )
    return message % {"line": line, "text": text, "mended": mended, "encoding": ENCODINGS[cure]}


def _likely(texts: Sequence[str]) -> str:
    """Returns the encoding in which most of the texts are names, or ""."""
    raw = [western_bytes(text) for text in texts]
    if _most_are(raw, "cp1251", "[А-ЯЁІЇЄ][а-яёіїєґ]*"):
        return "windows-1251"
    for encoding, (codec, word) in SCRIPTS.items():
        if _most_are(raw, codec, word):
            return encoding
    if _most_are(raw, "cp1251", "[А-яЁёІіЇїЄє]+"):
        return "windows-1251"
    if any(map(TURKISH.search, texts)):
        return "windows-1254"
    return "windows-1250" if _most_are(raw, "cp1250", r"(?=.*[A-Za-z])\w+") else ""


def _most_are(raw: Sequence[bytes], codec: str, word: str) -> bool:
    names = (re.findall(r"[^\s,.'()\d-]+", one.decode(codec, "replace")) for one in raw)
    fitting = sum(all(re.fullmatch(word, part) for part in name) for name in names)
    return 3 * fitting >= 2 * len(raw)
