"""Ratings across events, and each person's public page."""
