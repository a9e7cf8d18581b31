from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tournaments.rules.labels import Label, read_label
from tournaments.rules.matching import Doubt, Known, Matcher, Reading, Wanted, id_of

OLD, YOUNG = date(1970, 4, 23), date(2012, 6, 30)
LEEDS = Known(1, "Owen Pike", born=[OLD], clubs=["Leeds"], countries=["England"])
YORK = Known(2, "Owen Pike (2)", born=[YOUNG], clubs=["York"], countries=["Scotland"])
FIDE = frozenset([id_of("FIDE ID", "400 123")])


def outcomes(known, *lines, **options):
    """Each line's person, or its doubt with the candidates, or "new"."""
    people = [Known(n, one) if isinstance(one, str) else one for n, one in enumerate(known, 1)]
    wanted = [Wanted(one) if isinstance(one, str) else one for one in lines]
    return [
        one.person or ((one.doubt, *one.candidates) if one.doubt else "new")
        for one in Matcher(people).match(wanted, **options)
    ]


@pytest.mark.parametrize(
    ("known", "line"),
    [
        ("Ada Lovelace", "ada  LOVELACE"),
        ("Oelze, Tabea", "Oelze,Tabea"),
        ("Lim Wei Jun", "Lim Weijun"),
        ("Anne-Marie Roy", "Anne Marie Roy"),
        ("周明轩", "周 明轩"),
        ("Ada Lovelace", "Lovelace, Ada"),
        ("Ada Lovelace", "LOVELACE Ada"),
        ("Thackery, Owen J", "Thackery Owen J"),
        ("Thackery, Owen", "Owen Thackery"),
        ("明轩 周", Wanted("周明轩", surname="周")),
        ("Zoë Müller", "Zoe Muller"),
        ("Zoe Muller", "Müller, Zoë"),
        ("Valdez, Marisol", "1 CM Valdez, Marisol"),
        ("Valdez, Marisol", "12. Valdez, Marisol (WFM)"),
        ("Valdez, Marisol", "Marisol Valdez WFM"),
        ("quietrook", "FM quietrook"),
        ("Owen Pike (Leeds)", "Owen Pike"),
        (LEEDS, Wanted("Owen Pike", club="Hull", country="Peru")),
        (LEEDS, "Owen Pike (Leeds)"),
        (LEEDS, "Owen Pike (1970)"),
        (Known(1, "Ada Lovelace", entrant=True), "Lovelace Ada"),
        (Known(1, "Ada Lovelace", spellings=["A. Lovelace"]), "a. lovelace"),
    ],
)
def test_the_known_person(known, line):
    assert outcomes([known], line) == [1]


@pytest.mark.parametrize(
    ("known", "line"),
    [
        ("Đỗ Thanh Thúy", "Đỗ Thanh Thủy"),
        ("Ada Lovelace", "A. Lovelace"),
        ("Ada Lovelace", "Ada Lovelase"),
        ("Ada Lovelace", "Ada"),
        ("Lovelace, Ada", "Ada"),
        ("Ada", "Ada Lovelace"),
        ("Ada Lovelace", "Lovelace Ada"),
        ("Thomas, James", "James, Thomas"),
        ("Li Na", "Lina"),
        ("Owen Pike", "Owen Pike (Hull)"),
        (Known(1, "Ada King", ids=FIDE), Wanted("Augusta Byron", ids=FIDE)),
    ],
)
def test_a_similar_name_is_a_question_that_needs_no_answer(known, line):
    assert outcomes([known], line) == [(Doubt.SIMILAR, 1)]


@pytest.mark.parametrize(
    ("known", "line"),
    [
        ("Ada Lovelace", "Ben Abbott"),
        ("Ben Li", "Bea Li"),
        ("Player 1 1", "Player 12"),
        ("Owen Pike", "Owen Pike (2)"),
        ("Owen Pike (Leeds)", "Owen Pike (York)"),
        (Known(1, "Ada Lovelace", hidden=True), "A. Lovelace"),
        (Known(1, "Anonymous (1)", anonymised=True), "Anonymous"),
    ],
)
def test_a_new_person(known, line):
    assert outcomes([known], line) == ["new"]


@pytest.mark.parametrize(
    ("line", "person"),
    [
        (Wanted("Owen Pike", born=YOUNG, club="Leeds"), 2),
        (Wanted("Owen Pike", ids=FIDE), 2),
        (Wanted("Owen Pike", club="YORK"), 2),
        (Wanted("Owen Pike", country="SCO"), 2),
        (Wanted("Owen Pike", club="Hull"), 1),
        (Wanted("Owen Pike (2)", club="Leeds"), 2),
        ("Owen Pike (York)", 2),
        ("Pike, Owen (2)", 2),
        ("Pike, Owen", 1),
    ],
)
def test_details_and_then_the_label_pick_out_a_namesake(line, person):
    assert outcomes([LEEDS, YORK._replace(ids=FIDE)], line) == [person]


def test_a_name_that_fits_several_equally_needs_an_answer():
    towns = ["Owen Pike (Leeds)", "Owen Pike (York)"]
    assert outcomes(towns, "Owen Pike") == [(Doubt.SEVERAL, 1, 2)]
    assert outcomes(["Đỗ Thúy", "Đỗ Thủy"], "Do Thuy") == [(Doubt.SEVERAL, 1, 2)]
    assert outcomes(towns, "Owen Pike", "Owen Pike (Leeds)") == [2, 1]


def test_the_events_entrant_comes_first_unless_the_details_point_away():
    known = [LEEDS, YORK._replace(entrant=True)]
    assert outcomes(known, "Owen Pike") == [2]
    assert outcomes(known, Wanted("Owen Pike", club="Leeds")) == [(Doubt.SEVERAL, 2, 1)]
    assert outcomes(known, Wanted("Owen Pike", born=OLD)) == [1]


