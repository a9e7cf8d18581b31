"""The public copy of 100 events and 1,000 people: the first copy, and updates after real changes.

Each is a new `publish` command, with its start-up. CPU time includes its child processes.
"""

import argparse
import resource
import subprocess
import sys
import time
from datetime import date, timedelta
from datetime import time as clock
from pathlib import Path
from random import Random
from typing import Any

from benchmarks.load.olympiad import CATEGORIES, made_up_event, next_round
from benchmarks.made_up import bulk_play, made_up_names, scratch_data

PEOPLE, EVENTS, RUNNING, ROUNDS = 1000, 100, 12, 5
RECORDED_EVERY = 10  # in every tenth event, the games at the top tables are recorded
MANAGE = Path(__file__).parents[1] / "manage.py"


def build(recorded_tables: int) -> Any:
    """Events of 20 to 60 players over a week. The last ones are in their last round."""
    from flockmaster.storage import snapshots
    from tournaments.awards.services import awards, titles
    from tournaments.core.signals import round_seating
    from tournaments.events.services import olympiads
    from tournaments.models import User
    from tournaments.schedule.services import add_session

    round_seating.disconnect(snapshots.before_round)
    rng, names = Random(1), made_up_names(PEOPLE)
    owner = User.objects.create_user("organiser")
    olympiad = olympiads.create_olympiad(owner, name="Made-up olympiad")
    for number in range(EVENTS):
        running = number >= EVENTS - RUNNING
        players = rng.sample(names, rng.randrange(20, 61, 4))
        event = made_up_event(olympiad, number, players, ROUNDS, running)
        day = date(2026, 8, 16) + timedelta(number // RUNNING)
        add_session(
            owner, event, day=day, start=clock(10), end=clock(14), room=f"Room {number % 12}"
        )
        for _round in range(ROUNDS - running):
            round_ = next_round(event)
            bulk_play(round_, rng)
            if number % RECORDED_EVERY == 5:
                for match in round_.matches.order_by("table")[:recorded_tables]:
                    record(match, rng, revision=1)
        if running:
            next_round(event)
        else:
            awards.award_event(owner, event)
    for category in (f"Category {number + 1}" for number in range(CATEGORIES)):
        titles.create_title(owner, olympiad, name=f"{category} title", category=category)
    return olympiad


def record(match: Any, rng: Random, revision: int | None = None) -> None:
    """Save a whole game of Battle Sheep, played at random."""
    from games.sheep import Board, Pasture
    from tournaments.results.queries.matches import match_detail
    from tournaments.results.services import checks, results
    from tournaments.rules.entered_results import EnteredResult

    board, detail = Board(Pasture.random(rng.randrange(10**6), 8, True)), match_detail(match)
    while moves := list(board.legal_moves):
        board.push(rng.choice(moves))
    text = board.record([detail.names[seat] for seat in detail.game_context(1).rotation])
    owner = match.round.stage.event.olympiad.organiser
    results.save_game(owner, match, 1, EnteredResult(record=text), revision)
    checks.run_check(match.games.get().checks.latest("id").pk)


def publish(what: str, olympiad: Any, folder: Path) -> None:
    def files() -> dict[Path, Any]:
        return {path: path.stat() for path in folder.rglob("*") if path.is_file()}

    def cpu() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    before, used, began = files(), cpu(), time.perf_counter()
    command = [sys.executable, MANAGE, "publish", str(olympiad.pk), folder]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    wall, used = time.perf_counter() - began, cpu() - used
    sizes = [
        now.st_size
        for path, now in files().items()
        if path not in before or before[path].st_mtime_ns != now.st_mtime_ns
    ]
    written = f"{len(sizes):6,} files {sum(sizes) / 1e6:6.2f} MB"
    print(f"{what:28} {wall:5.1f} s, {used:5.1f} s of CPU {written}", flush=True)


def measure(olympiad: Any, folder: Path) -> None:
    from tournaments.core.cache import clear_all
    from tournaments.entries.services import entries
    from tournaments.models import Game, Match
    from tournaments.people.services import anonymising, people

    owner, event = olympiad.organiser, olympiad.events.get(name="Event 96")
    print(f"{Game.objects.count():,} games, {Game.objects.exclude(record='').count()} recorded")
    clear_all()
    publish("The first copy", olympiad, folder)
    publish("No change", olympiad, folder)
    record(Match.objects.filter(round__stage__event=event, games=None).earliest("id"), Random(1))
    publish("One result, with its record", olympiad, folder)
    entries.add_entries(owner, event, [entries.NewEntry("Newly Registered")])
    publish("A new person enters", olympiad, folder)
    participant = event.members.earliest("id").participant
    people.change_person(owner, participant, participant.revision, name="Newly Renamed")
    publish("A person is renamed", olympiad, folder)
    anonymising.anonymise(owner, participant)
    publish("A person is anonymised", olympiad, folder)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.publishing", description=__doc__)
    parser.add_argument("--recorded", type=int, default=3, help="tables a round; default: 3")
    parser.add_argument("--into", type=Path, help="a new folder, to keep the copy in")
    options = parser.parse_args()
    with scratch_data() as data:
        measure(build(options.recorded), options.into or Path(data, "copy"))


if __name__ == "__main__":
    main()
