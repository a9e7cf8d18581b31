"""Compares what the clients were told with what the site shows afterwards."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from benchmarks.drill.clients import Attempt
from benchmarks.drill.results import EnteredResult, Game


@dataclass
class Shown:
    """The API's responses after every check has finished."""

    games: dict[Game, dict]  # those that have a result
    logs: dict[Game, list[dict]]  # the result after each of a game's log lines, oldest first
    standings: dict[int, dict]  # by event


def audit(attempts: Sequence[Attempt], shown: Shown) -> list[str]:
    """Return a sentence for each broken promise."""
    by_game = defaultdict(list)
    for attempt in attempts:
        by_game[attempt.entered.game].append(attempt)
    problems, latest = [], {}
    for game in sorted({*by_game, *shown.games, *shown.logs}):
        mine, log = by_game[game], shown.logs.get(game, [])
        saved = [attempt for attempt in mine if attempt.response == "saved"]
        if last := max(saved, key=lambda attempt: attempt.revision, default=None):
            game_before = latest.get(game._replace(number=game.number - 1))
            latest[game] = _with_pasture_rule(last, game_before)
        result = _check_result(latest.get(game), shown.games.get(game))
        found = [*_check_responses(mine), *_check_log(mine, log), *result]
        problems += [f"Match {game.match}, game {game.number}: {problem}" for problem in found]
    for event, standings in shown.standings.items():
        counted = [last.entered for game, last in latest.items() if game.event == event]
        problems += [
            f"Event {event}: {problem}" for problem in _check_standings(counted, standings)
        ]
    return problems


def _with_pasture_rule(last: Attempt, game_before: Attempt | None) -> Attempt:
    """Expect a flag if the record's pasture differs from game 1's, whichever was saved first."""
    kept = game_before and game_before.entered.pasture
    if kept and last.entered.pasture not in ("", kept):
        return replace(last, entered=replace(last.entered, verdict="flagged"))
    return last


def _same_result(entered: EnteredResult, result: dict) -> bool:
    tag = re.search(r'\[Serial "(\d+)"\]', result["record"])
    scores = result["scores"] and tuple(map(int, result["scores"]))
    return (scores, tag and int(tag[1])) == (
        entered.scores,
        entered.serial if entered.record else None,
    )


def _check_responses(attempts: Sequence[Attempt]) -> Iterator[str]:
    winners = defaultdict(set)
    for attempt in attempts:
        if attempt.response not in (
            ("saved", "conflict") if attempt.entered.verdict else ("refused",)
        ):
            yield f"result {attempt.entered.serial} had the response '{attempt.response}'"
        if attempt.response == "saved":
            winners[attempt.revision + 1].add(attempt.entered.serial)
    for revision, serials in winners.items():
        if len(serials) > 1:
            yield f"results {sorted(serials)} were all acknowledged as revision {revision}"


def _check_log(attempts: Sequence[Attempt], log: Sequence[dict]) -> Iterator[str]:
    """Line n of a game's log is its revision n."""
    for entered in dict.fromkeys(attempt.entered for attempt in attempts):
        mine = [attempt for attempt in attempts if attempt.entered == entered]
        lines = [revision for revision, line in enumerate(log, 1) if _same_result(entered, line)]
        must = {each.revision + 1 for each in mine if each.response == "saved"}
        may = {each.revision + 1 for each in mine if each.in_doubt}
        if len(lines) > 1:
            yield f"result {entered.serial} is in the log {len(lines)} times"
        elif must - set(lines):
            yield f"result {entered.serial} was acknowledged but not logged as revision {min(must)}"
        elif set(lines) - must - may:
            yield f"result {entered.serial} is in the log, though it was refused"
    for revision, line in enumerate(log, 1):
        if not any(_same_result(attempt.entered, line) for attempt in attempts):
            yield f"revision {revision} in the log is a result that nobody sent"


def _check_result(last: Attempt | None, game: dict | None) -> Iterator[str]:
    """A client retries until it gets a response, so the last save is always acknowledged."""
    if last is None:
        if game:
            yield "it has a result, though none was acknowledged"
    elif not game or game["revision"] != last.revision + 1 or not _same_result(last.entered, game):
        yield f"it does not hold result {last.entered.serial}, the last to be acknowledged"
    elif (status := game["check"] and game["check"]["status"]) != last.entered.verdict:
        yield f"its verdict is {status}, not {last.entered.verdict}"


def _check_standings(results: Sequence[EnteredResult], standings: dict) -> Iterator[str]:
    """A point for each game won. The events have one tie-break, which is those wins again."""
    wins = Counter(
        entered.game.names[entered.scores.index(max(entered.scores))]
        for entered in results
        if entered.scores
    )
    rows = {row["name"]: (row["rank"], row["points"]) for row in standings["rows"]}
    for name in sorted({*rows, *wins}):
        expected = (1 + sum(more > wins[name] for more in wins.values()), wins[name])
        if rows.get(name) != expected:
            yield f"the rank and points of {name} are {rows.get(name)}, not {expected}"
    if standings["provisional"] != any(entered.verdict == "flagged" for entered in results):
        yield f"the standings have provisional={standings['provisional']}"
