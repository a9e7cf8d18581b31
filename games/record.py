"""The text of a game record: tags such as [Game "Battle Sheep"], then the actions as played."""

import re
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple
from unicodedata import normalize

from games.base import Fault
from games.messages import with_values_changed
from games.sentences import game_message
from games.text import quoted, to_text

MAX_BYTES = 64 * 1024

_QUOTE = "[\"“”„‟«»'‘’]"
# Invisible characters that come with text pasted from a web page or a chat.
_HIDDEN = r"\xad\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff"
_SPACE = rf"[\s{_HIDDEN}]*+"
# One character of a tag's value. A value may span lines, but not continue into the next tag.
_CHAR = r"(?:\\.|[^\\\r\n]|[\r\n](?![ \t]*+\[))"
_TAG = re.compile(
    rf"\[{_SPACE}(?P<name>\w[\w-]*+){_SPACE}{_QUOTE}(?P<value>{_CHAR}*?){_QUOTE}{_SPACE}\]"
)
_PIECE = re.compile(rf"{_TAG.pattern}|(?P<comment>\{{[^}}]*+\}})|(?P<play>[^\[{{]+)|(?P<stray>.)")
# More lenient than _TAG, so that names can be removed from an unreadable record.
_NAME_TAG = re.compile(
    rf"\[{_SPACE}player(?P<number>[0-9]{{1,3}})(?!\w|-[\w-]++\s++{_QUOTE})"
    rf"(?:{_SPACE}{_QUOTE}(?:(?!\[{_SPACE}player){_CHAR})*?{_QUOTE}{_SPACE}\]|[^\r\n]*)",
    re.IGNORECASE,
)
_PLAYER = re.compile(r"player[0-9]+")
_TURN_NUMBER = re.compile(r"^[0-9]{1,5}[.…]+")
_ESCAPE = re.compile(rf"\\({_QUOTE}|\\)")
_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x1a\ud800-\udfff]")
_LINE_END = re.compile("\r\n?|[\x85\u2028\u2029]")
_DASH = re.compile("[‐‑‒–—―−]")
_INVISIBLE = re.compile(f"[{_HIDDEN}]")
_SPACED_SEPARATOR = re.compile(" ?([-:]) ?")


class RecordError(ValueError):
    """A record, or part of one, that cannot be read. The message never contains a name."""

    def __init__(self, message: str, line: int | None = None, action: int | None = None) -> None:
        super().__init__(message)
        self.line = line
        self.action = action

    @property
    def fault(self) -> Fault:
        return Fault(str(self), self.action, self.line)


class RuleError(RecordError):
    """An action or a tag that can be read, but breaks a rule of the game."""


class Tag(NamedTuple):
    name: str
    value: str
    line: int | None = None


class Action(NamedTuple):
    text: str
    line: int | None = None


@dataclass(frozen=True)
class Record:
    tags: tuple[Tag, ...]
    actions: tuple[Action, ...]

    @classmethod
    def parse(cls, text: str, verbs: Container[str] | None = None) -> "Record":
        """Parse a record. Each word is an action; with `verbs`, an action starts at each verb."""
        _check_is_text(text)
        tags: list[Tag] = []
        rows: list[list[Action]] = [[]]  # a line end inside a comment starts no new row
        line = 1
        for piece in _PIECE.finditer(_LINE_END.sub("\n", text.lstrip("\ufeff"))):
            if piece["name"]:
                value = _ESCAPE.sub(r"\1", piece["value"]).replace("\n", " ").strip()
                tags.append(Tag(piece["name"], value, line))
            elif piece["play"]:
                first, *others = piece["play"].split("\n")
                rows[-1] += _words(first, line)
                rows += (_words(row, number) for number, row in enumerate(others, line + 1))
            elif piece["stray"] == "{":
                raise RecordError(game_message("open_comment"), line)
            elif piece["stray"]:
                raise RecordError(game_message("bad_tag"), line)
            line += piece[0].count("\n")
        if verbs is not None:
            rows = [_group_by_verb(row, verbs) for row in rows]
        return cls(tuple(tags), tuple(action for row in rows for action in row))

    def tag(self, name: str) -> Tag | None:
        """The tag of this name, in any letter case. Raises `RecordError` if there are two."""
        wanted = name.lower()
        found = [tag for tag in self.tags if tag.name.lower() == wanted]
        if len(found) > 1:
            raise RecordError(game_message("tag_twice", tag=name), found[1].line)
        return found[0] if found else None

    def other_tags(self, *known: str) -> tuple[tuple[str, str], ...]:
        """Return all tags except Game, Result, the players and `known`."""
        own = {"game", "result", *map(str.lower, known)}
        return tuple(
            (name, value)
            for name, value, _line in self.tags
            if name.lower() not in own and not _PLAYER.fullmatch(name.lower())
        )

    @property
    def players(self) -> tuple[str, ...]:
        """The names, from `Player1` on."""
        named = [tag for tag in self.tags if _PLAYER.fullmatch(tag.name.lower())]
        names = []
        for number in range(1, min(len(named), 99) + 1):
            tag = self.tag(f"Player{number}")
            if tag is None:
                message = game_message("missing_player", number=number)
                raise RecordError(message, named[-1].line)
            names.append(tag.value)
        return tuple(names)

    @property
    def text(self) -> str:
        """The record as text, with every tag. Actions that shared a line still do."""
        lines: list[list[str]] = []
        previous = None
        for action in self.actions:
            if action.line is None or action.line != previous:
                lines.append([])
            lines[-1].append(action.text)
            previous = action.line
        return write(((tag.name, tag.value) for tag in self.tags), map(" ".join, lines))


