import pytest

from tournaments.rules.duplicates import Likeness, likely_duplicates
from tournaments.rules.names import fold


def likeness(one, other):
    pairs = likely_duplicates({1: fold(one), 2: fold(other), 3: "somebody else"})
    return pairs[0].likeness if pairs else None


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("Zoë Müller", "Zoe Mueller", Likeness.SAME),
        ("Anne-Marie O'Neil", "Anne Marie ONeil", Likeness.SAME),
        ("Ada Lovelace", "Lovelace, Ada", Likeness.SWAPPED),
        ("Ada Lovelace", "Ada Lovelase", Likeness.TYPO),
        ("Ada Lovelace", "Ada Lovleace", Likeness.TYPO),
        ("John Smith", "Jon Smith", Likeness.TYPO),
        ("John Smith", "Smyth John", Likeness.TYPO),
        ("Ada Lovelace", "A. Lovelace", Likeness.INITIALS),
        ("Ada Lovelace", "Lovelace, A.", Likeness.INITIALS),
        ("Ada Lovelace", "Ada L", Likeness.INITIALS),
        ("Ada Lovelace", "Ada K. Lovelace", Likeness.INITIALS),
        ("Ada Lovelace", "Alan Lovelace", None),
        ("Ada Lovelace", "B. Lovelace", None),
        ("Ben Li", "Bea Li", None),
        ("Player 101", "Player 102", None),
        ("Player 1", "Player 12", None),
        ("...", "?", None),
    ],
)
def test_two_names(one, other, expected):
    assert likeness(one, other) == likeness(other, one) == expected


def test_many_namesakes_give_one_pair_each_and_not_every_pair():
    assert len(likely_duplicates(dict.fromkeys(range(500), "wang wei"))) == 499
