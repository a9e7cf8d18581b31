"""The score sheets' rules in JavaScript must agree with the engines in Python."""

import json
from random import Random

import pytest

from games import registry
from games.base import Setup
from games.birds import Options, Phase, Table
from games.sheep import Board, Pasture
from games.sheep.moves import RESIGN
from tests.games.samples import deck_of

FOLLOW_SHEEP = """async (games) => {
  const rules = await import("/static/games/battle-sheep/rules.js");
  return games.map(({ tiles, players, moves }) => {
    const board = new rules.Board(tiles, players);
    return moves.map((move) => {
      board.push(move);
      if (board.turn === null) return [null, []];
      const from = (hex) => board.targets(hex).map((target) => `${hex} ${target}`);
      const slides = board.movable(board.turn).flatMap(from);
      return [board.turn, (board.starting ? board.starts : slides).sort()];
    });
  });
}"""
PLACE_TILES = """async (cases) => {
  const { placements } = await import("/static/games/battle-sheep/rules.js");
  return cases.map(([tiles, holes]) => placements(tiles, holes).map((t) => t.sort()).sort());
}"""
FOLLOW_BIRDS = """async (games) => {
  const { Table } = await import("/static/games/angry-birds/rules.js");
  return games.map(({ start, steps }) => {
    const table = new Table(start);
    return steps.map((step) => {
      table.push(step);
      if (table.phase === "over") return table.scores;
      const shown = [...table.toShow].map(([seat, card]) => [seat, card && card.id]);
      return [table.phase, table.turn, shown, table.unknownCards.length, table.finaleAllowed];
    });
  });
}"""
# Few values, so that there are many ties.
DECK = deck_of([f"{k}{m}{v}{n}" for k in "bp" for m in "ws" for v in "123" for n in "ab"][:23])


@pytest.fixture
def run(site, page):
    page.goto(site.url + "/healthz")

    def evaluate(script, cases):
        # Playwright passes JSON text many times faster than nested values.
        as_text = f"async (text) => JSON.stringify(await ({script})(JSON.parse(text)))"
        return json.loads(page.evaluate(as_text, json.dumps(cases)))

    return evaluate


def key(cell):
    return cell and f"{cell[0]},{cell[1]}"


def keys(tiles):
    return [list(map(key, tile)) for tile in tiles]


def sheep_game(seed):
    chance, players = Random(seed), 2 + seed % 3
    board, moves, states = Board(Pasture.random(seed, 3 + seed % 10), players), [], []
    while board.turn is not None:
        gives_up = not board.starting and chance.random() < 0.02
        move = board.push(RESIGN if gives_up else chance.choice(board.legal_moves))
        moves.append({**move._asdict(), "origin": key(move.origin), "target": key(move.target)})
        legal = {" ".join(filter(None, map(key, m[:2]))) for m in board.legal_moves}
        states.append([board.turn, sorted(legal)])
    return {"tiles": keys(board.pasture.tiles), "players": players, "moves": moves}, states


def birds_step(table, chance):
    if chance.random() < 0.015:
        return chance.choice(["time", *(f"resign {seat + 1}" for seat in table.still_in)])
    if table.phase is Phase.BUILD:
        pile = chance.choice(list(table.buildable.values()))
        return chance.choice(["decline", *["build {} {} {}".format(*chance.sample(pile, 3))] * 3])
    if table.phase is Phase.PIG:
        return str(chance.choice(table.legal_pigs))
    if table.finale_allowed and chance.random() < 0.05:
        return "finale"
    unknown = iter(chance.sample(table.unknown_cards, len(table.unknown_cards)))
    cards = " ".join(str(top or next(unknown)) for top in table.to_show.values())
    return f"sling {cards}" if table.turn is None else f"duel power {cards}"


def birds_game(seed):
    chance, players = Random(seed), 2 + seed % 3
    options = Options(*(chance.random() < 0.3 for _option in Options._fields))
    table, steps, states = Table(DECK, players, options), [], []
    while table.phase is not Phase.OVER:
        steps.append(birds_step(table, chance))
        table.end_turn() if steps[-1] == "decline" else table.push(steps[-1])
        shown = [[seat, card and card.id] for seat, card in table.to_show.items()]
        finale = table.phase is Phase.DUEL and table.finale_allowed
        now = [table.phase, table.turn, shown, len(table.unknown_cards), finale]
        states.append(list(table.outcome().scores) if table.ending else now)
    game, setup = registry.get("angry-birds"), Setup(players, options._asdict(), DECK.text)
    # A record does not say that a player declined to build, and must still end the same.
    assert list(game.replay(table.record(), setup).tally.scores) == states[-1]
    return {"start": game.sheet.start(setup), "steps": steps}, states


def test_battle_sheep_offers_exactly_the_legal_moves(run):
    games, expected = zip(*map(sheep_game, range(30)), strict=True)
    assert run(FOLLOW_SHEEP, games) == list(expected)


def test_tiles_are_offered_exactly_where_they_may_go(run):
    cases = [(Pasture.random(seed, 6, holes=False), seed % 2 == 0) for seed in range(8)]
    expected = [
        sorted(map(sorted, keys(t for t in p.placements() if holes or not p.lay(t).has_holes)))
        for p, holes in cases
    ]
    assert run(PLACE_TILES, [[keys(p.tiles), holes] for p, holes in cases]) == expected


def test_the_card_battle_goes_through_the_same_phases_to_the_same_count(run):
    games, expected = zip(*map(birds_game, range(200)), strict=True)
    assert run(FOLLOW_BIRDS, games) == list(expected)
