"""Saving, checking and loading results."""
