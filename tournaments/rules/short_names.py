"""Short names such as "Ada L.", which stand in public for children's whole names."""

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


class Doubt(IntEnum):
    """Why an organiser should look at a short name. The gravest is first."""

    SURNAME = 1  # which part is the surname may have been mistaken
    WHOLE = 2  # a name of one word
    NUMBERED = 3  # only a number tells it from another


class Named(NamedTuple):
    """A person, and the short name that they have so far."""

    name: str
    surname: str = ""
    suffix: str = ""
    short_name: str = ""
    chosen: bool = False


class _Forms(NamedTuple):
    usual: str  # Ada L.
    longer: str = ""  # Ada Lo., unless that would be the whole surname
    whole: str = ""  # what must not be anybody's longer form


def shortened(name: str, surname: str = "", suffix: str = "") -> str:
    """The short name of someone who shares it with nobody.

    >>> shortened("LOVELACE Ada (Year 5)"), shortened("王小明")
    ('Ada L.', '王*')
    """
    return _forms(Named(name, surname, suffix)).usual


def short_key(short_name: str) -> str:
    """Two short names with one key read as the same."""
    return " ".join(fold(short_name).replace(".", " ").split())


def opening(person: Named) -> str:
    """A piece of the folded name. People whose short names could be the same share it."""
    usual = _forms(person).usual
    return re.split(r"[\s*.]", fold(usual[0] if is_cjk(usual[0]) else usual))[0]


def distinct_short_names(people: Sequence[Named]) -> list[str]:
    """A short name for each, no two the same. Chosen ones stay, and nobody's number shifts."""
    forms = [_forms(person) for person in people]
    wishes = _wishes(people, forms)
    numbers: defaultdict[str, Iterator[int]] = defaultdict(lambda: count(2))
    names, taken = [""] * len(people), set()

    def precedence(at: int) -> tuple[bool, bool]:
        return not people[at].chosen, [people[at].short_name] != wishes[at][:1]

    for at in sorted(range(len(people)), key=precedence):
        stem = _stem(people[at], forms[at])
        numbered = (labelled(stem, str(number)) for number in numbers[stem])
        names[at] = next(n for n in chain(wishes[at], numbered) if short_key(n) not in taken)
        taken.add(short_key(names[at]))
    return names


def doubt_about(person: Named) -> Doubt | None:
    if person.chosen:
        return None
    parts = parts_of(person.name, person.surname)
    if parts.doubtful or not parts.surname:
        return Doubt.SURNAME if parts.surname else Doubt.WHOLE
    return Doubt.NUMBERED if _NUMBERED.search(person.short_name) else None


def gives_away(text: str, person: Named) -> bool:
    """Whether a text, such as a team's name, holds what this person's short name hides."""
    parts = parts_of(person.name, person.surname)
    shown = _plain_words(person.short_name or _forms(person).usual)
    if is_cjk(parts.given) and is_cjk(parts.surname):
        return parts.given in text.replace(" ", "") and fold(parts.given) not in " ".join(shown)
    hidden = set(_plain_words(f"{parts.given} {parts.surname}")) - PARTICLES - set(shown)
    # "The Lovelaces" tells as much as "Lovelace", but "Lions" does not tell "Li".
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


def _wishes(people: Sequence[Named], forms: Sequence[_Forms]) -> list[list[str]]:
    """What each would be called, in order of preference, short of a new number."""
    keys = [short_key(form.usual) for form in forms]
    # Those with a chosen name count too, so that choosing one changes nobody else's.
    sharing = Counter(keys)
    alike = [form for form, key in zip(forms, keys, strict=True) if sharing[key] > 1]
    longer = Counter(short_key(form.longer or form.whole) for form in alike)
    held = {short_key(person.short_name) for person in people if person.short_name}
    wishes = []
    for person, form, key in zip(people, forms, keys, strict=True):
        if sharing[key] == 1:
            wish = [form.usual, form.longer]  # the usual one may be another's by choice
        elif form.longer and longer[short_key(form.longer)] == 1:
            wish = [form.longer]
        elif _stem(person, form) == _NUMBERED.sub("", person.short_name):
            wish = [person.short_name]
        else:
            wish = [] if key in held else [form.usual]  # a printed slip must not mean another
        wishes.append(list(filter(None, [person.short_name if person.chosen else "", *wish])))
    return wishes


def _stem(person: Named, forms: _Forms) -> str:
    """What a number is added to. It replaces a namesake's own."""
    return _NUMBERED.sub("", forms.usual) if person.suffix.isdigit() else forms.usual
