"""Short names such as "Ada L.", shown in public instead of children's full names."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import chain, count
from typing import NamedTuple

from tournaments.rules.name_parts import PARTICLES, is_cjk, name_words, parts_of, without_notes
from tournaments.rules.names import MAX_NAME, fold, labelled

_ONE_WORD = re.compile(r"[^\s,]+( #?\d{1,5}[A-Za-z]?)?")  # such as "Ada" or "Player 12"
_NUMBERED = re.compile(r" \(\d+\)$")
_LONGEST_GIVEN = MAX_NAME - 60  # which leaves room for an initial, a suffix and a number


class NameDoubt(IntEnum):
    """Why an organiser should check a short name, the most serious first."""

    SURNAME = 1  # the wrong part may have been taken for the surname
    WHOLE = 2  # a name of one word
    NUMBERED = 3  # only a number distinguishes it from another


class Named(NamedTuple):
    """A person's name, and their current short name."""

    name: str
    surname: str = ""
    suffix: str = ""
    short_name: str = ""
    chosen: bool = False


class _Forms(NamedTuple):
    usual: str  # Ada L.
    longer: str = ""  # Ada Lo., unless that would be the whole surname
    whole: str = ""  # a surname of up to two letters in full, which no longer form may equal


def shortened(name: str, surname: str = "", suffix: str = "") -> str:
    """Return the short name to use if nobody else would have the same one.

    >>> shortened("LOVELACE Ada (Year 5)"), shortened("王小明")
    ('Ada L.', '王*')
    """
    return _forms(Named(name, surname, suffix)).usual


def short_key(short_name: str) -> str:
    """Return a key that is equal for short names that readers would confuse."""
    return " ".join(fold(short_name).replace(".", " ").split())


def collision_key(person: Named) -> str:
    """Return a part of the folded name that is shared by all whose short names could collide."""
    usual = _forms(person).usual
    return re.split(r"[\s*.]", fold(usual[0] if is_cjk(usual[0]) else usual))[0]


def distinct_short_names(people: Sequence[Named]) -> list[str]:
    """Return a unique short name for each person. Chosen names and existing numbers are kept."""
    forms = [_forms(person) for person in people]
    preferences = _preferences(people, forms)
    numbers: defaultdict[str, Iterator[int]] = defaultdict(lambda: count(2))
    names, taken = [""] * len(people), set()

    def precedence(at: int) -> tuple[bool, bool]:
        return not people[at].chosen, [people[at].short_name] != preferences[at][:1]

    for at in sorted(range(len(people)), key=precedence):
        stem = _stem(people[at], forms[at])
        numbered = (labelled(stem, str(number)) for number in numbers[stem])
        names[at] = next(n for n in chain(preferences[at], numbered) if short_key(n) not in taken)
        taken.add(short_key(names[at]))
    return names


def doubt_about(person: Named) -> NameDoubt | None:
    if person.chosen:
        return None
    parts = parts_of(person.name, person.surname)
    if parts.doubtful or not parts.surname:
        return NameDoubt.SURNAME if parts.surname else NameDoubt.WHOLE
    return NameDoubt.NUMBERED if _NUMBERED.search(person.short_name) else None


def reveals_name(text: str, person: Named) -> bool:
    """Return whether a text, such as a team name, shows what the person's short name hides."""
    parts = parts_of(person.name, person.surname)
    shown = _plain_words(person.short_name or _forms(person).usual)
    if is_cjk(parts.given) and is_cjk(parts.surname):
        return parts.given in text.replace(" ", "") and fold(parts.given) not in " ".join(shown)
    hidden = set(_plain_words(f"{parts.given} {parts.surname}")) - PARTICLES - set(shown)
    # "The Lovelaces" reveals "Lovelace", but "Lions" does not reveal "Li".
    return any(
        word in (part, f"{part}s") or (len(part) > 4 and part in word)
        for word in _plain_words(text)
        for part in hidden
        if len(part) > 1
    )


def _plain_words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", fold(text))


def _forms(person: Named) -> _Forms:
    given, surname, _known, _doubtful = parts_of(person.name, person.surname)
    if not surname:
        bare = without_notes(person.name)
        whole = bare if not given or _ONE_WORD.fullmatch(bare) else given
        return _Forms(labelled(whole[:_LONGEST_GIVEN], person.suffix))
    if is_cjk(given) and is_cjk(surname):
        return _Forms(labelled(f"{surname[:_LONGEST_GIVEN]}*", person.suffix))
    first, words = _first_name(given), name_words(surname)
    main = next((word for word in words if word.lower() not in PARTICLES), words[-1])
    if is_cjk(main):  # its first character may be all of it
        return _Forms(labelled(first, person.suffix))
    letters = [at for at, letter in enumerate(main) if letter.isalpha()]

    def form(length: int) -> str:
        start = main[letters[0] : letters[:length][-1] + 1]
        return labelled(f"{first} {start.title()}.", person.suffix)

    return _Forms(form(1), form(2)) if len(letters) > 2 else _Forms(form(1), whole=form(2))


def _first_name(given: str) -> str:
    """Beside a surname in another script, a word such as 王小明 may be a whole name by itself."""
    words = given.split()
    first = next((word for word in words if not is_cjk(word)), words[0])
    return f"{first[0]}*" if is_cjk(first) and len(first) > 1 else first[:_LONGEST_GIVEN]


def _preferences(people: Sequence[Named], forms: Sequence[_Forms]) -> list[list[str]]:
    """Return each person's possible short names, best first, before a new number is needed."""
    keys = [short_key(form.usual) for form in forms]
    # Those with a chosen name count too, so that choosing one changes nobody else's.
    sharing = Counter(keys)
    alike = [form for form, key in zip(forms, keys, strict=True) if sharing[key] > 1]
    longer = Counter(short_key(form.longer or form.whole) for form in alike)
    held = {short_key(person.short_name) for person in people if person.short_name}
    preferences = []
    for person, form, key in zip(people, forms, keys, strict=True):
        if sharing[key] == 1:
            options = [form.usual, form.longer]  # someone else may have chosen the usual one
        elif form.longer and longer[short_key(form.longer)] == 1:
            options = [form.longer]
        elif _stem(person, form) == _NUMBERED.sub("", person.short_name):
            options = [person.short_name]
        else:
            options = [] if key in held else [form.usual]  # it may be in print for someone else
        chosen = person.short_name if person.chosen else ""
        preferences.append(list(filter(None, [chosen, *options])))
    return preferences


def _stem(person: Named, forms: _Forms) -> str:
    """Return the name to add a number to, without any number that marks a namesake."""
    return _NUMBERED.sub("", forms.usual) if person.suffix.isdigit() else forms.usual
