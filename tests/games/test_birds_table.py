"""The card battle, rule by rule. The id "pw7a" means a wood pig with every value 7."""

import pytest

from games import registry
from games.base import Setup, Verdict
from games.birds import Deck, Options, Phase, Table
from games.record import RuleError
from tests.games.samples import birds_record, deck_of


def play(heaps, actions="", **options):
    """Deal these heaps and play. "duel" and "sling" alone show whatever is on top."""
    deal = [heap.split() for heap in heaps.split("|")]
    deck = deck_of(card for heap in deal for card in heap)
    table = Table(deck, len(deal), Options(**options), deal)
    for action in filter(None, actions.split(", ")):
        if action in ("duel", "sling"):
            table.end_turn()
            verb = "duel power" if action == "duel" else action
            action = f"{verb} {ids(table.to_show.values())}"
        table.push(action)
    return table


def ids(cards):
    return " ".join(map(str, cards))


# Player 1 wins two duels, and can then build in wood with a pig to spare.
TWO = "bw9 bw8 bs3 bs4 bi1 | bw1 pi2 %s"
SHELTERED = "duel, duel, build bw8 bw9 bw1, pig pi2"
# Player 1 wins one duel and builds; Player 2 wins the next, builds, and has a pig to shelter.
FOUR = "bw9 bs1 %s | bw1 bs9 %s | bw2 bs2 %s | bi1 pi2 %s"
BOTH_BUILT = "duel, build bw9 bw1 bw2, duel, build bs1 bs2 bs9, pig pi2"


def test_after_a_tie_the_same_player_leads_and_the_winner_takes_all_the_cards():
    table = play("bw5 bw1 bw3 | bs5 bs2 bs3 | bi1 bi9 bi3", "duel")
    assert (table.turn, list(table.to_show)) == (0, [0, 1, 2])
    table.push("duel rarity bw1 bs2 bi9")
    assert (ids(table.seats[2].won), table.turn) == ("bw5 bs5 bi1 bw1 bs2 bi9", 1)


@pytest.mark.parametrize(("options", "leader"), [({}, 1), ({"winner_leads": True}, 2)])
def test_who_leads_next(options, leader):
    assert play("bw1 bw2 | bs1 bs2 | bi9 bi2", "duel", **options).turn == leader


def test_height_may_be_named_if_the_option_is_on():
    table = play("bw1 bw2 | bs3 bs2", "duel height bw1 bs3", height_in_duels=True)
    assert ids(table.seats[1].won) == "bw1 bs3"


def test_the_table_lists_the_legal_actions():
    table = play(TWO % "bi5 bi6 bi7", "duel, duel")
    assert (table.phase, table.turn, table.finale_allowed) == (Phase.BUILD, 0, True)
    assert {kind: ids(pile) for kind, pile in table.buildable.items()} == {"wood": "bw9 bw1 bw8"}
    assert len(set(table.legal_builds)) == 6
    table.push("build bw9 bw1 bw8")
    assert (list(map(str, table.legal_pigs)), table.finale_allowed) == (["pig pi2"], False)


def test_a_bird_takes_the_cards_shown_and_the_pig():
    table = play(TWO % "bi5 bi6 bi7", SHELTERED + ", sling")
    assert (ids(table.seats[1].won), ids(table.seats[0].built)) == ("bi5 pi2", "bw8 bw9 bw1")


def test_a_pig_takes_every_structure_under_its_heap():
    table = play(FOUR % ("bi3 bi4", "bi5 bi6", "pw9 bi7", "bi8 bi9"), BOTH_BUILT + ", sling")
    assert ids(table.seats[2].heap) == "bi7 bi3 pw9 bi8 bw9 bw1 bw2 bs1 bs2 bs9 pi2"
    assert not any(seat.structures for seat in table.seats)


def test_only_the_tied_shoot_again_and_the_last_card_decides():
    table = play(FOUR % ("pw8 bi4", "bi5 bi6", "bi7 bi9", "bi8 bi3"), BOTH_BUILT + ", sling")
    assert list(table.to_show) == [0, 3]
    table.push("sling bi4 bi3")
    assert ids(table.seats[0].won) == "bi1 pw8 bi7 bi8 bi4 bi3 pi2"


def test_a_tied_shooter_who_alone_has_another_card_shoots():
    table = play(FOUR % ("bi8", "bi5", "bi3", "bw8"), BOTH_BUILT + ", sling")
    assert ids(table.seats[0].won) == "bi1 bi8 bi3 bw8 pi2"
    assert ids(table.seats[0].built) == "bw9 bw1 bw2"


