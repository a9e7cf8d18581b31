"""Splits a typed name into the given name and the surname."""

import re
from functools import lru_cache
from typing import NamedTuple

from tournaments.rules.names import MAX_NAME, fold, tidy

_HAN = "\u3005-\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_HANGUL = "\u1100-\u11ff\u3131-\u318e\uac00-\ud7a3"
_KANA = "\u3041-\u309f\u30a1-\u30fa\u30fc-\u30ff\uff66-\uff9f"
_CJK = _HAN + _HANGUL + _KANA
_CJK_RUN = re.compile(f"[{_CJK}]+")
_HAN_RUN = re.compile(f"[{_HAN}]*")
_HANGUL_RUN = re.compile(f"[{_HANGUL}]+")
_WORD = re.compile(rf"[{_CJK}]+|[^\s,，、;:/\\&+@_|·・･.{_CJK}]+\.?")
_COMMA = re.compile("[,，、;]")
_EDGES = "\"'“”„‘’«»*-–—!?)]}）】"
_NUMBER = re.compile(r"#?\d+[^\W\d]{0,2}\.?")
_BRACKET = re.compile(r"[(\[{（［【][^(\[{（［【]*?(?:[)\]}）］】]|$)")
_SCHOOL_YEAR = re.compile(
    r"(?i)(?:^|[\s,–-]{1,9}|(?<=[(\[]))(?:year|yr|y|class|grade|form|age|u)\.? ?\d{1,2}[a-z]?\b:?"
)
# Lower-case letters allowed in a surname written in capitals: McDONALD, d'ARC, al-FARABI.
_PREFIX = re.compile(r"Ma?c|[A-Za-z]{1,3}['’-]|D[aeiu]|L[ae]")


def _set_of(words: str) -> frozenset[str]:
    return frozenset(words.split())


PARTICLES = _set_of(
    "af al ap av ben bin bint binti da dal das de degli dei del della den der des di do dos du el "
    "ibn la las le lo los op st t te ten ter van vom von y zu zur"
)
TITLES = _set_of("dr prof mr mrs ms miss mx master sir dame rev gm im fm cm wgm wim wfm wcm")
SUFFIXES = _set_of("jr jnr junior sr snr senior ii iii iv filho neto phd mbe obe cbe esq")
_HONOURS = TITLES | SUFFIXES
# Any other two capitals, as in "AJ Smith", are initials.
TWO_LETTER_SURNAMES = _set_of(
    "an ao au bo do du fu ge gu ha he ho hu im ip jo ju ko ku le li lo lu ly ma mo na ng ni no "
    "oh ou qi qu ri ro so su ta to vo vu wu xi xu ye yi yu"
)
# Often written first without a comma or capitals to say so, as in "Wang Wei".
SURNAMES_OFTEN_FIRST = _set_of(
    "chan chen cheung cho choi guo hu huang kang kim lau lee li lin liu luo nguyen park pham sato "
    "suzuki takahashi tan tanaka tran wang wong wu xu yang zhang zhao zheng zhou zhu"
)
COMMON_HAN_SURNAMES = frozenset(
    "王李张張刘劉陈陳杨楊黄黃赵趙吴吳周徐孙孫马馬朱胡郭何林罗羅郑鄭梁谢謝宋唐许許韩韓冯馮邓鄧曹彭曾蔡"
)


class Parts(NamedTuple):
    given: str
    surname: str  # empty for a name of one word
    known: bool = False  # given separately or marked, rather than guessed
    doubtful: bool = False


def is_cjk(text: str) -> bool:
    """Whether it is written wholly in Chinese, Japanese or Korean script."""
    return bool(_CJK_RUN.fullmatch(text.replace(" ", "")))


def without_notes(name: str) -> str:
    """A bracket or a school year is not part of a name: "Ada King (Year 5)" is "Ada King"."""
    bare, found = _BRACKET.subn(" ", name)
    while found:
        bare, found = _BRACKET.subn(" ", bare)
    if not any(map(str.isalnum, bare)):
        bare = re.sub(r"[()\[\]{}（）［］【】]", " ", name)
    return without_school_year(bare) or name


