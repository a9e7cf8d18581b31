"""Reading a list that has no header: its numbers and bullets, and which column holds the names."""

import re

from tournaments.files.imports.contents import EMAIL, PERSONAL_NAME, cells_at
from tournaments.files.imports.notes import TITLE, Numbered

BULLET = re.compile(r"(?:[-*–—]\s|[•·▪◦●‣])\s*(?=\S)")
# A number, and the mark that shows it to be a list's: "1.", "2nd", "T3", "3-4)". Or none.
ITEM = re.compile(
    r"[#(]?(?P<place>[=T]?(?P<number>[0-9]{1,6})(?:-[0-9]{1,6})?=?)"
    r"(?:(?P<mark>(?:st|nd|rd|th)\b[.:]?|[.):、．](?![0-9])|\.?[ºª°]| [-–](?= ))\s*|\s+)(?=\S)"
)
# Points or a rating after the name. A lone digit may belong to it, as in "Leeds 2".
FIGURE = re.compile(r"(?i)[0-9]{3,4}|[0-9]{0,3}(?:[.,/][0-9]{1,2}|½)|[0-9.,½]{1,6} ?(?:pts|points)")
LAST_FIGURE = re.compile(r"(?i) [-–(]? ?([0-9½][0-9.,/½]{0,6}(?: ?(?:pts|points))?)\)?$")
FIRST_PLACE = re.compile(r"\D?1\D{0,3}")
LIST_NUMBER = re.compile(r"(?:[=T]?[0-9]{1,3}[.)=]?)?")
INSTITUTION = re.compile(r"(?i)\b(?:school|club|college|academy|primary|elementary|high|team)\b")


def titles_above_items(rows: Numbered, any_text: bool) -> int:
    """Counts the lines above item 1 of a numbered list. With `any_text`, they need no keyword."""
    for count, (_number, row) in enumerate(rows[:4]):
        cells = list(filter(None, row))
        if FIRST_PLACE.fullmatch(_place(cells)):
            rest = rows[count:]
            return count if rest[1:] and all(_place(row) for _number, row in rest) else 0
        if len(cells) > 1 or _place(cells) or not (any_text or TITLE.search(cells[0])):
            break
    return 0


def _place(row: list[str]) -> str:
    first = next(filter(None, row))
    item = ITEM.match(f"{first} …")
    return item["place"] if item and int(item["number"]) < 1900 else ""


def split_items(rows: Numbered) -> Numbered:
    """Removes a list's bullets, and gives its numbers a column of their own."""
    columns = {at for _number, row in rows for at, cell in enumerate(row) if cell}
    if len(columns) != 1:
        return rows
    at = columns.pop()
    texts = [_without_bullet(row[at]) for _number, row in rows]
    items = [ITEM.match(text) for text in texts]
    if _is_numbered(items):
        names = [
            text[item.end() :] if item else text for text, item in zip(texts, items, strict=True)
        ]
        cells = [
            [item["place"] if item else "", *rest]
            for item, rest in zip(items, _split_figures(names), strict=True)
        ]
    else:
        cells = [[*[""] * at, text] for text in texts]
    return [(number, row) for (number, _row), row in zip(rows, cells, strict=True)]


def _without_bullet(text: str) -> str:
    return text[bullet.end() :] if (bullet := BULLET.match(text)) else text


def _is_numbered(items: list[re.Match[str] | None]) -> bool:
    """Bare numbers must count from 1, since a team may be called "7 Wonders"."""
    found = [item for item in items if item]
    if len(found) == len(items) and all(item["mark"] for item in found):
        return True
    return 2 * len(found) > len(items) and any(int(item["number"]) == 1 for item in found)


def _split_figures(names: list[str]) -> list[list[str]]:
    figures = [LAST_FIGURE.search(name, max(len(name) - 20, 0)) for name in names]
    found = [figure for figure in figures if figure]
    if len(found) < max(len(names), 2) or not any(FIGURE.fullmatch(one[1]) for one in found):
        return [[name] for name in names]
    return [[one.string[: one.start()].rstrip(" ,:-–"), one[1]] for one in found]


def guessed_keys(rows: Numbered, counter: str, pasted: bool) -> dict[int, str]:
    """Guesses the column of names, and a leading one of numbers. It is {} if that is not clear.

    `pasted` says that cells are divided by something that no name holds, unlike a comma.
    """
    used = sorted({at for _number, row in rows for at, cell in enumerate(row) if cell})
    if len(used) < 2:
        return dict.fromkeys(used, "name")
    firsts = ["".join(row[used[0] : used[0] + 1]) for _number, row in rows]
    counts = any(map(FIRST_PLACE.fullmatch, firsts[:1])) and all(len(c) <= 12 for c in firsts)
    # Numbers that do not start at 1 could be points, so they are never taken for places.
    if len(used) == 2 and (counts or (not counter and all(map(LIST_NUMBER.fullmatch, firsts)))):
        return {used[0]: counter, used[1]: "name"}
    others = {at: cells_at(rows, at) for at in used[counts:]}
    if counter and not counts and all(map(LIST_NUMBER.fullmatch, firsts)):
        return {}
    # A first row of words alone may be a header that was not recognised.
    has_data_first = any(cell[:1].isdigit() or "@" in cell for cell in rows[0][1])
    name = _names_among(others, len(rows)) if pasted and has_data_first else None
    if name is None:
        return {}
    keys = {name: "name"}
    # Beside other small numbers, the first could as well be start numbers.
    if counts and not any(_are_places(cells) for cells in others.values()):
        keys[used[0]] = counter
    return keys


def _are_places(cells: list[str]) -> bool:
    numbers = [int(cell) for cell in cells if re.fullmatch(r"[0-9]{1,6}", cell)]
    return len(numbers) == len(cells) and 1 in numbers and max(numbers) <= len(cells)


def _names_among(columns: dict[int, list[str]], rows: int) -> int | None:
    """Returns the only column of words, or the first if it alone holds full names."""
    worded = [
        at
        for at, cells in columns.items()
        if any(re.search(r"[^\W\d_]{2}", cell) and not _is_figure_or_email(cell) for cell in cells)
    ]
    if len(worded) == 1:
        return worded[0]
    full = [at for at in worded if _are_full_names(columns[at])]
    return full[0] if rows > 1 and full and full == worded[:1] else None


def _is_figure_or_email(cell: str) -> bool:
    return bool(FIGURE.fullmatch(cell) or EMAIL.fullmatch(cell))


def _are_full_names(cells: list[str]) -> bool:
    if len(set(cells)) < len(cells) or any(map(INSTITUTION.search, cells)):
        return False
    return all(map(PERSONAL_NAME.fullmatch, cells))
