"""Time the search for duplicates, and anonymising: `python -m benchmarks.people`."""

from functools import partial

from benchmarks.made_up import large_swiss, made_up_names, report, scratch_data
from tournaments.rules.duplicates import likely_duplicates

PLAYERS = 1000


def anonymising() -> None:
    from tournaments.people.services.anonymising import anonymise

    olympiad = large_swiss(PLAYERS).stage.event.olympiad
    people = iter(olympiad.participants.all())
    report(f"anonymising one of {PLAYERS:,}", lambda: anonymise(olympiad.organiser, next(people)))


def main() -> None:
    for count in (5000, 10_000, 20_000):
        names = dict(enumerate(made_up_names(count)))
        report(f"duplicates among {count:,}", partial(likely_duplicates, names))
    with scratch_data():
        anonymising()


if __name__ == "__main__":
    main()
