"""Reading a name, and shortening it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tournaments.models import Person
from tournaments.rules.name_parts import joined
from tournaments.rules.names import MAX_NAME, fold, tidy
from tournaments.rules.short_names import (
    Named,
    NameDoubt,
    collision_key,
    distinct_short_names,
    doubt_about,
    reveals_name,
    short_key,
    shortened,
)

PLAIN = {
    "Ada L.": [
        "Ada Lovelace",
        "Lovelace, Ada",
        "Lovelace,Ada King",
        "LOVELACE Ada",
        "Ada LOVELACE",
        "Ada lovelace",
        "Ada Lovelace (Year 5)",
        "Ada Lovelace(Year 5",
        "[5B] Ada Lovelace",
        "Lovelace (née Byron), Ada",
        "LOVELACE Ada (2)",
        "Ada Lovelace, Year 5",
        "Year 5: Ada Lovelace",
        "Ada Lovelace - Y5",
        "Ada Lovelace 5B",
        "Dr Ada Lovelace",
        "WFM Ada Lovelace",
        "Lovelace, Miss Ada",
        "(Ada Lovelace)",
    ],
    "Anna D.": [
        "Anna van Dijk",
        "van Dijk, Anna",
        "VAN DIJK Anna",
        "van DIJK Anna",
        "Van DIJK Anna",
    ],
    "Maria C.": ["Maria de la Cruz", "De LA CRUZ Maria"],
    "Martin K.": ["Martin King Jr.", "Martin King, Jr.", "King, Jr., Martin", "Martin King III"],
    "Pat O.": ["Pat O'Brien", "O'BRIEN Pat"],
    "Flo M.": ["McDONALD Flo"],
    "Jo S.": ["STRAUß Jo", "SMITH-JONES Jo"],
    "Ben O.": ["Ben Okri", "Ben OKRI"],
    "Gabriel G.": ["GARCÍA MÁRQUEZ Gabriel"],
    "ADA L.": ["LOVELACE, ADA"],
    "Иван П.": ["Иван Петров", "ПЕТРОВ Иван"],
    "王*": ["王小明", "王明", "王 小明", "王，小明", "王小明（五年级）"],
    "山田*": ["山田 太郎", "山田\u3000はなこ"],
    "김*": ["김민수", "김 민수"],
}
GUESSED = {
    "ADA LOVELACE": "ADA L.",
    "Ada King Lovelace": "Ada L.",
    "Ada Lovelace, Leeds": "Leeds A.",
    "van Dijk Anna": "Anna D.",
    "Nguyen Van An": "Nguyen A.",
    "AJ Smith": "AJ S.",
    "JRR Tolkien": "JRR T.",
    "LI Wei": "Wei L.",
    "A.Lovelace": "A. L.",
    "M. García López": "M. L.",
    "LOVELACE A.": "A. L.",
    "Rowling J.K.": "J. R.",
    "Mr Smith": "Mr S.",
    "Amy 王": "Amy",
    "小明 王": "王*",
    "민수 김": "김*",
    "欧阳小明": "欧阳*",
    "山田太郎": "山田*",
    "林さくら": "林*",
    "たなかはなこ": "た*",
    "王小明 三年级": "王*",
    "王小明 Wang Xiaoming": "王*",
}


@pytest.mark.parametrize(("name", "short"), [(n, s) for s, names in PLAIN.items() for n in names])
def test_a_short_name_hides_the_surname_or_follows_its_own_custom(name, short):
    assert (shortened(tidy(name)), doubt_about(Named(tidy(name)))) == (short, None)


@pytest.mark.parametrize(("name", "short"), GUESSED.items())
def test_a_guess_is_doubtful(name, short):
    assert (shortened(name), doubt_about(Named(name))) == (short, NameDoubt.SURNAME)


@pytest.mark.parametrize(
    ("name", "short"),
    [("Ada", "Ada"), ("Ada (Year 5)", "Ada"), ("Player 12", "Player 12"), ("王", "王")],
)
def test_a_name_of_one_word_stays(name, short):
    assert (shortened(name), doubt_about(Named(name))) == (short, NameDoubt.WHOLE)


@pytest.mark.parametrize(
    ("name", "surname", "stored", "short"),
    [
        ("van Dijk, Anna Maria (Year 5)", "", ("Anna Maria", "van Dijk"), "Anna D."),
        ("LOVELACE Ada", "", ("Ada", "LOVELACE"), "Ada L."),
        ("Ada Lovelace", "", ("", ""), "Ada L."),
        ("Nguyen Van An", "Nguyen", ("Van An", "Nguyen"), "Van N."),
        ("ADA Lovelace", "Lovelace", ("ADA", "Lovelace"), "ADA L."),
        ("Ana García López", "García López", ("Ana", "García López"), "Ana G."),
        ("Ali Ali", "Ali", ("Ali", "Ali"), "Ali A."),
        ("欧阳修", "欧阳", ("修", "欧阳"), "欧阳*"),
        ("王小明 Wang Xiaoming", "Wang", ("王小明 Xiaoming", "Wang"), "Xiaoming W."),
        ("王小明 Wang", "Wang", ("王小明", "Wang"), "王* W."),
        # A surname is ignored if it is no longer in the name, or is the whole name.
        ("Ada King", "Lovelace", ("", ""), "Ada K."),
        ("王小明", "王小明", ("", ""), "王*"),
    ],
)
def test_the_parts_are_stored_where_they_are_known(name, surname, stored, short):
    person = Person(name=name, surname=surname).keyed()
    assert (person.name, person.given_name, person.surname) == (name, *stored)
    assert shortened(name, surname) == short


def test_the_parts_of_the_longest_name_fit_their_columns():
    person = Person(name="Li," + "A." * 58).keyed()
    assert (len(person.given_name), person.surname) == (MAX_NAME, "Li")


def test_two_columns_are_joined_by_the_custom_of_their_script():
    assert joined("Ada", "Lovelace") == "Ada Lovelace"
    assert joined("小明", "王") == "王小明"
    assert joined("はなこ", "山田") == "山田はなこ"
    assert joined("Amy", "王") == "Amy 王"


@pytest.mark.parametrize(
    ("names", "shorts"),
    [
        ("Ada Lovelace|Ada Lee|Ben Lee", "Ada Lo.|Ada Le.|Ben L."),
        ("LOVELACE Ada|Lee, Ada", "Ada Lo.|Ada Le."),
        ("Zoë Lane|zoe Lister", "Zoë La.|zoe Li."),
        ("Ada Li|Ada Lu", "Ada L.|Ada L. (2)"),
        ("Ada Lovelace|Ada Long|Ada Lee", "Ada L.|Ada L. (2)|Ada Le."),
        # "Ada Lo." would be the whole name of the other.
        ("Ada Lovelace|Ada Lo", "Ada L.|Ada L. (2)"),
        ("Ada Lovelace (Year 5)|Ada Lovelace (Year 6)", "Ada L.|Ada L. (2)"),
        ("Ada|Ada (Year 5)", "Ada|Ada (2)"),
        ("王小明|王小红|王芳", "王*|王* (2)|王* (3)"),
    ],
)
def test_no_two_are_the_same(names, shorts):
    assert distinct_short_names([Named(name) for name in names.split("|")]) == shorts.split("|")


def test_a_namesakes_suffix_is_kept():
    people = [Named("Jo Li"), Named("Jo Li", suffix="2"), Named("Jo Li", suffix="Leeds")]
    assert distinct_short_names([*people, Named("Jo Lu")]) == [
        "Jo L.",
        "Jo L. (2)",
        "Jo L. (Leeds)",
        "Jo L. (3)",
    ]


def test_a_short_name_is_not_reused_for_another_person():
    after_a_leaver = [Named("王小红", short_name="王* (2)"), Named("王芳", short_name="王* (3)")]
    assert distinct_short_names(after_a_leaver) == ["王* (2)", "王* (3)"]
    with_a_newcomer = [Named("Ada Lovelace", short_name="Ada L."), Named("Ada Li")]
    assert distinct_short_names(with_a_newcomer) == ["Ada Lo.", "Ada L. (2)"]


@pytest.mark.parametrize(
    ("team", "name", "told"),
    [
        ("Lovelace/Okri", "Ada Lovelace", True),
        ("The LOVELACES", "Lovelace, Ada", True),
        ("Müller's lot", "Zoe Muller", True),
        ("小明队", "王小明", True),
        ("Ada's Lions", "Ada Li", False),
        ("Year 5 van", "Anna van Dijk (Year 5)", False),
        ("王家", "王小明", False),
    ],
)
def test_a_teams_name_may_reveal_a_members_name(team, name, told):
    assert reveals_name(team, Named(name)) is told


PIECES = ["Ada", "ada", "LI", "Lo", "Long", "van", "Jr", "A.", "王", "小明", "김", "(2)", "5"]
PIECES += [",", " ", " ", " ", "(", ".", "-", "*", "ß", "İ"]
NAMES = st.lists(st.sampled_from(PIECES), max_size=7).map("".join) | st.text(max_size=MAX_NAME)
PEOPLE = st.builds(
    Named, NAMES.map(tidy).filter(fold), NAMES, st.sampled_from(["", "", "2", "x" * 40])
)


@given(st.lists(PEOPLE, max_size=8))
def test_any_names_get_distinct_short_ones_that_then_stay(people):
    shorts = distinct_short_names(people)
    assert len(set(map(short_key, shorts))) == len(people)
    assert all(0 < len(short) <= MAX_NAME for short in shorts)
    assert all(collision_key(person) in fold(person.name) for person in people)
    named = [one._replace(short_name=short) for one, short in zip(people, shorts, strict=True)]
    assert distinct_short_names(named) == shorts
