"""Any record gets a verdict, and any deck is either read or refused with a clear error."""

from contextlib import suppress
from random import Random

import pytest

from games import registry
from games.base import Verdict
from games.birds import Deck, DeckError, self_play
from games.record import MAX_BYTES, rename_players
from tests.games.samples import RING, birds_record, sheep_record

SPLINTERS = [
    *'[]{}"\\-:,. \n\r\t0123456789aAzİ²٣–“\x00\ufeff',
    *["pass ", "resign ", "time ", "finale\n", "resign 2\n", "pig P01 9\n", "9" * 5000],
    *['[Player3 "x"]', '[Result "1-1"]', '[Deal3 "B01"]', '[Options "turnover"]', '[Tiles ""]'],
]


def mutated(text, chance):
    for _ in range(chance.randint(1, 3)):
        at, other = chance.randrange(len(text)), chance.randrange(len(text))
        piece = chance.choice([chance.choice(SPLINTERS), text[other : other + 20], ""])
        text = text[:at] + piece + text[at + chance.choice([0, 0, 1, 8]) :] or " "
    return text


def check(replay):
    finished = replay.verdict in (Verdict.VERIFIED, Verdict.MISMATCH)
    assert (replay.tally is not None) == (replay.places is not None) == finished
    assert (replay.fault is None) == (replay.verdict in (Verdict.VERIFIED, Verdict.UNFINISHED))
    if replay.fault:
        assert replay.fault.message.isprintable() and len(replay.fault.message) < 400


def test_damaged_records_get_a_verdict_and_never_raise():
    chance = Random(1)
    originals = [
        sheep_record(Result="4-4"),
        sheep_record("a1 e4 b6 a1-d1:8 resign time", 3, Board=None, Tiles=RING),
        self_play(players=3, seed=1).record(),
        birds_record("duel power B03 P11 B07\nbuild B03 P11 B07\nresign 2\ntime", 3),
    ]
    verdicts = set()
    for _ in range(2000):
        replay = registry.verify(mutated(chance.choice(originals), chance))
        check(replay)
        verdicts.add(replay.verdict)
    assert verdicts == set(Verdict)


def test_noise_is_unreadable():
    chance = Random(3)
    for length in range(200):
        letters = "".join(chr(chance.randrange(0x110000)) for _ in range(length))
        for noise in (chance.randbytes(length), b"\xff\xfe" + chance.randbytes(length), letters):
            assert registry.verify(noise).verdict == Verdict.UNREADABLE


FILLERS = [*'[{"\\ \n-1a,', '" ', "1.", "{}", '[A ""]', '[Player1 ""]', "x[player1 'a\n", "B01 "]


@pytest.mark.parametrize("filler", FILLERS, ids=repr)
def test_a_record_filled_to_the_limit_gets_a_verdict(filler):
    for frame in (
        sheep_record("a1 @"),
        sheep_record(Board="@"),
        sheep_record(Result="@"),
        birds_record("duel power @"),
    ):
        text = frame.replace("@", filler * ((MAX_BYTES - len(frame)) // len(filler)))
        check(registry.verify(text))
    assert "Ada" not in rename_players(text, {0: "x"})


def test_a_damaged_deck_is_refused_or_reads_back_the_same():
    chance = Random(2)
    read = 0
    text = "".join(Deck.practice().text.splitlines(keepends=True)[:7])
    for _ in range(1000):
        deck = None
        with suppress(DeckError):
            deck = Deck.parse(mutated(text, chance))
        if deck:
            read += 1
            assert Deck.parse(deck.text) == deck
    assert 0 < read < 1000