def test_tied_shooters_with_no_more_cards_take_theirs_back_and_the_pig_stays():
    table = play(FOUR % ("bi3", "bi5", "bi8", "bw8"), BOTH_BUILT + ", sling")
    assert [ids(seat.heap) for seat in table.seats] == ["bi3", "bi5", "bi8", "bw8"]
    assert ids(table.seats[1].structures[0].pigs) == "pi2"


def test_the_pig_stays_if_nobody_can_shoot_and_counts():
    outcome = play("bw9 bw8 | bw1 pi2", SHELTERED).outcome()
    assert (outcome.scores, outcome.ending) == ((4, 0), "running out")


def test_a_pig_may_go_under_an_older_structure():
    heaps = "bw9 bw8 bs9 bs8 bi1 | bw1 bs1 pi1 bi2 bi3"
    table = play(heaps, "duel, duel, build bw9 bw8 bw1, duel, duel, build bs9 bs8 bs1")
    assert list(map(str, table.legal_pigs)) == ["pig pi1", "pig pi1 1"]
    table.push("pig pi1 1")
    assert [ids(s.pigs) for s in table.seats[0].structures] == ["pi1", ""]


def test_an_empty_heap_is_refilled_from_the_newest_structure_only_when_needed():
    builds = "duel, build bw9 bw1 bw2, duel, build bs2 bs9 bs3, duel, build bi1 bi9 bi2"
    table = play("bw9 bs9 bi1 | bw1 bs2 bi9 | bw2 bs3 bi2", builds)
    assert (table.seats[0].heap, len(table.seats[0].structures)) == ((), 2)
    table.push("duel power bs3 bi2")
    assert (ids(table.seats[0].heap), ids(table.seats[0].built)) == ("bs2 bs9", "bw9 bw1 bw2")


def test_turnover_plays_the_won_cards_in_the_order_won():
    table = play("bw9 bs1 | bi1 bs2", "duel, duel, duel", turnover=True)
    assert [ids(seat.heap) for seat in table.seats] == ["bi1", "bs2"]


def test_tied_cards_are_returned_if_nobody_has_another_card():
    table = play("bw9 bw5 | bs1 bs5", "duel, duel")
    assert ([ids(seat.heap) for seat in table.seats], table.turn) == (["bw5", "bs5"], 0)


def test_a_tie_goes_to_the_only_one_with_a_card_left():
    table = play("bw9 bw1a | bw1 bs5 | bw2 bi5", "duel, build bw9 bw1 bw2, duel")
    assert ids(table.seats[0].won) == "bw1a bs5 bi5"


def test_the_next_player_leads_if_the_leader_has_no_card_after_a_tie():
    heaps = "bw1 bs1 bi1 bi5 | bw9 bs2 bi2 bw5 | bw2 bs9 bi9 bs5"
    table = play(heaps, "duel, build bw1 bw9 bw2, duel, build bs1 bs2 bs9, duel, duel")
    assert (table.leader, table.turn, list(table.to_show)) == (0, 1, [1, 2])


def test_a_player_who_is_out_ranks_below_one_with_fewer_cards():
    heaps = "bw9 bs9 bi1 | bs1 bi2 bi9 | bi3 bw1 bi4"
    outcome = play(heaps, "duel, duel, duel, build bi1 bi9 bi4").outcome()
    assert (outcome.scores, outcome.places) == ((6, 3, 0), (2, 1, 3))


@pytest.mark.parametrize(("turnover", "scores"), [(False, (8, 0)), (True, (9, 1))])
def test_the_finale_ends_at_two_structures_and_heaps_count_only_with_turnover(turnover, scores):
    heaps = "bw9 bw8 bs9 bs8 bi1 | bw1 pi1 bs1 bi2 bi3"
    actions = "finale, duel, duel, build bw9 bw8 bw1, duel, duel, build bs9 bs8 bs1"
    outcome = play(heaps, actions, turnover=turnover).outcome()
    assert (outcome.scores, outcome.ending) == (scores, "finale")


def test_at_time_heaps_count_and_tied_cards_do_not():
    outcome = play("bw9 bw5 bw1 | bs1 bs5 bs2", "duel, duel, time").outcome()
    assert (outcome.scores, outcome.places) == ((3, 1), (1, 2))


def test_a_player_who_resigns_is_last_with_no_cards_and_the_lead_moves_on():
    table = play("bw9 bw5 | bs1 bs5 | bi1 bi5", "resign 1")
    assert (table.turn, list(table.to_show)) == (1, [1, 2])
    table.push("resign 3")
    assert (table.outcome().scores, table.outcome().places) == ((0, 2, 0), (2, 1, 2))


def test_the_slingshot_is_called_off_if_the_pigs_owner_resigns():
    heaps = FOUR % ("pw8 bi4", "bi5 bi6", "bi7 bi9", "bi8 bi3")
    table = play(heaps, BOTH_BUILT + ", sling, resign 2")
    assert (table.phase, ids(table.seats[0].heap)) == (Phase.DUEL, "bi4 pw8")


