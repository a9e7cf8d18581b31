import pytest

from tournaments.rules.mentions import Mentions


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Zoë van Dijk was late", "X was late"),
        ("ZOE VAN DIJK's turn", "X's turn"),
        ("Zoe\u0308 van Dijk", "X"),
        ("van Dijk, Zoe; zoe_dijk; ZoeVanDijk", "X; X; X"),
        ("Zoë was late", "Zoë was late"),
        ("Zoë van Dijkstra", "Zoë van Dijkstra"),
        ("ring ZOE@example.org", "ring X"),
    ],
)
def test_the_whole_name(text, expected):
    assert Mentions("X", ["Zoë van Dijk"], details=["zoe@example.org"]).replace(text) == expected


def test_single_words_are_replaced_except_in_another_persons_name():
    mentions = Mentions("X", ["Zoë van Dijk"], other_names=["Zoe Okri"], single_words=True)
    assert mentions.replace("Zoe beat Zoë Okri in a van. Z. Dijk") == "X beat Zoë Okri in a van. X"


def test_a_script_without_spaces():
    assert Mentions("X", ["山田 太郎"]).replace("山田太郎さんが遅刻") == "Xさんが遅刻"
