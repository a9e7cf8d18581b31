"""The Angry Birds card battle. `Table` follows a game without needing to know the deal."""

from games.birds.actions import Action
from games.birds.cards import Card, Seat, Structure
from games.birds.deck import Deck, DeckError
from games.birds.options import Options
from games.birds.play import Ending, Phase
from games.birds.selfplay import self_play
from games.birds.table import Outcome, Table

__all__ = [
    "Action",
    "Card",
    "Deck",
    "DeckError",
    "Ending",
    "Options",
    "Outcome",
    "Phase",
    "Seat",
    "Structure",
    "Table",
    "self_play",
]
