from collections import Counter
from zlib import crc32

import pytest

from games import registry
from games.birds import Card, Deck, DeckError
from tests.games.samples import birds_record

HEAD = "id,name,kind,material,power,distance,precision,rarity,height\n"
ROWS = "".join(f"C{n},Zoë {n},bird,ice,1,2,3,4,{n}\n" for n in range(4))
CLEAN = HEAD + ROWS


def test_the_practice_deck_is_balanced():
    deck = Deck.practice()
    assert Counter(card.kind for card in deck) == {"bird": 24, "pig": 12}
    assert Counter(card.material for card in deck) == {"wood": 12, "stone": 12, "ice": 12}


def test_the_practice_deck_never_changes_because_old_records_name_it():
    assert crc32(Deck.practice().text.encode()) == 0x6E71BF1A


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "\n" + CLEAN.replace(",", " , ").replace("\n", "\r,,,\r"),
        HEAD.upper().replace("HEIGHT", "Shooting height") + ROWS.replace("bird,ice", "Bird,ICE"),
        "".join(",".join(["x", *line.split(",")[::-1]]) + "\n" for line in CLEAN.splitlines()),
    ],
    ids=range(7),
)
def test_a_deck_reads_the_same_however_it_was_saved(text):
    assert Deck.parse(text).text == CLEAN


def test_numeric_and_empty_spreadsheet_cells_are_read():
    rows = [[float(n), "A, B", "pig", "wood", 1.0, 2, "3", "4.0", 0, None] for n in range(4)]
    deck = Deck.from_rows([HEAD.strip().split(","), [None], *rows])
    assert deck.get("3") == Card("3", "A, B", "pig", "wood", 1, 2, 3, 4, 0)
    assert Deck.parse(deck.text) == deck


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (HEAD.replace(",rarity", "") + ROWS, 1, "missing: rarity"),
        (HEAD.replace("\n", ",Power\n") + ROWS, 1, "Two columns are headed power"),
        (CLEAN + "\nc1,x,pig,ice,1,1,1,1,1", 7, "already used on line 3"),
        (CLEAN + "a b,x,pig,ice,1,1,1,1,1", 6, "“a b” cannot be an id"),
        (CLEAN + "Time,x,pig,ice,1,1,1,1,1", 6, "cannot be an id"),
        (CLEAN + "D,,pig,ice,1,1,1,1,1", 6, "needs a name"),
        (CLEAN + "D,x,cow,ice,1,1,1,1,1", 6, "kind is “cow”"),
        (CLEAN + "D,x,pig,glass,1,1,1,1,1", 6, "material is “glass”"),
        (CLEAN + "D,x,pig,ice,1,1.5,1,1,1", 6, "distance is “1.5”"),
        (CLEAN + "D,x,pig,ice,1,1.000,1,1,1", 6, "distance is “1.000”"),
        (CLEAN + "D,x,pig,ice,1,1,1,1", 6, "height is “”"),
        (CLEAN + "D,x,y,pig,ice,1,1,1,1,1", 6, "more cells than headings"),
        (HEAD + "".join(f"C{n},x,pig,ice,1,1,1,1,1\n" for n in range(201)), 202, "at most 200"),
        (HEAD, None, "at least 4"),
        (" " * 131073, None, "128 KiB"),
    ],
    ids=range(15),
)
def test_a_faulty_deck_is_refused_with_line_and_cause(text, line, words):
    with pytest.raises(DeckError, match=words) as caught:
        Deck.parse(text)
    assert caught.value.line == line


def test_a_faulty_deck_makes_a_record_unreadable():
    replay = registry.verify(birds_record("time"), kit=CLEAN + "D")
    assert replay.verdict == "unreadable"
    assert "Line 6" in replay.fault.message


def test_spreadsheet_number_formats_and_full_width_text_are_read():
    name = "Crow \U0001f426\u200d\u2b1b"
    first = f"Ｂ０１,{name},ｂｉｒｄ,wood,1.9E+01,１２,3,4,5"
    headings, _first, *rest = Deck.practice().text.splitlines()
    deck = Deck.parse("\n".join(["Our cards", "", headings, first, *rest]))
    assert deck.cards[0] == ("B01", name, "bird", "wood", 19, 12, 3, 4, 5)