def decode(data: bytes) -> str:
    """The text of an uploaded record. Raises `RecordError`."""
    if len(data) > MAX_BYTES:
        raise _too_long()
    try:
        text = to_text(data)
    except UnicodeError:
        raise _not_text() from None
    _check_is_text(text)
    return text


def write(tags: Iterable[tuple[str, str]], lines: Iterable[str]) -> str:
    head = "".join(_tag_text(name, value) + "\n" for name, value in tags)
    return head + "\n" + "".join(line + "\n" for line in lines)


def player_tags(names: Sequence[str], players: int) -> list[tuple[str, str]]:
    """Return the Player tags. Without `names`, each name is "?"."""
    if names and len(names) != players:
        raise ValueError(f"{len(names)} names for {players} players")
    return [(f"Player{n}", name) for n, name in enumerate(names or ["?"] * players, 1)]


def rename_players(text: str, names: Mapping[int, str]) -> str:
    """Replace names and keep the rest, even in a faulty record. `names[0]` is for `Player1`."""

    def rename(tag: re.Match[str]) -> str:
        number = int(tag["number"])
        return _tag_text(f"Player{number}", names[number - 1]) if number - 1 in names else tag[0]

    return _NAME_TAG.sub(rename, text)


def plain_dashes(text: str) -> str:
    """Normalise dashes, spaces and full-width characters: "a1 – d1 : 8" becomes "a1-d1:8"."""
    if not text.isascii():
        text = _DASH.sub("-", normalize("NFKC", _INVISIBLE.sub("", text)))
    text = " ".join(text.split())
    if " -" in text or "- " in text or " :" in text or ": " in text:
        return _SPACED_SEPARATOR.sub(r"\1", text)
    return text


def without_names(message: str, names: Iterable[str]) -> str:
    """Replace with “…” each quotation that contains part of a name, such as “Ada:”."""
    words = _name_words(names)

    def blank(quotation: re.Match[str]) -> str:
        inside = re.findall(r"[^\W\d_]+", quotation[0].casefold())
        return quotation[0] if words.isdisjoint(inside) else quoted("…")

    return with_values_changed(message, partial(re.sub, "“[^”]*”", blank))


def names_blanked(text: str, names: Iterable[str], keep: Iterable[str] = ()) -> str:
    """Replace each word of these names with "x", except the words in `keep`."""
    words = _name_words(names).difference(keep)
    return re.sub(r"[^\W_]+", lambda word: "x" if word[0].casefold() in words else word[0], text)


def _name_words(names: Iterable[str]) -> set[str]:
    # Messages quote an action after `plain_dashes`, and a tag as it was typed.
    forms = (form.casefold() for name in names for form in (name, plain_dashes(name)))
    return {word for form in forms for word in re.findall(r"[^\W\d_]{2,}", form)}


def _tag_text(name: str, value: str) -> str:
    value = " ".join(_NOT_TEXT.sub("", value).split())
    value = value.replace("\\", "\\\\").replace('"', '\\"')
    # Any quotation mark before a bracket would read as the end of the tag.
    value = re.sub(rf'(?!"){_QUOTE}(?= ?\])', r"\\\g<0>", value)
    return f'[{name} "{value}"]'


def _words(text: str, line: int) -> list[Action]:
    words = []
    for word in plain_dashes(text).replace(",", " ").split():
        if word[0].isdigit():
            word = _TURN_NUMBER.sub("", word)
        if word:
            words.append(Action(word, line))
    return words


def _group_by_verb(words: list[Action], verbs: Container[str]) -> list[Action]:
    phrases: list[list[Action]] = []
    for word in words:
        if not phrases or word.text.lower() in verbs:
            phrases.append([])
        phrases[-1].append(word)
    return [Action(" ".join(w.text for w in phrase), phrase[0].line) for phrase in phrases]


def _check_is_text(text: str) -> None:
    if len(text) > MAX_BYTES or len(text.encode("utf-8", "replace")) > MAX_BYTES:
        raise _too_long()
    if _NOT_TEXT.search(text):
        raise _not_text()


def _too_long() -> RecordError:
    return RecordError(game_message("too_long", size=MAX_BYTES // 1024))


def _not_text() -> RecordError:
    return RecordError(game_message("not_text"))
