"""Countries as they were typed that the site does not recognise."""

from collections import defaultdict
from typing import NamedTuple

from tournaments.models import Olympiad
from tournaments.rules.countries import country_code
from tournaments.rules.names import fold, labelled


class UnknownCountry(NamedTuple):
    text: str  # as it was first typed
    people: list[tuple[int, str]]  # participant ids and full names, so only for owners


def unknown_countries(olympiad: Olympiad) -> list[UnknownCountry]:
    """Returns each text that matches no country, the most common first."""
    typed = olympiad.participants.exclude(country="").values_list("country", flat=True).distinct()
    unknown = [text for text in typed if not country_code(text)]
    rows = olympiad.participants.filter(country__in=unknown).order_by("id")
    spellings: dict[str, str] = {}
    people = defaultdict(list)
    for pk, text, *label in rows.values_list("id", "country", "person__name", "person__suffix"):
        people[spellings.setdefault(fold(text), text)].append((pk, labelled(*label)))
    found = [UnknownCountry(*item) for item in people.items()]
    return sorted(found, key=lambda one: (-len(one.people), fold(one.text)))
