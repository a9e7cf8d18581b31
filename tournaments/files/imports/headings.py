"""Recognising columns by their headings."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from django.utils.functional import Promise

from tournaments.core.languages import in_english, in_every_language
from tournaments.files.imports import heading_words as words
from tournaments.files.imports.columns import (
    BORN,
    CLUB,
    CONTACT,
    FULL_NAME,
    GIVEN,
    NAME,
    NAME_PARTS,
    NAMING,
    PERSON,
    POINTS,
    RATING,
    SURNAME,
    TEAM,
    Column,
)
from tournaments.files.imports.heading_words import normalised

# These three hold the names only if no other column does.
WHOSE_NAME = re.compile(r"[\w']+ names?|names? of [\w ]+")
USERNAME = (
    "username, user, nickname, handle, lichess username, benutzername, pseudo, usuario, "
    "nombre de usuario, 用户名, 昵称"
)
JUST_TEAM = "team, teams, mannschaft, equipe, equipo, equipa, 队伍, 代表队"


@lru_cache(maxsize=64)
def spellings(headings: str) -> frozenset[str]:
    """Returns comma-separated headings in the form that `normalised` gives."""
    return frozenset(map(normalised, headings.split(",")))


class Fit(IntEnum):
    """How a heading was recognised. Of two headings for one column, the lower is used."""

    EXACT = 0
    PLAYERS_OWN = 1  # "Player's club"
    REWORDED = 2  # "3. Your club (required)"
    PART = 3  # "Club / Verein"
    LAST_RESORT = 4


class Found(NamedTuple):
    key: str = ""
    fit: Fit = Fit.EXACT
    order: int = 0


# Whether the cells of the column at an index can be what a key stands for.
Suits = Callable[[int, str], bool]


@lru_cache(maxsize=32)
def _known(columns: tuple[tuple[str, str], ...]) -> dict[str, Found]:
    known: dict[str, Found] = {}
    for key, headings in columns:
        for heading in headings.split(","):
            known.setdefault(normalised(heading), Found(key, Fit.EXACT, len(known)))
    known.pop("", None)
    return known


def _as_downloaded(columns: list[Column]) -> Iterator[tuple[str, str]]:
    """The headings that the site's own downloads have in the other languages."""
    with in_english():
        labels = [(one.key, str(one.label)) for one in columns if isinstance(one.label, Promise)]
    for key, label in labels:
        yield key, ",".join(text for text in in_every_language(label)[1:] if "," not in text)


