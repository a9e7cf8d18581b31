"""The card battle's equipment (decks), score sheet and analysis (the deck report)."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from functools import lru_cache

from games.base import Setup
from games.birds.cards import KINDS, MATERIALS
from games.birds.deck import COLUMNS, PRACTICE, Deck, DeckError
from games.birds.options import Options
from games.birds.report import deck_report
from games.birds.table import RECORD_NAME
from games.messages import _, gettext_noop
from games.parts import Chosen, Data, KitError, Kits, Progress, Sheet, Study
from games.record import Record, RecordError

_MAX_GAMES = 20_000

read_deck = lru_cache(maxsize=8)(Deck.parse)


class Decks(Kits):
    noun = gettext_noop("Deck")
    new = gettext_noop("New deck")
    built_in = (PRACTICE, Deck.practice().text)
    columns = dict.fromkeys(COLUMNS, ()) | {"kind": KINDS, "material": MATERIALS}

    def read(self, text: str) -> str:
        try:
            return Deck.parse(text).text
        except DeckError as error:
            raise KitError(str(error)) from error

    def from_rows(self, rows: Iterable[Sequence[str]]) -> str:
        try:
            return Deck.from_rows(rows).text
        except DeckError as error:
            raise KitError(str(error)) from error

    def rows(self, text: str) -> Sequence[Sequence[str | int]]:
        return read_deck(text).cards

    def picture(self, text: str) -> Data:
        deck = read_deck(text)
        sizes = {"cards": len(deck), "pigs": sum(card.is_pig for card in deck)}
        return {
            "cards": [card._asdict() for card in deck],
            "practice": deck == Deck.practice(),
            "summary": _("Cards: %(cards)d. Pigs among them: %(pigs)d.") % sizes,
        }

    def options_with(self, text: str, options: Chosen) -> Chosen:
        return {"deck_size": len(_deck(text))}

    def named_in(self, record: str) -> str:
        try:
            tag = Record.parse(record).tag("Deck")
        except RecordError:
            return ""
        return tag.value if tag else ""


class DeckSheet(Sheet):
    def start(self, setup: Setup) -> Data:
        return {
            "players": setup.players,
            "cards": [card._asdict() for card in _deck(setup.kit)],
            "options": Options.of(setup.options)._asdict(),
            "practice": not setup.kit,
        }

    def tags(self, setup: Setup) -> list[tuple[str, str]]:
        tags = [("Game", RECORD_NAME), ("Deck", setup.kit_name or PRACTICE)]
        options = Options.of(setup.options).text
        return [*tags, ("Options", options)] if options else tags

    def suits(self, options: Chosen, has_kit: bool) -> bool:
        """Without a list of the cards, the sheet can follow only the practice deck."""
        size = len(Deck.practice())
        return has_kit or options.get("deck_size", size) == size


class DeckStudy(Study):
    key = "report"
    name = gettext_noop("Deck report")
    action = gettext_noop("Make a deck report")
    help = gettext_noop("The computer plays itself, to measure game length and each seat's wins.")
    of_kit = True

    def rules(self, options: Chosen) -> Chosen:
        return Options.of(options)._asdict()

    def run(self, text: str, setup: Setup, seconds: float, progress: Progress) -> Data:
        deck, options = read_deck(text), Options.of(setup.options)
        report = deck_report(
            deck, setup.players, options, games=_MAX_GAMES, seconds=seconds, progress=progress
        )
        return asdict(report)


def _deck(text: str) -> Deck:
    return read_deck(text) if text else Deck.practice()
