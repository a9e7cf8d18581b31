"""The card battle against games played by a separate implementation."""

import pytest

from games import registry
from games.base import Setup, Verdict
from games.birds import Deck, Table
from tests.support.cases import case_file, cases

BIRDS = registry.get("angry-birds")
REASONS = {
    "names height in a duel": ("height is kept",),
    "shows a card that lies in a won pile": ("among the won cards", "the top card"),
    "builds from two materials": ("one material",),
    "builds with another player's card": ("not among their won cards", "one material"),
    "shelters a bird": ("is a bird",),
    "starts the finale while a structure stands": ("a structure stands", "last two players"),
    "shows the second card of a known heap": ("the top card",),
}


@pytest.fixture
def kit():
    return case_file("birds/deck.csv").read_text(encoding="utf-8")


def test_every_game_has_its_scores_places_and_ending(kit):
    for case in cases("birds/games.jsonl"):
        setup = Setup(len(case["scores"]), kit=kit)
        replay = BIRDS.replay(case["record"], setup)
        assert (replay.verdict, replay.departures) == (Verdict.VERIFIED, ()), (case, replay)
        assert list(replay.tally.scores) == case["scores"], case
        assert list(replay.places) == case["places"], case
        assert BIRDS.judge(replay.tally, setup) == replay.places
        table = Table.from_record(case["record"], Deck.parse(kit))
        table.end_turn()
        assert table.ending == case["ending"], case


def test_every_illegal_record_is_caught_at_its_action_for_its_reason(kit):
    for case in cases("birds/illegal.jsonl"):
        replay = registry.verify(case["record"], kit)
        assert (replay.verdict, replay.fault.action) == (Verdict.ILLEGAL, case["action"]), case
        assert any(reason in replay.fault.message for reason in REASONS[case["fault"]]), case
