"""Pastures and decks, score sheets, replays and analyses."""
