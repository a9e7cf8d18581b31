"""Small games that can be followed by hand."""

from games.birds import Deck

STRIP = "a1 b1 c1 d1 a2 b2 c2 d2"
LEVEL_GAME = "a1 d2\na1-d1:8 d2-a2:8\nd1-b1:4 a2-c2:4\nd1-c1:2 a2-b2:2"
# Three by three hexes and more, round a hole at c3, which makes b3 an inner hex.
RING = "a1 b1 a2 b2, c1 d1 c2 d2, a3 b3 a4 b4, d3 e3 d4 e4, b5 c4 c5 b6"
NAMES = ("Ada", "Ben", "Cy", "Di")


def record(game, actions, players, tags):
    named = {f"Player{n}": name for n, name in enumerate(NAMES[:players], 1)}
    tags = {"Game": game, **named, **tags}
    head = "".join(f'[{name} "{value}"]\n' for name, value in tags.items() if value is not None)
    return f"{head}\n{actions}\n"


def sheep_record(actions=LEVEL_GAME, players=2, **tags):
    return record("Battle Sheep", actions, players, {"Board": STRIP, **tags})


def birds_record(actions, players=2, **tags):
    return record("Angry Birds", actions, players, {"Deck": "practice", **tags})


def deck_of(ids):
    """Make a deck from ids that describe the cards: "pw7a" is a wood pig with every value 7."""
    kinds = {"b": "bird", "p": "pig"}
    materials = {"w": "wood", "s": "stone", "i": "ice"}
    rows = [[i, i, kinds[i[0]], materials[i[1]], *[i[2]] * 5] for i in ids]
    headings = "id name kind material power distance precision rarity height"
    return Deck.from_rows([headings.split(), *rows])