def test_another_date_of_birth_or_id_is_a_question_except_in_a_list_of_people():
    line = Wanted("Owen Pike", born=YOUNG)
    assert outcomes([LEEDS], line) == [(Doubt.OTHER_DETAILS, 1)]
    assert outcomes([LEEDS], line, correcting=True) == [1]
    other_id = Wanted("Owen Pike", ids=frozenset([id_of("FideID", "7")]))
    assert outcomes([LEEDS._replace(ids=FIDE)], other_id) == [(Doubt.OTHER_DETAILS, 1)]
    third = Wanted("Owen Pike", born=date(1999, 1, 1))
    assert outcomes([LEEDS, YORK], third, correcting=True) == [(Doubt.OTHER_DETAILS, 1, 2)]


def test_a_namesake_is_not_picked_just_for_having_no_date_of_birth():
    line, undated = Wanted("Owen Pike", born=YOUNG), Known(2, "Owen Pike (Hull)")
    assert outcomes([LEEDS, undated], line) == [(Doubt.OTHER_DETAILS, 2, 1)]
    assert outcomes([LEEDS, undated._replace(entrant=True)], line) == [2]


def test_two_lines_are_two_people():
    assert outcomes([], "Ada Lovelace", "Lovelace, Ada") == ["new", "new"]
    assert outcomes(["Ada Lovelace"], "Lovelace, Ada", "Ada Lovelace") == ["new", 1]
    assert outcomes(["John Smith"], "Jon Smith", "John Smith") == ["new", 1]
    assert outcomes([], "Đỗ Thúy", "Đỗ Thủy") == ["new", "new"]
    assert outcomes(["Müller Zoe", "Muller Zoe"], "Muller Zoe", "Müller Zoe") == [2, 1]


def test_lines_with_one_name_need_details_to_be_two_people():
    old, young = (Wanted("Owen Pike", born=day) for day in (OLD, YOUNG))
    assert outcomes([], old, young) == ["new", "new"]
    assert outcomes([LEEDS], young, old) == ["new", 1]
    assert outcomes([], "Zoe Müller", "Zoe Muller") == ["new", (Doubt.TWICE,)]
    assert outcomes([LEEDS, YORK], "Owen Pike", "Owen Pike") == [1, (Doubt.TWICE, 2)]
    assert outcomes(["Owen Pike"], old, young) == [(Doubt.NAMESAKES, 1)] * 2
    clubs = [Wanted("Owen Pike", club=club) for club in ("York", "Leeds")]
    assert outcomes([LEEDS], *clubs) == [(Doubt.OTHER_ORIGIN,), 1]


def test_lines_that_were_merged_mean_one_person():
    merged = LEEDS._replace(born=[OLD, YOUNG], spellings=["Owen Pike (2)", "O. Pike"])
    assert outcomes([merged], "O. Pike", "Owen Pike", "Owen Pike (2)") == [1, 1, 1]
    assert outcomes([merged], *(Wanted("Owen Pike", born=day) for day in (OLD, YOUNG))) == [1, 1]


def test_a_name_of_one_word_loses_its_number_only_in_a_numbered_list():
    assert outcomes(["Ding Liren", "Gukesh"], "4 Gukesh", "2 Ding Liren") == [2, 1]
    assert outcomes(["Wonders", "7 Wonders"], "7 Wonders", "3 Musketeers")[0] == 2


def test_a_match_says_when_the_accents_differ():
    [match] = Matcher([Known(1, "Zoë Müller")]).match([Wanted("Zoe Muller")])
    assert match.reading == Reading.ACCENTS


def test_a_bracket_is_a_mark_only_where_it_tells_namesakes_apart():
    names = ["Ada King (Year 5)", "Ben Ox (2)", "Cy Fox (Leeds)", "Cy Fox (York)"]
    assert [one.label for one in Matcher([]).match(list(map(Wanted, names)))] == [
        Label("Ada King (Year 5)"),
        Label("Ben Ox", "2"),
        Label("Cy Fox", "Leeds"),
        Label("Cy Fox", "York"),
    ]


@pytest.mark.parametrize("name", ["50 Cent", "CM Punk", "Player 1", "IM Soo-jin", "7", "(2)"])
def test_a_name_that_only_looks_numbered_or_titled_is_kept(name):
    assert read_label(name) == Label(name)


@pytest.mark.parametrize(
    ("text", "members"),
    [
        ("Ben & Ada", ["Ben", "Ada"]),
        ("Ada and Ben", ["Ada", "Ben"]),
        ("Ada/Ben / Kim Park", ["Ada", "Ben", "Kim Park"]),
        ("Kim Park & Tom Stone", ["Kim Park", "Tom Stone"]),
        ("Salt & Pepper", None),
        ("Kavin Raj A/L Suresh Raj", None),
        ("Kim Park (Bath and West Club)", None),
        ("Ann Lee & Sons Ltd", None),
    ],
)
def test_a_team(text, members):
    known = [Known(1, "Ada"), Known(2, "Ben"), Known(3, "Ann Lee & Sons Ltd")]
    assert Matcher(known).members(text) == (members or [text])


WORDS = st.sampled_from(["Ada", "Zoë", "Zoe", "King,", "KING", "A.", "(2)", "(York)", "周", "1"])
NAMES = st.lists(st.lists(WORDS, min_size=1, max_size=3).map(" ".join), max_size=6)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(NAMES, NAMES)
def test_no_person_is_given_to_two_lines(known, lines):
    people = [one for one in outcomes(known, *lines) if isinstance(one, int)]
    assert len(people) == len(set(people))
