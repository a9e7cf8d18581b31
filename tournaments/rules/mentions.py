"""Finding a person in free text, however their name was typed, and putting a label there."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache

from tournaments.rules.names import fold

_WORD = re.compile(r"(?:[^\W_]|[\u0300-\u036f])+")
_BETWEEN = re.compile(r"[\s,.'’_‐‑–-]{0,4}")  # what may stand between the words of one name
_UNSPACED = re.compile(r"[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")
# A record's comments, then its tags, then its lines of play.
_PIECE = re.compile(r"(?P<comment>\{[^}]*\}?)|\[[^\r\n{]*?[\"”»'’]\s*\]|\[?[^\[{\r\n]+")
_folded = lru_cache(maxsize=4096)(fold)

Words = tuple[str, ...]


def words_of(text: str) -> Words:
    return tuple(map(_folded, _WORD.findall(text)))


class Mentions:
    """Replaces whole `names` in either order, and with `loosely` each of their words as well.

    `also` are other things that the person is called, and `details` are replaced just as they
    stand. `spared` are other people's names, which may share a word with this one's.
    """

    def __init__(
        self,
        label: str,
        names: Iterable[str],
        *,
        also: Iterable[str] = (),
        details: Iterable[str] = (),
        spared: Iterable[str] = (),
        loosely: bool = False,
    ) -> None:
        names, also = list(names), list(also)
        self.label = label
        self._theirs = {form for name in names for form in _whole_forms(words_of(name))}
        self._theirs |= set(map(words_of, also))
        kept = {words_of(name) for name in (*spared, label)} - self._theirs
        if loosely:
            self._theirs |= {form for name in names for form in _loose_forms(name)} - kept
        self._theirs.discard(())
        self._known = self._theirs | kept
        self._openers = {form[0] for form in self._known if form}
        self._longest = max(map(len, self._known))
        # Scripts without spaces, and names without letters, have no words to go by.
        unspaced = [name for name in names if _UNSPACED.search(name)]
        exact = {*details, *unspaced, *("".join(name.split()) for name in unspaced)}
        exact |= {name for name in names if not words_of(name) and not name.isascii()}
        exact |= {name for name in also if name.endswith(")")}
        longest_first = sorted(filter(None, exact), key=len, reverse=True)
        self._exact = re.compile("|".join(map(re.escape, longest_first)) or "(?!)", re.IGNORECASE)

    def replace(self, text: str) -> str:
        text = self._exact.sub(lambda _found: self.label, text)
        if self._openers.isdisjoint(words_of(text)):
            return text
        found = list(_WORD.finditer(text))
        pieces, done, at = [], 0, 0
        while at < len(found):
            form = self._form_at(text, found[at : at + self._longest])
            if form in self._theirs:
                pieces += [text[done : found[at].start()], self.label]
                done = found[at + len(form) - 1].end()
            at += len(form) or 1
        return "".join(pieces) + text[done:]

    def replace_in_record(self, record: str, meaning: Callable[[str], object]) -> str:
        """A name may also be a word of the game. No change may alter the record's `meaning`."""
        if self.replace(record) == record:
            return record
        meant = meaning(record)
        for piece in reversed(list(_PIECE.finditer(record))):
            if (new := self.replace(piece[0])) != piece[0]:
                changed = record[: piece.start()] + new + record[piece.end() :]
                if piece["comment"] or meaning(changed) == meant:
                    record = changed
        return record

    def _form_at(self, text: str, found: list[re.Match[str]]) -> Words:
        """The longest known name that opens these words."""
        best: Words = ()
        words: Words = ()
        for index, word in enumerate(found):
            if index and not _BETWEEN.fullmatch(text, found[index - 1].end(), word.start()):
                break
            words += (_folded(word[0]),)
            if words in self._known:
                best = words
        return best


def _whole_forms(words: Words) -> set[Words]:
    forms = {words[at:] + words[:at] for at in range(len(words))} | {("".join(words),)}
    if len(words) > 2:
        forms |= {(words[0], words[-1]), (words[-1], words[0])}
    return forms


def _loose_forms(name: str) -> set[Words]:
    words = words_of(name)
    # The "van" of Anna van Dijk is no name by itself.
    forms: set[Words] = {
        (fold(word),)
        for word in _WORD.findall(name)
        if len(word) > 1 and not word.isdigit() and (name.islower() or not _is_particle(word))
    }
    if len(words) > 1 and words[0] and words[-1]:
        forms |= {(words[0][0], words[-1]), (words[0], words[-1][0])}
    return forms


def _is_particle(word: str) -> bool:
    return word.islower() and len(word) <= 3
