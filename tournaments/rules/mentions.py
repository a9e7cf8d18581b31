"""Finds a person's name in free text, however it was typed, and replaces it with a label."""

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
    """Replaces whole `names` in either order and, with `single_words`, each of their words too.

    `also` are other names for the person. `details` are replaced only where they match exactly.
    `other_names` are other people's, and are kept even if they share a word with this person's.
    """

    def __init__(
        self,
        label: str,
        names: Iterable[str],
        *,
        also: Iterable[str] = (),
        details: Iterable[str] = (),
        other_names: Iterable[str] = (),
        single_words: bool = False,
    ) -> None:
        names, also = list(names), list(also)
        self.label = label
        self._theirs = {form for name in names for form in _whole_forms(words_of(name))}
        self._theirs |= set(map(words_of, also))
        kept = {words_of(name) for name in (*other_names, label)} - self._theirs
        if single_words:
            self._theirs |= {form for name in names for form in _partial_forms(name)} - kept
        self._theirs.discard(())
        self._known = self._theirs | kept
        self._first_words = {form[0] for form in self._known if form}
        self._longest = max(map(len, self._known))
        # Scripts without spaces, and names without letters, cannot be split into words.
        unspaced = [name for name in names if _UNSPACED.search(name)]
        exact = {*details, *unspaced, *("".join(name.split()) for name in unspaced)}
        exact |= {name for name in names if not words_of(name) and not name.isascii()}
        exact |= {name for name in also if name.endswith(")")}
        longest_first = sorted(filter(None, exact), key=len, reverse=True)
        self._exact = re.compile("|".join(map(re.escape, longest_first)) or "(?!)", re.IGNORECASE)

    def replace(self, text: str) -> str:
        text = self._exact.sub(lambda _found: self.label, text)
        if self._first_words.isdisjoint(words_of(text)):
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
        """Skip any replacement that changes the record's `meaning`: a name may be a game term."""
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
        """Return the longest known name at the start of these words."""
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


def _partial_forms(name: str) -> set[Words]:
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
