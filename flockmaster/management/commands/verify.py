import json
from dataclasses import asdict
from typing import Any

from django.core.management import CommandError, CommandParser

from flockmaster.management import base, records
from games import registry
from games.base import Replay, Verdict
from games.record import RecordError
from games.text import to_text

EXIT_CODES = {
    Verdict.MISMATCH: records.WRONG,
    Verdict.ILLEGAL: records.WRONG,
    Verdict.UNREADABLE: records.UNREADABLE,
}
DECK_BYTES = 1024 * 1024


class Command(base.Command):
    help = "Check game records, move by move."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", metavar="FILE", nargs="+")
        parser.add_argument("--json", dest="as_json", action="store_true", help="a line per file")
        parser.add_argument("--deck", metavar="FILE", help="replaces the deck that a record names")

    def handle(self, *, files: list[str], as_json: bool, deck: str | None, **options: Any) -> None:
        deck_text = _read_deck(deck) if deck else ""
        worst = 0
        for name in files:
            try:
                replay = registry.verify(records.read(name), deck_text)
            except RecordError as error:
                replay = Replay(Verdict.UNREADABLE, fault=error.fault)
            self.stdout.write(_as_json(name, replay) if as_json else _in_words(name, replay))
            worst = max(worst, EXIT_CODES.get(replay.verdict, 0))
        if worst:
            raise SystemExit(worst)


def _read_deck(name: str) -> str:
    try:
        data = records.read(name, DECK_BYTES)
        if len(data) > DECK_BYTES:
            raise RecordError("The file is too large to be a deck.")
        if not (text := to_text(data)).strip():
            raise RecordError("The file is empty.")
    except (RecordError, UnicodeError) as error:
        reason = "The file is not text." if isinstance(error, UnicodeError) else error
        raise CommandError(f"{name}: {reason}", returncode=records.UNREADABLE) from error
    return text


def _scores(replay: Replay) -> list[int] | None:
    return [int(score) for score in replay.tally.scores] if replay.tally else None


def _as_json(name: str, replay: Replay) -> str:
    return json.dumps(
        {
            "file": name,
            "verdict": replay.verdict,
            "scores": _scores(replay),
            "places": replay.places,
            "error": asdict(replay.fault) if replay.fault else None,
        }
    )


def _in_words(name: str, replay: Replay) -> str:
    line = f"{name}: {replay.verdict}"
    if (scores := _scores(replay)) and replay.places:
        line += f", scores {'-'.join(map(str, scores))}, places {'-'.join(map(str, replay.places))}"
    return f"{line}\n  {records.describe(replay.fault)}" if replay.fault else line