BUILT = "duel, duel, build bw8 bw9 bw1"


@pytest.mark.parametrize(
    ("before", "action", "words"),
    [
        ("", "duel height bw9 bw1", "height is kept"),
        ("", "duel power bw9", "one card from each of these players, in order: 1, 2"),
        ("", "duel power bw8 bw1", "top card of Player 1 is bw9, not bw8"),
        ("", "duel power bw9 zz", "no card “zz”"),
        ("", "sling bw1", "only just after a pig"),
        ("", "build bw9 bw8 bw1", "just won a duel"),
        ("", "resign 3", "no Player 3"),
        ("duel, duel", "duel power bs4 bi5", "top card"),
        ("duel, duel", "build bw9 bw8", "exactly three"),
        ("duel, duel", "build bw9 bw8 bw8", "exactly three"),
        ("duel, duel", "build bw9 bw8 pi2", "one material"),
        ("duel, duel", "build pi2 bi6 bi7", "bi6 is not among their won cards"),
        ("duel, duel", "pig pi2", "just after building"),
        ("duel, duel, duel", "finale", "between duels"),
        (BUILT, "duel power bs3 bi3", "must shelter it first"),
        (BUILT, "pig bi1", "is a bird"),
        (BUILT, "pig pi7", "not among their won cards"),
        (BUILT, "pig pi2 2", "no structure number 2"),
        (BUILT, "pig pi2 0", "no structure number 0"),
        (SHELTERED, "duel power bs3 bi3", "slingshot comes first"),
        (SHELTERED, "sling bs3 bi3", "in order: 2"),
        (SHELTERED + ", sling", "finale", "a structure stands"),
        ("finale", "finale", "already begun"),
        ("finale, " + BUILT, "pig pi2", "no pigs are placed"),
        ("time", "time", "already over"),
    ],
)
def test_an_illegal_action_is_refused_with_its_reason_and_changes_nothing(before, action, words):
    table = play("bw9 bw8 bs3 bs4 bi1 bi7 | bw1 pi2 bi3 bi5 bi6 pi7", before)
    state = dict(vars(table))
    with pytest.raises(RuleError, match=words):
        table.push(action)
    assert vars(table) == state


@pytest.mark.parametrize(
    ("actions", "tags", "words"),
    [
        ("duel power B01 B01 B02", {}, "cannot both show B01"),
        ("duel power B01 B02 B03, duel power B01 B04 B05", {}, "won cards of Player 3"),
        ("duel power B01 P09 B02, duel power B01 B04 B05", {}, "on the table"),
        ("duel power B03 P11 B07, build B03 P11 B07, duel power B03 B04 B05", {}, "a structure"),
        ("duel power B01 B02 B03", {"Deal2": "B02 B01"}, "in the heap of Player 2"),
        ("resign 2, duel power B01 B03", {"Deal2": "B01"}, "out of the game"),
        ("resign 2, resign 2", {}, "already out"),
        ("finale", {}, "last two players"),
        ("", {"Deal1": "B01", "Deal2": "b01"}, "B01 is dealt twice"),
        ("", {"Deal1": "B99"}, "no card “B99”"),
        ("", {"Deal1": "B01 " * 13}, "dealt 12 cards, not 13"),
        ("", {"Deal4": "B01"}, "no Player 4"),
    ],
)
def test_a_card_is_unknown_until_shown_and_is_then_tracked(actions, tags, words):
    replay = registry.verify(birds_record(actions, 3, **tags))
    number = actions.count(",") + 1 if actions else None
    assert (replay.verdict, replay.fault.action) == (Verdict.ILLEGAL, number)
    assert words in replay.fault.message


OTHER_DECK = Deck(Deck.practice().cards[:30]).text


@pytest.mark.parametrize(
    ("tags", "options", "kit", "words"),
    [
        ({}, {}, Deck.practice().text, None),
        ({"Deck": "ours"}, {}, OTHER_DECK, None),
        ({}, {}, OTHER_DECK, "names the practice deck"),
        ({}, {"deck_size": 40}, "", "names the practice deck"),
        ({"Options": "Turnover, winner-leads"}, {"turnover": True, "winner_leads": True}, "", None),
        ({}, {"turnover": True}, "", "are: none. The event's are: turnover"),
    ],
    ids=range(6),
)
def test_differences_from_the_events_deck_and_options_are_listed(tags, options, kit, words):
    replay = registry.get("angry-birds").replay(
        birds_record("time", **tags), Setup(2, options, kit)
    )
    assert replay.verdict == Verdict.VERIFIED
    assert [words in departure for departure in replay.departures] == ([True] if words else [])
