import pytest

from games import registry
from games.base import Setup, Verdict
from games.record import RecordError
from games.sheep import Pasture, hex_name, parse_hex
from tests.games.samples import RING, STRIP, sheep_record


@pytest.mark.parametrize("tile", ["a1 b1 a2 b2", "b1 a2 b2 a3", "b1 c1 a2 b2"])
def test_a_tile_has_three_orientations(tile):
    assert len(Pasture().lay(tile).tiles) == 1
    assert len(Pasture().placements()) == 3


@pytest.mark.parametrize(
    ("tags", "words"),
    [
        ({"Board": "a1 b1 c1 d1"}, "do not divide"),
        ({"Board": "a1 b1 a2 b2 c1"}, "do not divide"),
        ({"Board": "a1 b1 a2 b2 a1"}, "lists a1 twice"),
        ({"Board": "a1 b1 a2 b2 e1 f1 e2 f2"}, "one piece"),
        ({"Tiles": "a1 b1 c1 d1, a2 b2 c2 d2"}, "Tile 1 (a1 b1 c1 d1) is not a diamond"),
        ({"Tiles": "a1 b1 a2 b2, b1 c1 b2 c2"}, "Tile 2 (b1 c1 b2 c2) overlaps"),
        ({"Tiles": "a1 b1 a2 b2, e1 f1 e2 f2, c1 d1 c2 d2"}, "does not touch"),
        ({"Tiles": RING}, "different pastures"),
    ],
)
def test_an_illegal_pasture_is_reported_at_its_tag(tags, words):
    replay = registry.verify(sheep_record(**tags))
    assert (replay.verdict, replay.fault.action) == (Verdict.ILLEGAL, None)
    assert replay.fault.line == (4 if "Board" in tags else 5)
    assert words in replay.fault.message


def test_sixty_four_hexes_is_the_limit():
    square = " ".join(hex_name((q, r)) for q in range(8) for r in range(8))
    full = Pasture.parse(square)
    assert (len(full.tiles), full.placements()) == (16, [])
    with pytest.raises(RecordError, match="at most 64"):
        Pasture.parse(square + " i1")
    with pytest.raises(RecordError, match="at most 64"):
        full.lay("i1 j1 i2 j2")
    with pytest.raises(RecordError, match="do not divide"):
        Pasture.parse(square.replace("h7", "h9"))


def test_the_edge_of_a_hole_is_not_the_outer_edge():
    ring = Pasture.parse(RING)
    assert ring.has_holes
    assert parse_hex("b3") not in ring.outer_edge
    assert parse_hex("d2") in ring.outer_edge  # by the hole, and by the outside too
    assert not Pasture.parse(STRIP).has_holes


def test_placements_are_exactly_the_tiles_that_can_be_laid():
    pasture = Pasture.parse("e5 f5 e6 f6")
    shapes = [Pasture.parse(t).hexes for t in ("a1 b1 a2 b2", "b1 a2 b2 a3", "b1 c1 a2 b2")]
    accepted = []
    for tile in (
        tuple((q + dq, r + dr) for q, r in shape)
        for shape in shapes
        for dq in range(10)
        for dr in range(10)
    ):
        try:
            pasture.lay(tile)
        except RecordError:
            continue
        accepted.append(tile)
    assert pasture.placements() == sorted(accepted) != []


def test_a_tile_laid_off_the_corner_shifts_the_pasture():
    pasture = Pasture().lay("a1 b1 a2 b2").lay([(-2, 0), (-1, 0), (-2, 1), (-1, 1)])
    assert pasture.text == "c1 d1 c2 d2, a1 b1 a2 b2"


def test_random_pastures_follow_their_seed_size_and_holes():
    with_holes = 0
    for seed in range(16):
        pasture = Pasture.random(seed, seed + 1, holes=False)
        assert (len(pasture.hexes), pasture.has_holes) == (4 * seed + 4, False)
        assert Pasture.parse(pasture.text).tiles == pasture.tiles
        assert Pasture.from_hexes(pasture.hexes) == pasture
        with_holes += Pasture.random(seed, 12).has_holes
    assert with_holes
    assert Pasture.random("x").text == Pasture.random("x").text != Pasture.random("y").text


@pytest.mark.parametrize(
    ("options", "kit", "board", "words"),
    [
        ({}, "", STRIP, None),
        ({}, "c5 d5 e5 f5 c6 d6 e6 f6", STRIP, None),
        ({}, "b1 a2 b2 a3 b3 a4 b4 a5", STRIP, None),
        ({}, "a1 b1 a2 b2 a3 b3 a4 b4", STRIP, "another pasture"),  # its mirror image
        ({}, RING, STRIP, "another pasture"),
        ({}, "???", STRIP, "cannot be read"),
        ({"tiles": 2}, "", STRIP, None),
        ({"tiles": 8}, "", STRIP, "has 2 tiles, but this event plays with 8"),
        ({"holes": False}, "", RING, "has a hole"),
    ],
)
def test_differences_from_the_events_pasture_are_listed(options, kit, board, words):
    replay = registry.get("battle-sheep").replay(
        sheep_record("", Board=board), Setup(2, options, kit)
    )
    assert [words in departure for departure in replay.departures] == ([True] if words else [])
