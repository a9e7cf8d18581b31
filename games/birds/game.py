"""The card battle's event options, score check and record check."""

from decimal import Decimal

from games.base import Field, Option, ScoreError, Setup, Tally
from games.birds.actions import VERBS, Action
from games.birds.cards import CAPACITIES
from games.birds.deck import MAX_CARDS, MIN_CARDS, PRACTICE, Deck, DeckError
from games.birds.kits import Decks, DeckSheet, DeckStudy, read_deck
from games.birds.options import Options
from games.birds.pictures import TableViewer
from games.birds.sentences import birds_message
from games.birds.table import DEAL_TAGS, NAME, SEATS, Table, rank
from games.messages import catalogue, gettext_noop
from games.record import Record, RecordError
from games.referee import RecordedGame
from games.scoring import RESIGNED, checked_marks, counts

OUT = Field("out", gettext_noop("Out"), gettext_noop("Ran out of cards. Ranks below the rest."))
catalogue("mark", out=gettext_noop("%(name)s out"))


class AngryBirds(RecordedGame[Table]):
    key = "angry-birds"
    name = NAME
    seats = SEATS
    score = Field("scores", gettext_noop("Cards"), gettext_noop("The cards counted at the end."))
    marks = (OUT, RESIGNED)
    options = (
        Option(
            "deck_size",
            gettext_noop("Cards in the deck"),
            36,
            gettext_noop("Used to check scores when the deck's cards have not been entered."),
            minimum=MIN_CARDS,
            maximum=MAX_CARDS,
        ),
        Option(
            "height_in_duels",
            gettext_noop("Height may be named in duels"),
            False,
            gettext_noop("Otherwise height is used only for the slingshot."),
        ),
        Option(
            "winner_leads",
            gettext_noop("A duel's winner leads the next"),
            False,
            gettext_noop("Otherwise the lead passes round the table."),
        ),
        Option(
            "turnover",
            gettext_noop("Won cards become a new heap"),
            False,
            gettext_noop("When a heap runs out. This makes games several times longer."),
        ),
    )
    minutes = 25
    verbs = VERBS
    tags = ("Deck", "Options", *DEAL_TAGS)
    words = (*VERBS, *CAPACITIES, PRACTICE)
    kits = Decks()
    sheet = DeckSheet()
    studies = (DeckStudy(),)

    def __init__(self) -> None:
        self.viewer = TableViewer(self)

    def judge(self, tally: Tally, setup: Setup) -> tuple[int, ...]:
        marks = checked_marks(self, tally, setup)
        try:
            size = len(_deck(setup.kit) or ()) or self._deck_size(setup)
        except RecordError as error:
            raise ScoreError(str(error)) from error
        dealt = size - size % setup.players
        scores = counts(tally, 0, dealt, birds_message("score_range", least=0, most=dealt))
        if sum(scores) > dealt:
            raise ScoreError(birds_message("score_total", total=sum(scores), dealt=dealt))
        return rank(scores, list(map(bool, marks)), [mark == RESIGNED.key for mark in marks])

    def start(self, record: Record, setup: Setup | None) -> Table:
        return Table.from_record(record, _deck(_deck_text(record, setup)), upto=0)

    def read(self, action: str) -> Action:
        return Action.parse(action)

    def moves(self, record: Record) -> list[str]:
        return [move for move in super().moves(record) if not move.startswith(("resign", "time"))]

    def push(self, position: Table, action: str) -> None:
        position.push(action)

    def close(self, position: Table) -> None:
        position.end_turn()

    def result(self, position: Table, setup: Setup | None) -> tuple[Tally, tuple[int, ...]] | None:
        outcome = position.outcome()
        if outcome is None:
            return None
        marks = tuple(
            RESIGNED.key if seat.resigned else OUT.key if seat.out else ""
            for seat in position.seats
        )
        scores = tuple(map(Decimal, outcome.scores))
        return Tally(scores, marks=marks if any(marks) else ()), outcome.places

    def departures(self, record: Record, position: Table, setup: Setup) -> tuple[str, ...]:
        found = []
        if setup.kit:
            other_deck = position.deck_name.lower() == PRACTICE and position.deck != Deck.practice()
        else:
            other_deck = len(position.deck) != self._deck_size(setup)
        if setup.kit and position.deck != _deck(setup.kit):
            found.append(birds_message("other_deck"))
        elif other_deck and position.deck_name.lower() != PRACTICE:
            due = self._deck_size(setup)
            found.append(birds_message("other_deck_size", found=len(position.deck), set=due))
        elif other_deck:
            found.append(birds_message("practice_deck"))
        expected = Options.of(setup.options)
        if position.options != expected:
            none = birds_message("no_options")
            used, wanted = position.options.text or none, expected.text or none
            found.append(birds_message("other_options", found=used, set=wanted))
        return tuple(found)

    def _deck_size(self, setup: Setup) -> int:
        return int(self.settings(setup.options)["deck_size"])


def _deck_text(record: Record, setup: Setup | None) -> str:
    """Return the deck that the record names if it is known, and otherwise the event's."""
    if setup is None:
        return ""
    tag = record.tag("Deck")
    if tag is None or tag.value.lower() in (PRACTICE, setup.kit_name.lower()):
        return setup.kit
    return setup.kit_named(tag.value) or setup.kit


def _deck(kit: str) -> Deck | None:
    if not kit:
        return None
    try:
        return read_deck(kit)
    except DeckError as error:
        raise RecordError(birds_message("unreadable_deck", cause=error)) from error