def without_school_year(name: str) -> str:
    return " ".join(_SCHOOL_YEAR.sub(" ", name).split())


def known_parts(name: str, surname: str = "") -> tuple[str, str]:
    """The given name and the surname as they are stored: empty where they would be a guess."""
    parts = parts_of(name, surname)
    return (parts.given[:MAX_NAME], parts.surname[:MAX_NAME]) if parts.known else ("", "")


def marked_surname(name: str) -> str:
    """The surname, if a comma or capitals mark it."""
    return known_parts(name)[1]


def holds_surname(name: str, surname: str) -> bool:
    """Return whether the surname is part of the name, but not all of it."""
    return _by_surname(name_words(without_notes(name)), surname) is not None


def joined(given: str, surname: str) -> str:
    """The whole name, from two columns."""
    if given and is_cjk(surname) and is_cjk(without_notes(given)):
        return surname + given
    return tidy(f"{given} {surname}")


def name_words(text: str) -> list[str]:
    """Return the words, without numbers or punctuation other than the dot of an initial."""
    words = (word.strip(_EDGES) for word in _WORD.findall(text))
    return [
        word.rstrip(".") if len(word) > 3 else word
        for word in words
        if any(map(str.isalpha, word)) and not _NUMBER.fullmatch(word)
    ]


@lru_cache(maxsize=256)  # an import asks several times about each name
def parts_of(name: str, surname: str = "") -> Parts:
    """Split a name. A known `surname` is used if it is part of the name, but not all of it.

    >>> parts_of("van Dijk, Anna (Year 5)")
    Parts(given='Anna', surname='van Dijk', known=True, doubtful=False)
    """
    bare = without_notes(name)
    words = _without_titles(name_words(bare))
    parts = _in_cjk(bare) or _by_comma(bare, words) or _by_capitals(words) or _by_order(words)
    if not surname or (parts.known and parts.surname == surname):
        return parts
    return _by_surname(words, surname) or parts


def _key(word: str) -> str:
    return (word.lower() if word.isascii() else fold(word)).rstrip(".")


def _without_titles(words: list[str]) -> list[str]:
    """Two words always stay, so that "Mr Smith" does not become a name of one word."""
    while len(words) > 2 and _key(words[0]) in TITLES:
        words = words[1:]
    while len(words) > 2 and _key(words[-1]) in SUFFIXES:
        words = words[:-1]
    return words


def _by_surname(words: list[str], typed: str) -> Parts | None:
    surname = name_words(without_notes(typed))
    whole, part = "".join(words), "".join(surname)
    if is_cjk(whole) and part:
        given = whole.removeprefix(part) if whole.startswith(part) else whole.removesuffix(part)
        return Parts(given, part, known=True) if given and given != whole else None
    keys, theirs = list(map(_key, words)), set(map(_key, surname))
    if not theirs or not theirs - SUFFIXES <= set(keys) or theirs.isdisjoint(keys):
        return None
    rest = [word for word, key in zip(words, keys, strict=True) if key not in theirs]
    if not rest and len(words) <= len(surname):
        return None
    return Parts(" ".join(rest or words[:1]), " ".join(surname), known=True)


def _in_cjk(name: str) -> Parts | None:
    """The surname comes first. If its length is uncertain, assume that it is short."""
    runs = _CJK_RUN.findall(name)
    whole = "".join(runs)
    if len(whole) < 2:
        return None
    first, mixed = runs[0], len(runs) != len(name_words(name))
    korean = bool(_HANGUL_RUN.fullmatch(first))
    han = len(_HAN_RUN.findall(first)[0])
    chinese = first[0] in COMMON_HAN_SURNAMES
    if len(runs) == 1 or (len(first) > 2 and (korean or chinese)):
        length = min(han, 2) if han and len(first) > 3 else 1
        plain = len(whole) <= 3 and bool(korean or han) and not mixed
        return Parts(whole[length:], whole[:length], doubtful=not plain)
    if _COMMA.search(name):
        return Parts(whole[len(first) :], first, known=True, doubtful=mixed)
    if len(runs) == 2 and len(first) > len(runs[1]) == 1:
        if korean or (runs[1] in COMMON_HAN_SURNAMES and not chinese):  # in the Western order
            return Parts(first, runs[1], doubtful=True)
        return Parts(runs[1], first, doubtful=True)
    plain = len(first) == 1 or (bool(han) and not chinese)
    return Parts(whole[len(first) :], first, doubtful=mixed or not plain)