class Headings:
    """Recognises the columns of one kind of import."""

    def __init__(self, columns: Iterable[Column]) -> None:
        listed = list(columns)
        usual = [(column.key, column.headings) for column in listed]
        self.known = _known((*usual, *_as_downloaded(listed)))
        self.keys = {found.key for found in self.known.values()}

    def keys_of(self, row: Sequence[str], suits: Suits = lambda at, key: True) -> list[str]:
        """Returns each cell's column key, or "". Only equally good headings give a key twice."""
        alone = sum(map(bool, row)) == 1
        found = [self._find(cell, alone) for cell in row]
        found = [one if one.key and suits(at, one.key) else Found() for at, one in enumerate(found)]
        found = _without_the_senders_name(row, found)
        if any(one.key == "member-2" for one in found):
            # "Team" means the team's name if there are member columns, and otherwise the club.
            for at, cell in enumerate(row):
                if found[at].key == CLUB.key and normalised(cell) in spellings(JUST_TEAM):
                    found[at] = Found(TEAM.key, Fit.LAST_RESORT)
        if NAME.key in self.keys and not any(one.key in NAMING for one in found):
            for at in self._other_names(row, found, suits):
                found[at] = Found(NAME.key)
        best = {one.key: one for one in sorted(found, reverse=True)}
        keys = [one.key if one == best[one.key] else "" for one in found]
        if CONTACT.key in keys:  # either of two ways to reach someone will do
            first = keys.index(CONTACT.key)
            keys = ["" if k == CONTACT.key and at > first else k for at, k in enumerate(keys)]
        return self._by_position(row, _resolve_name_columns(row, keys))

    def _exact(self, text: str) -> Found:
        return self.known.get(normalised(text), Found())

    def _find(self, cell: str, alone: bool) -> Found:
        if not cell:
            return Found()
        found, text = self._exact(cell), words.folded(cell)
        if not found.key:
            found = self._reworded(words.without_form_wording(text), alone)
        if found.key in (RATING.key, POINTS.key) and words.DERIVED.search(text):
            return Found()
        if found.key == RATING.key and "grade" in text and "ecf" not in text:
            return found._replace(fit=Fit.LAST_RESORT)
        return found

    def _reworded(self, text: str, alone: bool) -> Found:
        if (found := self._exact(text)).key:
            return found._replace(fit=Fit.REWORDED)
        if words.PARENT.search(text):
            found = self._in_parts(words.without_owner(text, words.PARENT), alone)
            return found._replace(fit=Fit.LAST_RESORT) if found.key == CONTACT.key else Found()
        own = words.without_owner(text, words.REGISTERED, words.PLAYER)
        found = self._in_parts(own, alone) if own != text else Found()
        if found.key in {column.key for column in (*PERSON, RATING)}:
            found = found._replace(fit=Fit.PLAYERS_OWN)
        else:
            found = self._in_parts(text, alone)
        is_personal = found.key in (*NAME_PARTS, BORN.key)
        if is_personal and words.NOT_THE_PLAYER.search(words.LONG_HINT.sub("", text)):
            return Found()
        return found

    def _in_parts(self, text: str, alone: bool) -> Found:
        """Reads "Nom / Name", "Name (in capitals)" and "Name: First name"."""
        if (whole := self._exact(text)).key:
            return whole._replace(fit=Fit.PART)
        parts = [self._exact(part) for part in words.parts_of(text)]
        keys = {part.key for part in parts} - {""}
        before_hint = self._exact(words.BRACKET.split(text)[0])
        if keys >= {GIVEN.key, SURNAME.key}:
            return Found(NAME.key, Fit.PART)
        if len(keys) == 2 and keys < NAME_PARTS:
            return Found(min(keys - {NAME.key}), Fit.PART)
        if before_hint.key:
            return before_hint._replace(fit=Fit.PART)
        # A cell alone on its line, such as "Players: Spring Open", is more likely a title.
        if len(keys) != 1 or not parts[0].key or (alone and not all(part.key for part in parts)):
            return Found()
        return parts[0]._replace(fit=Fit.PART)

    def _other_names(self, row: Sequence[str], found: Sequence[Found], suits: Suits) -> list[int]:
        """Returns the columns that hold the names, in a file without a usual heading for them."""
        free = [(at, cell) for at, cell in enumerate(row) if cell and not found[at].key]
        whose = [at for at, cell in free if _is_a_players_name(cell)]
        users = [at for at, cell in free if normalised(cell) in spellings(USERNAME)]
        teams = [
            at
            for at, (cell, one) in enumerate(zip(row, found, strict=True))
            if TEAM.key in self.keys
            and one.key in ("", CLUB.key, TEAM.key)
            and (one.key == TEAM.key or normalised(cell) in spellings(JUST_TEAM))
        ]
        return whose or [at for at in users[:1] or teams if suits(at, NAME.key)]

    def _by_position(self, row: Sequence[str], keys: list[str]) -> list[str]:
        """Gives a repeated heading, as in Player, Score, Player, Score, to the next seat."""
        for index, key in enumerate(keys):
            if key.endswith("-1") and "1" not in row[index]:
                stem = key.removesuffix("-1")
                later = [at for at in range(index + 1, len(keys)) if keys[at] == key]
                for number, at in enumerate(later, 2):
                    if f"{stem}-{number}" in self.keys:
                        keys[at] = f"{stem}-{number}"
        return keys


def is_a_stand_in_for_names(heading: str) -> bool:
    """Whether it heads usernames or teams, which are the names only if nothing else is."""
    return normalised(heading) in spellings(f"{USERNAME}, {JUST_TEAM}, {TEAM.headings}")


def _is_a_players_name(heading: str) -> bool:
    text = words.folded(heading)
    if not WHOSE_NAME.fullmatch(text):
        return False
    return not (words.PARENT.search(text) or words.NOT_THE_PLAYER.search(text))


def _without_the_senders_name(row: Sequence[str], found: list[Found]) -> list[Found]:
    """Beside "Child's name" or "Attendee name", a plain "Name" is a parent's or a buyer's."""
    registered = {
        at
        for at, one in enumerate(found)
        if one.key in NAME_PARTS
        and one.fit == Fit.PLAYERS_OWN
        and words.REGISTERED.search(words.folded(row[at]))
    }
    keys = {found[at].key for at in registered}
    if not keys:
        return found
    # Beside a child's given name alone, a plain surname is the family's.
    replaced = NAME_PARTS if NAME.key in keys else {NAME.key, *keys}
    return [
        Found() if one.key in replaced and at not in registered else one
        for at, one in enumerate(found)
    ]


def _resolve_name_columns(row: Sequence[str], keys: list[str]) -> list[str]:
    """Reads "Name" as the given name if there is a surname column, and the other way round."""
    parts = {GIVEN.key, SURNAME.key}
    if NAME.key not in keys or not parts & set(keys):
        return keys
    is_full = normalised(row[keys.index(NAME.key)]) in spellings(FULL_NAME)
    if (missing := parts - set(keys)) and not is_full:
        return [min(missing) if key == NAME.key else key for key in keys]
    return ["" if key in parts and keys.count(key) > 1 else key for key in keys]
