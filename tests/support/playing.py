"""Events of the two built-in games, for tests of equipment, score sheets, replays and analyses."""

from django.test import TestCase

from games.birds import Deck
from tests.support.events import FIVE_THREE, make_event, seat
from tournaments.playing.services import automatic_analyses
from tournaments.results.queries.matches import match_detail
from tournaments.results.services import results
from tournaments.rules.entered_results import EnteredResult

STRIP_TILES = "a1 b1 a2 b2, c1 d1 c2 d2"
COLUMN_TILES = "b1 a2 b2 a3, c1 d1 c2 d2"
# Ben is shut in on three hexes, and Ada's d1 can still reach c1, the last free hex.
ALMOST_OVER = FIVE_THREE.format("Ada", "Ben").replace("d1-c1:1\n", "")
HEADINGS = "id,name,kind,material,power,distance,precision,rarity,height\n"
# All five values of a card equal the number in its id.
SMALL_DECK = Deck.parse(
    HEADINGS + "".join(f"c{n},Card {n},bird,wood,{n},{n},{n},{n},{n}\n" for n in range(1, 7))
).text


def one_table(owner, game="battle-sheep", players=("Ada", "Ben"), games_per_match=3, **settings):
    """An event and its only match."""
    event = make_event(
        owner,
        list(players),
        game=game,
        table_size=len(players),
        games_per_match=games_per_match,
        **settings,
    )
    return event, seat(event, players)[0]


def save_record(match, record, number=1, revision=None):
    owner = match.round.stage.event.olympiad.organiser
    results.save_game(owner, match, number, EnteredResult(record=record), revision)


def sweep_analyses():
    """Request the analyses that nobody asks for, and run them."""
    with TestCase.captureOnCommitCallbacks(execute=True):
        automatic_analyses.sweep()


def played(match, number=1):
    return match_detail(match).played(number)


def small_deck_record(deck):
    """By hand: Ada wins two cards and keeps two in her heap, and Ben keeps two. So 4-2."""
    tags = f'[Game "Angry Birds"]\n[Deck "{deck}"]\n[Player1 "Ada"]\n[Player2 "Ben"]\n'
    return tags + "\nduel power c6 c1\ntime\n"


def one_table_on_site(site, game, players=("Ada", "Ben"), **settings):
    """Like `one_table`, on a running site. Return the ids of the event and of its only match."""
    olympiad = site.api("POST", "olympiads/", {"name": "Club night"})["id"]
    shape = {"format": "round-robin", "table_size": len(players), "games_per_match": 2}
    body = {"olympiad": olympiad, "name": "Open", "game": game, **shape, **settings}
    event = site.api("POST", "events/", body)["id"]
    entries = site.api("POST", f"events/{event}/entries/", [{"name": name} for name in players])
    tables = [[entry["id"] for entry in entries]]
    round_ = site.api("POST", f"events/{event}/rounds/", {"tables": tables})
    return event, round_["matches"][0]["id"]