def _by_comma(name: str, words: list[str]) -> Parts | None:
    if not _COMMA.search(name):
        return None
    pieces = [[w for w in name_words(piece) if w in words] for piece in _COMMA.split(name)]
    surname, *rest = [piece for piece in pieces if piece] or [[]]
    rest.sort(key=lambda piece: _key(piece[0]) in SUFFIXES)  # King, Jr., Martin
    if not rest:
        return None
    given = rest[0][1:] if len(rest[0]) > 1 and _key(rest[0][0]) in TITLES else rest[0]
    # "Ada King, Leeds" has the same shape as "García López, Ana".
    doubtful = sum(_key(word) not in PARTICLES for word in surname) > 1
    return Parts(" ".join(given), " ".join(surname), known=True, doubtful=doubtful)


def _by_capitals(words: list[str]) -> Parts | None:
    marked = [at for at, word in enumerate(words) if _in_capitals(word)]
    if not marked:
        return None
    start, end = marked[0], marked[-1] + 1
    # The "Van" of "Van DIJK Anna" is a particle, and that of "Van MORRISON" is not.
    while start and _key(words[start - 1]) in PARTICLES and (start > 1 or end < len(words)):
        start -= 1
    given = words[:start] + words[end:]
    if all(word.isupper() for word in given) and not (given and all(map(_is_initial, given))):
        return None  # the whole name is in capitals, so they mark no surname
    doubtful = all(len(words[at]) == 2 for at in marked) or all(map(_is_initial, given))
    return Parts(" ".join(given), " ".join(words[start:end]), known=True, doubtful=doubtful)


def _is_initial(word: str) -> bool:
    return len(word.rstrip(".")) == 1


def _in_capitals(word: str) -> bool:
    prefix = None if word.isupper() else _PREFIX.match(word)
    word = (word[prefix.end() :] if prefix else word).replace("ß", "SS")
    key = _key(word)
    if not word.isupper() or word.endswith(".") or (len(key) > 2 and key in _HONOURS):
        return False
    if len(key) <= 3 and key.isascii() and not prefix:  # JRR has no vowel, so it is initials
        return key in TWO_LETTER_SURNAMES if len(key) < 3 else not set(key).isdisjoint("aeiouy")
    return len(key) > 1


def _by_order(words: list[str]) -> Parts:
    """The surname is last, except in names such as "van Dijk Anna" and "Rowling J.K."."""
    if len(words) < 2:
        return Parts("".join(words), "")
    keys = list(map(_key, words))
    core = next((at for at, key in enumerate(keys) if key not in PARTICLES), len(words))
    particle_first = 0 < core < len(words) - 1 and words[0].islower() and not words[-1].islower()
    initials_last = len(words) > 2 and all(map(_is_initial, words[1:]))
    if particle_first or initials_last:
        end = core + 1 if particle_first else 1
        return Parts(" ".join(words[end:]), " ".join(words[:end]), doubtful=True)
    start = len(words) - 1
    while start > 1 and words[start - 1].islower() and keys[start - 1] in PARTICLES:
        start -= 1
    surname_first = keys[0] in SURNAMES_OFTEN_FIRST
    doubtful = (
        start > 1
        or surname_first
        or any(
            _is_initial(words[at]) or words[at].isupper() or keys[at] in _HONOURS for at in (0, -1)
        )
    )
    return Parts(" ".join(words[:start]), " ".join(words[start:]), doubtful=doubtful)
